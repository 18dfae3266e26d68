"""A small article and its settings, for an author to start from."""

import shutil
from pathlib import Path

from hanbun.core import processes
from hanbun.site import notebooks, settings_file
from hanbun.site.errors import SiteError

HERE = Path(__file__).parent


def write(folder: Path, language: str) -> list[Path]:
    """Gives the files that it wrote. A folder that holds a site already is refused."""
    copies = {
        folder / "index.ipynb": HERE / f"{language}.ipynb",
        folder / settings_file.NAME: HERE / f"{language}.toml",
    }
    in_the_way = [*filter(Path.exists, copies), *(folder / x for x in notebooks.pages(folder))]
    if in_the_way:
        raise SiteError(f"{in_the_way[0]} is there already. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with processes.uninterrupted():
        for target, source in copies.items():
            shutil.copyfile(source, target)
    return list(copies)
