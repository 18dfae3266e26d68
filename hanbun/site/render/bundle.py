"""The files that every page loads, named by their content so that they can be cached for good."""

import hashlib
import re
from itertools import product
from pathlib import Path

from hanbun.games import GAMES
from hanbun.site.render import maths, rule_files
from hanbun.site.settings_file import Branding
from hanbun.widgets.runtime import assets
from hanbun.wording import LANGUAGES

STATIC = Path(__file__).parent / "static"


def versioned(name: str, content: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{stem}.{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"


def _with_neighbours(script: Path) -> list[Path]:
    """A script, after those that it imports from its own folder."""
    names = re.findall(r'^import .*"\./(.+)";$', script.read_text(encoding="utf-8"), re.MULTILINE)
    imported = (each for name in names for each in _with_neighbours(script.with_name(name)))
    return [*dict.fromkeys(imported), script]


class Bundle:
    def __init__(self, runtime: Path, plotly: bytes, branding: Branding) -> None:
        """`runtime` is the script that connects the page to Python."""
        scripts = [assets.STATIC / name for name in assets.SCRIPTS]
        scripts += _with_neighbours(STATIC / "search-box.js")
        scripts += [STATIC / name for name in ("place.js", "hand-round.js", "maths.js", "page.js")]
        scripts += _with_neighbours(runtime)
        sheets = sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "page", sheet))
        style = assets.style() + "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
        contents = {
            "page.js": assets.join_scripts(scripts).encode(),
            "page.css": (style + branding.colours.style()).encode(),
            "plotly.js": plotly,
            "search.js": (STATIC / "search.js").read_bytes(),
            "icon.svg": (assets.STATIC / "motifs" / "dango.svg").read_bytes(),
        }
        self.names: dict[str, str] = {}
        self.files: dict[str, bytes] = {}
        for name, content in contents.items():
            self.add(name, content)
        for game, language in product(GAMES, LANGUAGES):
            self.add(rule_files.name(game, language), rule_files.content(game, language))
        if logo := branding.logo:  # which is the icon of a browser's tab too
            self.add(name := f"logo{logo.suffix.lower()}", logo.read_bytes())
            self.names["logo"] = self.names["icon.svg"] = self.names[name]

    def add(self, name: str, content: bytes) -> None:
        self.names[name] = versioned(name, content)
        self.files[self.names[name]] = content

    def add_maths(self) -> list[str]:
        """Adds what only a page with formulas loads, and gives the files' names."""
        self.files |= maths.library()
        return list(maths.library())

    def add_rich(self) -> None:
        """Adds what only a page with plotly's figures or stock widgets loads."""
        script = assets.join_scripts([assets.STATIC / "charts.js", STATIC / "rich" / "rich.js"])
        self.add("rich.js", script.encode())
        self.add("rich.css", (STATIC / "rich" / "rich.css").read_bytes())

    def url(self, name: str) -> str:
        """Relative to a page, so that the site works under any path."""
        return f"../assets/{self.names[name]}"
