"""Splits hanbun into what every page loads, each game's code, and each game's solved tables."""

import io
import zipfile
from collections import defaultdict
from pathlib import PurePosixPath

from hanbun.games import GAMES
from hanbun.site.pages.cells import routine_code
from hanbun.site.publish import libraries
from hanbun.site.publish.sources import Source

# Code that says one of these may come to need any game.
_ANY_GAME = ("GAMES", "loads", "records", "backup")


def _package_of(file: PurePosixPath) -> str:
    if (game := file.parts[1]) not in GAMES:
        return "hanbun"
    return f"{game}-tables" if file.suffix == ".bin" else game


def split(archive: bytes) -> dict[str, bytes]:
    files = defaultdict[str, dict[str, bytes]](dict)
    with zipfile.ZipFile(io.BytesIO(archive)) as whole:
        for name in whole.namelist():
            files[_package_of(PurePosixPath(name))][name] = whole.read(name)
    return {package: libraries.zipped(members) for package, members in files.items()}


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
