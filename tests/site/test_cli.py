import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hanbun import cli
from hanbun.site import shelf


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"port {port} is in use"):
            cli.main(["serve", "--port", str(port), "--no-browser"])


@pytest.mark.parametrize("port", ["-1", "70000", "http"])
def test_an_impossible_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        cli.main(["serve", f"--port={port}"])
    assert "a port is a number from 0 to 65535" in capsys.readouterr().err


def test_lab_copies_the_notebooks_and_overwrites_nothing(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(cli, "_run_in_foreground", commands.append)
    (tmp_path / "en").mkdir()
    (tmp_path / "en/index.ipynb").write_text("mine")
    cli.main(["lab", str(tmp_path)])
    assert (tmp_path / "en/index.ipynb").read_text() == "mine"
    assert shelf.pages(tmp_path) == shelf.pages(shelf.shipped())
    assert commands == [[sys.executable, "-m", "jupyterlab", str(tmp_path)]]
    cli.main(["lab", str(tmp_path), "--allow-root"])
    assert commands[1] == [*commands[0], "--allow-root"]


def test_lab_says_why_it_cannot_use_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="can't copy the notebooks"):
        cli.main(["lab", str(tmp_path / "file")])


def test_the_wheel_holds_the_notebooks_and_every_data_file(tmp_path):
    root = Path(__file__).parents[2]
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    files = (p for p in (root / "hanbun").rglob("*") if p.is_file() and p.suffix != ".pyc")
    assert {path.relative_to(root).as_posix() for path in files} <= packed
    assert {f"hanbun/notebooks/{p.as_posix()}" for p in shelf.pages(shelf.shipped())} <= packed
