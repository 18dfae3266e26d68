"""Where the notebooks are."""

import shutil
from pathlib import Path

from hanbun.core.processes import uninterrupted
from hanbun.games import GAMES
from hanbun.wording import LANGUAGES

# Not the hidden copies that JupyterLab makes as it saves, or that macOS leaves on other disks.
_NOTEBOOK = "[!.]*.ipynb"


def shipped() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def pages(folder: Path) -> list[Path]:
    """Each page's notebook, as `LANGUAGE/NAME.ipynb` below the folder."""
    found = (path.relative_to(folder) for path in folder.glob(f"*/{_NOTEBOOK}"))
    return sorted(path for path in found if path.parts[0] in LANGUAGES)


def loose(folder: Path) -> list[Path]:
    """The notebooks that lie in the folder itself, and in no language's."""
    return sorted(folder.glob(_NOTEBOOK))


def game_of(name: str) -> str | None:
    """The game that a page belongs to."""
    game = name.partition("-")[0]
    return game if game in GAMES else None


def copy_missing(target: Path) -> list[Path]:
    """Copy the shipped notebooks that `target` lacks, and return them. Nothing is overwritten."""
    missing = [page for page in pages(shipped()) if not (target / page).exists()]
    for page in missing:
        (target / page).parent.mkdir(parents=True, exist_ok=True)
        with uninterrupted():  # half a notebook would be kept for good
            shutil.copyfile(shipped() / page, target / page)
    return missing
