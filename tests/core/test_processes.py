"""Every long command ends with one line, and leaves no process and no file behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from hanbun.core import processes
from hanbun.site import publish
from hanbun.site.scratch import PREFIX, scratch
from tests.site.test_publish import notebooks_with

pytestmark = pytest.mark.slow

PATIENCE = 60
# One chunk of this work, like the cell below, outlasts any patience.
STUCK = "import time, hanbun.cli; hanbun.simulation.Match.positions = lambda *_: time.sleep(9999)"
FORK = "import multiprocessing; multiprocessing.set_start_method('fork')"
ENDLESS = ["-c", f"{FORK}; {STUCK}; exit(hanbun.cli.main(['simulate', 'hanbunko']))"]
STOPS = {
    "ctrl-c": (lambda process: os.killpg(process.pid, signal.SIGINT), 130),
    "kill": (lambda process: process.terminate(), 143),
}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def started(*arguments, stdout=subprocess.PIPE, **environment):
    with psutil.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def end(process, how):
    """The exit status and the error output, once every descendant has gone too."""
    family = process.children(recursive=True)
    how(process)
    said = process.communicate(timeout=PATIENCE)[1]
    until(lambda: not any(map(is_running, family)))
    return process.returncode, said


@pytest.mark.parametrize(("how", "status"), STOPS.values(), ids=STOPS)
def test_a_simulation_stops_in_the_middle_of_a_game(how, status):
    with started(*ENDLESS) as process:
        until(process.children)
        assert end(process, how) == (status, "hanbun: stopped.\n")


def test_workers_end_with_a_killed_parent():
    with started(*ENDLESS) as process:
        until(process.children)
        assert end(process, psutil.Popen.kill) == (-signal.SIGKILL, "")


def test_a_killed_worker_is_named():
    with started(*ENDLESS) as process:
        worker = until(process.children)[0]
        status, said = end(process, lambda _: worker.kill())
        assert (status, said) == (1, "hanbun: a worker was killed, perhaps for want of memory.\n")


def test_the_studies_run_and_stop_where_workers_are_spawned():
    script = """if True:
        import json, multiprocessing, runpy
        from types import SimpleNamespace as Fake
        from hanbun.simulation import Tally
        from hanbun.studies import rebuild
        quick = Fake(key="quick", plan=Fake(games=1), match=Fake(play=Tally))
        rebuild.studies_of, json.dumps = lambda game: [quick], repr
        multiprocessing.set_start_method("spawn")
        runpy.run_module("hanbun.studies", run_name="__main__", alter_sys=True)"""
    with started("-c", script, "--game=kemono") as process:
        assert process.stdout.readline() == "quick\n"
        assert end(process, psutil.Popen.terminate) == (143, "hanbun: stopped.\n")


def test_the_solver_stops_in_one_line():
    script = """if True:
        import runpy, signal
        from hanbun.hanbunko.solver import solve
        solve.solve = lambda *_: signal.raise_signal(signal.SIGTERM)
        runpy.run_module("hanbun.hanbunko.solver", run_name="__main__")"""
    with started("-c", script) as process:
        assert end(process, lambda _: None) == (143, "hanbun: stopped.\n")


@pytest.mark.parametrize(
    "command", ["simulate hanbunko --games=1", "serve --port=0 --no-browser", "publish {}/site"]
)
def test_a_closed_pipe_gives_one_line(command, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = [word.format(tmp_path) for word in command.split()]
    with started("-m", "hanbun", *words, stdout=writing, TMPDIR=tmp_path) as process:
        os.close(writing)
        status, said = end(process, lambda _: None)
    assert (status, said) == (141, "hanbun: stopped, because its output was closed.\n")
    assert list(tmp_path.iterdir()) == []


@contextmanager
def endless_build(tmp_path):
    (tmp_path / "tmp").mkdir()
    options = notebooks_with(tmp_path, "while True: pass")
    command = ["-m", "hanbun", "publish", tmp_path / "new/site", *options]
    with started(*command, TMPDIR=tmp_path / "tmp") as process:
        assert any("my notes" in line for line in process.stdout if line.startswith("Running"))
        yield process, command


def test_a_build_keeps_out_a_second_and_stops_without_a_trace(tmp_path):
    with endless_build(tmp_path) as (process, command):
        with started(*command) as second:
            status, said = end(second, lambda _: None)
        assert (status, said.count("\n")) == (1, 1)
        assert "another build is writing" in said
        assert end(process, psutil.Popen.terminate) == (143, "hanbun: stopped.\n")
    assert not (tmp_path / "new").exists()
    assert list((tmp_path / "tmp").iterdir()) == []


def test_what_a_killed_build_leaves_goes_with_the_next(tmp_path):
    with endless_build(tmp_path) as (process, _):
        until(process.children)
        folders = {Path(file.path).parent for file in process.open_files()}
        folders = {folder for folder in folders if folder.name.startswith(PREFIX)}
        end(process, psutil.Popen.kill)
    assert folders
    with publish.claim(site := tmp_path / "new/site"):
        publish.write(site, {"index.html": b""})
    for folder in folders:
        with scratch(folder.parent):
            until(lambda gone=folder: not gone.exists())  # another build may be removing it
    assert {path.name for path in site.iterdir()} == {"index.html", publish.LEDGER}


def test_a_temporary_folder_in_use_is_kept(tmp_path):
    with scratch(tmp_path) as first, scratch(tmp_path):
        assert first.is_dir()


def test_a_stop_waits_for_a_step_that_must_be_whole(capsys):
    steps = []

    def command():
        with processes.uninterrupted():
            signal.raise_signal(signal.SIGTERM)
            steps.append("inside")
        steps.append("after")

    assert processes.run_command(command) == 143
    assert steps == ["inside"]


def test_the_server_runs_with_a_long_tmpdir_and_stops_while_it_makes_a_page(tmp_path):
    (long := tmp_path / ("x" * 48)).mkdir()
    with started("-m", "hanbun", "serve", "--port=0", "--no-browser", TMPDIR=long) as process:
        page = process.stdout.readline().split()[3] + "en/hanbunko-table.html"
        assert b"hb-companion" in urlopen(page).read()
        sockets = [c.laddr for c in process.children()[0].net_connections("unix") if c.laddr]
        assert 0 < max(map(len, sockets)) <= 103
        with urlopen(page):
            assert end(process, STOPS["ctrl-c"][0]) == (0, "hanbun: stopped.\n")
    assert not os.path.lexists(os.path.commonpath(sockets))
    assert list(long.iterdir()) == []


@pytest.mark.parametrize(
    ("platform", "wanted", "given"),
    [("win32", None, 61), ("win32", 100, 61), ("win32", 4, 4), ("linux", 200, 128)],
)
def test_windows_is_asked_for_no_more_workers_than_it_allows(platform, wanted, given, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "cpu_count", lambda: 128)
        patch.setattr(sys, "platform", platform)
        assert processes.worker_count(wanted) == given


def test_a_path_that_the_console_cannot_show_is_escaped(tmp_path):
    script = "import hanbun.cli, hanbun.site.lab as x; x.run = lambda *_: 0; hanbun.cli.main()"
    with started("-c", script, "lab", tmp_path / "café", PYTHONIOENCODING="cp932") as process:
        assert r"caf\xe9" in process.stdout.read()
        assert end(process, lambda _: None) == (0, "")
