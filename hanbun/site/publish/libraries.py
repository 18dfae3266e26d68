"""Python libraries that a site takes from the publisher's own environment."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution

# A reader downloads this only on opening a file.
DECODER = "charset_normalizer"
WIDGETS = ("ipywidgets", "traitlets", "comm", DECODER)
PLOTLY = ("plotly", "narwhals", "packaging")
# What a page can import besides the standard library: with panels alone, and with stock widgets.
PLAIN = ("hanbun", DECODER)
STOCK = (*PLAIN, *WIDGETS, *PLOTLY, "_plotly_utils")
# Compiled speed-ups are optional, and scripts for the browser come by another way.
_KEPT = (".py", ".json")
_DOCSTRING = re.compile(rb'""".*?"""', re.DOTALL)
_LEFT_OUT = {"..", "tests", "labextension", "matplotlylib"}


def packed(libraries: Iterable[str], archive: bytes = b"") -> bytes:
    """A zip, with the libraries added to it."""
    files = {}
    for library in libraries:
        for file in sorted(distribution(library).files or ()):
            code = file.suffix in _KEPT and not file.parts[0].endswith("-info")
            if code and _LEFT_OUT.isdisjoint(file.parts):
                # Three quarters of plotly's generated classes is documentation.
                generated = "graph_objs" in file.parts
                content = file.read_binary()
                files[file.as_posix()] = _DOCSTRING.sub(b'""', content) if generated else content
            elif file.name == "METADATA" and library == "plotly":  # where it reads its version
                files[file.as_posix()] = file.read_binary()
    return zipped(files, archive)


def zipped(files: Mapping[str, bytes], archive: bytes = b"") -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(archive), "a") as packing:
        for name, content in files.items():
            # A fixed date, so that the same input keeps its file name and stays cached.
            packing.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def licence(library: str) -> str:
    files = distribution(library).files or ()
    own = (file for file in files if file.parts[0].endswith("-info"))
    texts = (file.read_text("utf-8") for file in sorted(own) if file.name.startswith("LICEN"))
    return "\n".join(texts)


def notice(library: str) -> str:
    return f"{library} {distribution(library).version}, under this licence:\n\n{licence(library)}"
