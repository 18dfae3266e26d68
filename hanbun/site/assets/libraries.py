"""Python libraries that a site takes from the publisher's own environment."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution

# By the package that carries them. A reader downloads the decoder only on opening a file.
IN_PACKAGES = {
    "decoder": ("charset_normalizer",),
    "shell": ("ipython", "ipywidgets", "traitlets", "comm"),
    "plotly": ("plotly", "narwhals", "packaging"),
}
_DOCSTRING = re.compile(rb'""".*?"""', re.DOTALL)
_READ_THEIR_VERSIONS = {"plotly", "prompt-toolkit", "prompt_toolkit"}
_LEFT_OUT = {"..", "tests", "labextension", "matplotlylib", "sphinxext"}
# What serves only a terminal or matplotlib, and what comes whole.
_NO_HELP = {"jedi", "matplotlib-inline", "pexpect", "psutil", "traitlets"}


def _needed_by(library: str) -> Iterator[str]:
    for line in distribution(library).requires or ():
        name = re.split(r"[^\w.-]", line)[0]
        if "extra" not in line and name not in _NO_HELP:
            with suppress(PackageNotFoundError):  # it is for another system
                yield from (*_needed_by(name), name)


@cache
def helpers() -> list[str]:
    """IPython's own libraries, of which a site has only the modules that the shell loads."""
    return sorted(set(_needed_by("ipython")))


def versions() -> dict[str, str]:
    names = [*helpers(), *(name for names in IN_PACKAGES.values() for name in names)]
    return {name: distribution(name).version for name in names}


def _files(libraries: Iterable[str]) -> dict[str, bytes]:
    """Compiled speed-ups are optional, and scripts for the browser come by another way."""
    files = {}
    for library in libraries:
        for file in distribution(library).files or ():
            code = file.suffix in (".py", ".json") and not file.parts[0].endswith("-info")
            if code and _LEFT_OUT.isdisjoint(file.parts):
                # Three quarters of plotly's generated classes is documentation.
                generated = "graph_objs" in file.parts
                content = file.read_binary()
                files[file.as_posix()] = _DOCSTRING.sub(b'""', content) if generated else content
            elif file.name == "METADATA" and library in _READ_THEIR_VERSIONS:
                files[file.as_posix()] = file.read_binary()
    return files


def packages() -> dict[str, dict[str, bytes]]:
    files = {name: _files(each) for name, each in (IN_PACKAGES | {"helpers": helpers()}).items()}
    # Older IPythons import these as they start, though a browser has no use for them.
    files["helpers"] |= {"pexpect.py": b"", "psutil.py": b""}
    return files


def notices(package: str) -> Iterator[str]:
    for library in (*IN_PACKAGES.get(package, ()), *(helpers() if package == "shell" else ())):
        own = (x for x in distribution(library).files or () if x.parts[0].endswith("-info"))
        texts = (x.read_text("utf-8") for x in sorted(own) if x.name.startswith("LICEN"))
        yield f"{library} {distribution(library).version}, under this licence:\n\n{''.join(texts)}"
