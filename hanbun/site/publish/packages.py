"""Python in parts: the standard library, hanbun's shared code, each game, and its solved tables."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

from hanbun.games import GAMES
from hanbun.site.publish.sources import Source
from hanbun.site.render.cells import routine_code

# Code that says one of these may come to need any game.
_ANY_GAME = ("GAMES", "loads", "records", "backup")


def _package_of(file: PurePosixPath) -> str:
    if (game := file.parts[1]) not in GAMES:
        return "hanbun"
    return f"{game}-tables" if file.suffix == ".bin" else game


def _solid(whole: zipfile.ZipFile, names: Iterable[str]) -> bytes:
    """A zip that is deflated as one: it is smaller, and the browser inflates it, not Python."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as part:
        for name in names:
            part.writestr(zipfile.ZipInfo(name), whole.read(name))
    return zlib.compress(buffer.getvalue())


@lru_cache(maxsize=1)  # a preview asks again at each save
def split(stdlib: bytes, hanbun: bytes) -> Mapping[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(stdlib)) as whole:
        packages = {"stdlib": _solid(whole, whole.namelist())}
    with zipfile.ZipFile(io.BytesIO(hanbun)) as whole:
        members = defaultdict[str, list[str]](list)
        for name in whole.namelist():
            members[_package_of(PurePosixPath(name))].append(name)
        return packages | {package: _solid(whole, names) for package, names in members.items()}


def kind(package: str) -> str:
    """What its file is called."""
    return "game" if package in GAMES else package.rpartition("-")[2]


def of(source: Source) -> list[str]:
    """The games' packages that a page starts with. A record of another game fetches that one."""
    named = [game for game in GAMES if source.mentions(game)]
    games = named if named and not source.mentions(*_ANY_GAME) else list(GAMES)
    # The tables are for advice and bots, which no panel with stored frames has.
    only_teaches = (
        not source.stock
        and routine_code(source.cells) >= {cell.source for cell in source.code}
        and all(model.frames or not model.acts for model in source.models.values())
    )
    return games if only_teaches else [*games, *(f"{game}-tables" for game in games)]
