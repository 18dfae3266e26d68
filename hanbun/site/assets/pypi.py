"""The one library that has compiled code for Pyodide: numpy, pinned, checked and cached."""

import hashlib
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from hanbun.core.cache import cache_folder
from hanbun.site.errors import SiteError
from hanbun.site.scratch import scratch

NUMPY = "numpy==2.6.0"
_PLATFORM, _PYTHON = "pyemscripten_2026_0_wasm32", "314"
_WHEEL = f"{NUMPY.replace('==', '-')}-cp{_PYTHON}-cp{_PYTHON}-{_PLATFORM}.whl"
_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
# For those who build on numpy or test it.
_LEFT_OUT = {"tests", "f2py", "include", "_pyinstaller"}


def _is_whole(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256


def numpy_files(say: Callable[[str], None]) -> dict[str, bytes]:
    """Its code and its licences, by path. A cached copy that is damaged is fetched again."""
    path = cache_folder() / _WHEEL
    if not _is_whole(path):
        say(f"Fetching {NUMPY} for the browser, with pip")
        _fetch(path)
    with zipfile.ZipFile(path) as wheel:
        files = (PurePosixPath(name) for name in wheel.namelist() if not name.endswith("/"))
        wanted = (x for x in files if x.suffix in (".py", ".so") or "licenses" in x.parts)
        return {str(x): wheel.read(str(x)) for x in wanted if _LEFT_OUT.isdisjoint(x.parts[:3])}


def _fetch(path: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", NUMPY, "--no-deps", "--only-binary=:all:"]
    command += [f"--platform={_PLATFORM}", f"--python-version={_PYTHON}", "--retries=1"]
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch(path.parent) as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True)
        if done.returncode:
            said = "\n".join(done.stderr.decode(errors="replace").splitlines()[-3:])
            raise SiteError(f"pip couldn't fetch {NUMPY}. Its first use needs a network.\n{said}")
        if not _is_whole(fetched := folder / path.name):
            raise SiteError(f"what pip fetched for {NUMPY} fails its integrity check.")
        fetched.replace(path)
