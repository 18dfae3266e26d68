"""Notebooks that run at build time, in Jupyter."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from hanbun.site.errors import SiteError
from hanbun.site.publish import frozen, sources
from tests.site.authors import code, tagged, write

pytestmark = pytest.mark.slow

BUILD = """
import sys
from pathlib import Path
from hanbun.core.processes import run_command
from tests.site.test_frozen import run
sys.exit(run_command(lambda: run(Path(sys.argv[1]))))
"""


def run(folder):
    return frozen.run(sources.read(page := Path("en/mine.ipynb"), folder / page), "{}")


def test_magics_and_files_beside_the_notebook_work(tmp_path):
    expected = tagged(code("1 / 0"), "raises-exception")
    write(tmp_path, "mine", "%%time\nprint(open('a.csv').read())", expected)
    (tmp_path / "en/a.csv").write_text("1,2")
    timed, failed = (cell.outputs for cell in run(tmp_path).code)
    assert "".join(output.text for output in timed).startswith("1,2\nCPU times")
    assert failed[0].ename == "ZeroDivisionError"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import ipywidgets\nipywidgets.interact(lambda n: 1 / n, n=0)", "ZeroDivisionError"),
        ("print(1", r"SyntaxError: [^(]*\(line 1\)"),
        ("import os\nos._exit(1)", "Python crashed"),
    ],
)
def test_a_cell_that_fails_in_an_unusual_way_is_named(tmp_path, source, cause):
    write(tmp_path, "mine", "1", source)
    with pytest.raises(SiteError, match=f"en/mine.ipynb, cell 2: {cause}"):
        run(tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_kernel(tmp_path, stop):
    write(tmp_path, "mine", "open('started', 'w').close()\nwhile True: pass")
    command = [sys.executable, "-c", BUILD, tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as build:
        while not (tmp_path / "en/started").exists():
            assert build.poll() is None
            time.sleep(0.05)
        [kernel] = psutil.Process(build.pid).children()
        build.send_signal(stop)
        said = build.communicate(timeout=60)[1]
    assert said == ("hanbun: stopped.\n" if stop == signal.SIGINT else "")
    for _ in range(600):
        try:
            if kernel.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.1)
    kernel.kill()
    pytest.fail("the kernel outlived the build")
