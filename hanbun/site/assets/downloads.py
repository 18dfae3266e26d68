"""What pages load besides the bundle: Python, and for those that need them, Jupyter's libraries.

A file enters the site when the first page asks for it.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from urllib.parse import urljoin

from hanbun.site.assets import libraries, npm, pypi
from hanbun.site.assets.archives import Archives, kind
from hanbun.site.assets.top import STATIC
from hanbun.site.render import hand_round, maths
from hanbun.site.render.bundle import Bundle, versioned
from hanbun.site.settings import Settings
from hanbun.widgets.runtime import assets

# Only an author's own code needs these packages.
_FOR_AUTHORS = ("shell", "library", "plotly")
# In the order in which `editing.js` takes them.
_EDITOR = (
    "index.js",
    "extensions/commands/index.js",
    "prism/languages/python.js",
    "languages/python.js",
)
_MANAGER = """{manager}, by the Jupyter Development Team, under the licence of ipywidgets.
It contains parts of JupyterLab and Lumino (BSD 3-Clause); Backbone, Underscore, jQuery, noUiSlider,
Ajv and sanitize-html (MIT); and Font Awesome Free by Fonticons, Inc. (icons CC BY 4.0, fonts SIL
OFL 1.1, code MIT; https://fontawesome.com/license/free). Its own notices:

{notices}"""


@lru_cache(maxsize=4)
def _deflated(text: str) -> bytes:
    """A page and each of its embeds have the same frames."""
    return zlib.compress(text.encode(), 9)


class Downloads:
    def __init__(self, archives: Archives, settings: Settings) -> None:
        self._archives, self._settings = archives, settings.for_panels.encode()
        plotly, uqr = map(archives.from_npm, (npm.PLOTLY, npm.UQR))
        script = STATIC / "static-site.js"
        self.bundle = Bundle(script, plotly["plotly-basic.min.js"], settings.branding)
        self.bundle.add(hand_round.SCRIPT, uqr["dist/index.mjs"])
        self._files: dict[str, bytes] = {}
        # The files that no reader gets unasked, and those that a visit to each page asks for.
        self.optional: set[str] = set()
        self.extras = defaultdict[str, set[str]](set)
        self.notices = [
            f"plotly.js ({npm.PLOTLY}), under this licence:\n\n{plotly['LICENSE'].decode()}",
            f"{npm.UQR}, under this licence:\n\n{uqr['LICENSE'].decode()}",
        ]

    @property
    def files(self) -> dict[str, bytes]:
        return {f"assets/{name}": data for name, data in self.bundle.files.items()} | self._files

    def _add(self, name: str, content: bytes, as_named: bool = False) -> str:
        self._files[path := f"assets/{name if as_named else versioned(name, content)}"] = content
        return path

    def _packages(self, names: Iterable[str]) -> dict[str, str]:
        self.notices += (notice for name in names for notice in libraries.notices(name))
        # Not `.gz`, which some hosts unpack and others don't.
        return {
            name: self._add(f"{kind(name)}.bin", self._archives.packages[name]) for name in names
        }

    @cached_property
    def _python(self) -> tuple[dict[str, str], dict[str, str]]:
        """The scripts and the binary files, by their names in `worker.js`."""
        pyodide, wasm = self._archives.pyodide, "pyodide.asm.wasm"
        scripts = {
            "worker": (STATIC / "worker.js").read_bytes(),
            "loader": pyodide["pyodide.mjs"],
            "runtime": pyodide["pyodide.asm.mjs"],
        }
        files = self._packages(sorted(self._archives.packages.keys() - {*_FOR_AUTHORS, "trial"}))
        files["wasm"] = self._add(f"pyodide-{npm.PYODIDE.version}/{wasm}", pyodide[wasm], True)
        # Not `.mjs`: many hosts don't know its type, and browsers then refuse to run it.
        return {name: self._add(f"{name}.js", data) for name, data in scripts.items()}, files

    @cached_property
    def _for_authors(self) -> tuple[dict[str, str], dict[str, str], list[str]]:
        """Likewise, and then all that the widget manager loads."""
        manager, marked = map(self._archives.from_npm, (npm.WIDGET_MANAGER, npm.MARKED))
        inner = manager["dist/embed.js.LICENSE.txt"].decode()
        self.notices += [
            _MANAGER.format(manager=npm.WIDGET_MANAGER, notices=inner),
            f"{npm.MARKED}, under this licence:\n\n{marked['LICENSE'].decode()}",
        ]
        sources = {
            "stock": (STATIC / "stock.js").read_bytes(),
            "manager": manager["dist/libembed-amd.js"],
            "marked": marked["lib/marked.esm.js"],
        }
        scripts = {name: self._add(f"{name}.js", data) for name, data in sources.items()}
        fonts = (path for path in manager if path.endswith(".woff2"))
        loaded = [self._add(path.removeprefix("dist/"), manager[path], True) for path in fonts]
        files = self._packages(_FOR_AUTHORS)
        self.optional.update(loaded, scripts.values(), files.values())
        return scripts, files, [*loaded, *scripts.values()]

    @cached_property
    def _numpy(self) -> dict[str, str]:
        texts = (x for name, x in self._archives.numpy_files.items() if "/licenses/" in name)
        self.notices.append(f"{pypi.NUMPY}, under these licences:\n\n{b''.join(texts).decode()}")
        self.optional.add(path := self._add("numpy.bin", self._archives.numpy))
        return {"numpy": path}

    @cached_property
    def editor(self) -> dict[str, object]:
        """The addresses of the editor's modules and style sheet, and of our script for it."""
        files, left = self._archives.from_npm(npm.EDITOR), [*_EDITOR, "layout.css"]
        self.notices.append(f"{npm.EDITOR}, under this licence:\n\n{files['LICENSE'].decode()}")
        paths: dict[str, str] = {}
        while left:
            if (name := left.pop()) not in paths:
                content = files[f"dist/{name}"]
                paths[name] = self._add(f"editor-{npm.EDITOR.version}/{name}", content, True)
                near = re.findall(r'^import .*"(\.[^"]+)";$', content.decode(), re.MULTILINE)
                left += (urljoin(name, address) for address in near)
        own = self._add("editing.js", (STATIC / "editing.js").read_bytes())
        self.optional.update(paths.values())
        scripts = [f"../{paths[name]}" for name in _EDITOR]
        return {"scripts": scripts, "style": f"../{paths['layout.css']}", "own": f"../{own}"}

    def python(
        self, page: str, host: str, needs: Collection[str], stock: bool
    ) -> dict[str, object]:
        """What a worker starts with. Pages that agree in its `python` can share one."""
        scripts, files = self._python
        if host != "panels":
            more_scripts, more_files, of_the_manager = self._for_authors
            more_files = more_files | (self._numpy if "numpy" in needs else {})
            scripts, files = scripts | more_scripts, files | more_files
        # An edited cell's Python is fetched only when it is run.
        if host == "shell":
            self.extras[page].update(more_files[name] for name in needs if name in more_files)
            self.extras[page].update(of_the_manager if stock else ())
        python = {
            "host": f"hanbun.site.browser.{host}",
            "settings": self._settings,
            # The site has none of the packages that Pyodide lists.
            "lock": {
                "info": json.loads(self._archives.pyodide["pyodide-lock.json"])["info"],
                "packages": {},
            },
            "scripts": {name: f"../{path}" for name, path in scripts.items()},
            "files": {
                name: {"url": f"../{x}", "size": len(self._files[x])} for name, x in files.items()
            },
        }
        return {"python": python, "packages": [name for name in needs if name in files]}

    def frames(self, frames: Mapping[str, object]) -> str | None:
        """The address of a page's stored frames, if it has any."""
        text = json.dumps(frames, ensure_ascii=False, separators=(",", ":"))
        return f"../{self._add('frames.bin', _deflated(text))}" if frames else None

    def _from_the_bundle(self, page: str, names: Iterable[str]) -> None:
        self.extras[page].update(f"assets/{name}" for name in names)

    def add_rich(self, page: str) -> None:
        self.bundle.add_rich()
        self._from_the_bundle(page, (self.bundle.names[name] for name in ("rich.js", "rich.css")))

    def add_maths(self, page: str) -> None:
        self._from_the_bundle(page, self.bundle.add_maths())
        self.notices.append(maths.notice())

    def all_of_plotly(self, page: str) -> str:
        """The bundle's name for the plotly.js that goes with plotly.py, and has every trace."""
        if (name := "all-plotly.js") not in self.bundle.names:
            self.bundle.add(name, assets.plotly_path().read_bytes())
        self._from_the_bundle(page, [self.bundle.names[name]])
        return name
