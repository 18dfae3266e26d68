"""What pages load besides the bundle: Python, and for those that need them, Jupyter's libraries.

A file enters the site when the first page asks for it.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from hanbun.site.publish import cells, libraries, packages, runtime, shell
from hanbun.site.publish.sources import Source
from hanbun.site.render import maths
from hanbun.site.render.bundle import Bundle, versioned
from hanbun.widgets.runtime import assets

_MANAGER = """{manager}, by the Jupyter Development Team, under the licence of ipywidgets.
It contains parts of JupyterLab and Lumino (BSD 3-Clause); Backbone, Underscore, jQuery, noUiSlider,
Ajv and sanitize-html (MIT); and Font Awesome Free by Fonticons, Inc. (icons CC BY 4.0, fonts SIL
OFL 1.1, code MIT; https://fontawesome.com/license/free). Its own notices:

{notices}"""


class Downloads:
    def __init__(
        self,
        bundle: Bundle,
        pyodide: Mapping[str, bytes],
        archives: Mapping[str, bytes],
        settings: str,
        say: Callable[[str], None],
    ) -> None:
        self._bundle, self._archives, self._say = bundle, archives, say
        self._files: dict[str, bytes] = {}
        self._frames: dict[str, str | None] = {}
        # For a page, the files that other pages can do without.
        self.extras: dict[str, list[str]] = defaultdict(list)
        self.notices: list[str] = []
        # Not `.mjs`: many hosts don't know its type, and browsers then refuse to run it.
        self._scripts = {
            "worker": self._script("worker", (shell.STATIC / "worker.js").read_bytes()),
            "loader": self._script("loader", pyodide["pyodide.mjs"]),
            "runtime": self._script("runtime", pyodide["pyodide.asm.mjs"]),
        }
        wasm = "pyodide.asm.wasm"
        parts = packages.split(archives["python_stdlib"], archives["hanbun"])
        self._binaries = {
            **{name: self._deflated(packages.kind(name), part) for name, part in parts.items()},
            "decoder": self._archive("decoder", libraries.packed([libraries.DECODER])),
            "wasm": self._add(f"pyodide-{runtime.PYODIDE.version}/{wasm}", pyodide[wasm]),
        }
        # The site has none of the packages that Pyodide lists.
        lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
        self._usual = {"settings": settings, "lock": lock}

    @property
    def files(self) -> dict[str, bytes]:
        return {f"assets/{name}": data for name, data in self._bundle.files.items()} | self._files

    def _add(self, name: str, content: bytes) -> str:
        self._files[f"assets/{name}"] = content
        return f"assets/{name}"

    def _script(self, name: str, content: bytes) -> str:
        return self._add(versioned(f"{name}.js", content), content)

    def _archive(self, name: str, content: bytes) -> str:
        return self._add(versioned(f"{name}.zip", content), content)

    def _deflated(self, name: str, content: bytes) -> str:
        # Not `.gz`, which some hosts unpack and others don't.
        return self._add(versioned(f"{name}.bin", content), content)

    @staticmethod
    def may_plot(source: Source) -> bool:
        """Whether a callback may import plotly, which no code does without these words."""
        return source.stock and source.mentions("plot", "figures")

    def job(self, source: Source) -> dict[str, object]:
        """What the worker needs to run a page. A still page needs nothing."""
        if not source.stock and not any(x.acts or x.watches for x in source.models.values()):
            return {}
        python = cells.STOCK if source.stock else cells.PLAIN
        wanted = [name for name in python.packages if name != "plotly" or self.may_plot(source)]
        scripts, binaries = dict(self._scripts), dict(self._binaries)
        if source.stock:
            stock, fonts = self._stock_scripts
            added = {"widgets": self._widgets}
            added |= {"plotly": self._plotly} if "plotly" in wanted else {}
            self.extras[source.page] += [*stock.values(), *fonts, *added.values()]
            scripts, binaries = scripts | stock, binaries | added
        return {
            # Pages that agree in this can share a worker.
            "python": {
                **self._usual,
                "bridge": python.bridge,
                "scripts": {key: f"../{path}" for key, path in scripts.items()},
                "files": {
                    key: {"url": f"../{path}", "size": len(self._files[path])}
                    for key, path in binaries.items()
                },
            },
            "packages": wanted + [name for name in packages.of(source) if name in binaries],
            "frames": self.frames(source),
        }

    def frames(self, source: Source) -> str | None:
        """The address of a page's stored frames, if it has any."""
        if source.page not in self._frames:
            models = {} if source.stock else source.models
            drawn = {key: json.loads(model.frames) for key, model in models.items() if model.frames}
            text = json.dumps(drawn, ensure_ascii=False, separators=(",", ":"))
            path = drawn and self._deflated("frames", zlib.compress(text.encode(), 9))
            self._frames[source.page] = f"../{path}" if path else None
        return self._frames[source.page]

    @cached_property
    def _widgets(self) -> str:
        self.notices += (libraries.notice(x) for x in libraries.WIDGETS if x != libraries.DECODER)
        return self._archive("widgets", self._archives["widgets"])

    @cached_property
    def _plotly(self) -> str:
        self.notices += map(libraries.notice, libraries.PLOTLY)
        # Its many files are much alike, so they are compressed as one.
        return self._archive("plotly", libraries.zipped({"plotly.zip": self._archives["plotly"]}))

    @cached_property
    def _stock_scripts(self) -> tuple[dict[str, str], list[str]]:
        """The scripts by name, and the fonts of their icons."""
        manager, marked = (
            runtime.files_of(package, self._say)
            for package in (runtime.WIDGET_MANAGER, runtime.MARKED)
        )
        inner = manager["dist/embed.js.LICENSE.txt"].decode()
        self.notices += [
            _MANAGER.format(manager=runtime.WIDGET_MANAGER, notices=inner),
            f"{runtime.MARKED}, under this licence:\n\n{marked['LICENSE'].decode()}",
        ]
        scripts = {
            "stock": (shell.STATIC / "stock.js").read_bytes(),
            "manager": manager["dist/libembed-amd.js"],
            "marked": marked["lib/marked.esm.js"],
        }
        fonts = [
            self._add(path.removeprefix("dist/"), data)
            for path, data in manager.items()
            if path.endswith(".woff2")
        ]
        return {name: self._script(name, data) for name, data in scripts.items()}, fonts

    def _from_the_bundle(self, source: Source, *names: str) -> None:
        self.extras[source.page] += (f"assets/{self._bundle.names[name]}" for name in names)

    def add_rich(self, source: Source) -> None:
        self._bundle.add_rich()
        self._from_the_bundle(source, "rich.js", "rich.css")

    def add_maths(self, source: Source) -> None:
        self.extras[source.page] += (f"assets/{name}" for name in self._bundle.add_maths())
        if maths.notice() not in self.notices:
            self.notices.append(maths.notice())

    def all_of_plotly(self, source: Source) -> str:
        """The bundle's name for the plotly.js that goes with plotly.py, and has every trace."""
        name = "all-plotly.js"
        if name not in self._bundle.names:
            self._bundle.add(name, assets.plotly_path().read_bytes())
            self.notices.append(
                "The whole of plotly.js, under the same licence as its basic bundle.\n"
            )
        self._from_the_bundle(source, name)
        return name
