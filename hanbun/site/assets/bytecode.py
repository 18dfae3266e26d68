"""Runs under Pyodide at build time: imports what readers will, and compiles what that loaded."""

import io
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

# Whatever this loads, an author's page gets compiled. Of IPython's helpers it gets nothing else.
_SAMPLES = {
    "shell": (
        "import ipywidgets, IPython.display, hanbun.widgets.runtime.widget",
        "%%time\nipywidgets.interact(lambda n: 1 / n, n=0); {1: [2]}",
        "%%capture\nimport pygments.styles.default",
        "1 +",
    ),
    "plotly": (
        "import plotly.graph_objects as go",
        "go.Figure([go.Bar(), go.Scatter(), go.Heatmap()]).update_layout(title='', xaxis_title='')",
    ),
}
_TOP = Path(__file__).parents[3]


def _compiled(path: str, source: bytes) -> bytes:
    # IPython reads its magics' options from their docstrings.
    level = 0 if path.startswith("IPython/core/magic") else 2
    code = compile(source, path, "exec", dont_inherit=True, optimize=level)
    hash_based_and_unchecked = (1).to_bytes(4, "little")
    return MAGIC_NUMBER + hash_based_and_unchecked + source_hash(source) + marshal.dumps(code)


def _loaded() -> set[str]:
    """The paths that the loaded modules may have."""
    names = [name.replace(".", "/") for name in sys.modules]
    return {name + ending for name in names for ending in (".py", "/__init__.py")}


async def compiled() -> bytes:
    """A zip of bytecode, as `STAGE/PATH.py`. A module's stage is the first that loads it."""
    for file in [*_TOP.glob("hanbun/widgets/panels/**/*.py"), *_TOP.glob("hanbun/*/ui/*.py")]:
        import_module(
            ".".join(file.relative_to(_TOP).with_suffix("").parts).removesuffix(".__init__")
        )
    import_module("hanbun.site.browser.panels")
    own = {file.relative_to(_TOP).as_posix() for file in _TOP.glob("hanbun/**/*.py")}
    stages = dict.fromkeys(_loaded() | own, "panels")
    shell = import_module("hanbun.site.browser.shell")
    for stage, cells in _SAMPLES.items():
        for cell in cells:
            await shell.run_cell(cell, shell.areas.Area(len))
        stages = dict.fromkeys(_loaded(), stage) | stages
    library = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    sources = {path: library.read(path) for path in library.namelist()}
    # The codecs are mostly comments.
    stages |= {
        path: "panels" for path in sources if path.startswith("encodings/") and ".py" in path
    }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, stage in stages.items():
            if path in sources or (_TOP / path).is_file():
                source = sources[path] if path in sources else (_TOP / path).read_bytes()
                archive.writestr(f"{stage}/{path}", _compiled(path, source))
    return buffer.getvalue()
