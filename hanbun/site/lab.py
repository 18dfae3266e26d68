"""JupyterLab, on an author's own copies of the notebooks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hanbun.core import processes
from hanbun.site import notebooks
from hanbun.site.errors import SiteError


def copy_missing(folder: Path) -> list[Path]:
    """Copies the shipped notebooks that the folder lacks, and gives them. None is overwritten.

    A folder of loose notebooks gets none, since languages' folders would put those off its site.
    """
    if notebooks.loose(folder) and not notebooks.pages(folder):
        return []
    shipped = notebooks.shipped()
    try:
        missing = [page for page in notebooks.pages(shipped) if not (folder / page).exists()]
        for page in missing:
            (folder / page).parent.mkdir(parents=True, exist_ok=True)
            with processes.uninterrupted():  # half a notebook would be kept for good
                shutil.copyfile(shipped / page, folder / page)
    except OSError as error:
        raise SiteError(f"can't copy the notebooks to {folder}: {error.strerror}") from error
    return missing


def run(folder: Path, allow_root: bool) -> int:
    command = [sys.executable, "-m", "jupyterlab", str(folder.resolve())]
    command += ["--allow-root"] * allow_root
    if os.name == "posix":  # become the command, so that signals reach it
        os.execv(command[0], command)
    with processes.on_stop(lambda _: None):  # it hears Ctrl+C too, and tidies up by itself
        return subprocess.call(command)
