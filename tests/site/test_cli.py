import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hanbun import cli
from hanbun.kemono import card_file
from hanbun.kemono.card_set import stand_in
from hanbun.site import notebooks, publish

pytestmark = pytest.mark.slow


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
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", commands.append)
    (tmp_path / "en").mkdir()
    (tmp_path / "en/index.ipynb").write_text("mine")
    cli.main(["lab", str(tmp_path)])
    assert (tmp_path / "en/index.ipynb").read_text() == "mine"
    assert notebooks.pages(tmp_path) == notebooks.pages(notebooks.shipped())
    assert commands == [[sys.executable, "-m", "jupyterlab", str(tmp_path)]]
    cli.main(["lab", str(tmp_path), "--allow-root"])
    assert commands[1] == [*commands[0], "--allow-root"]


def test_lab_says_why_it_cannot_use_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="can't copy the notebooks"):
        cli.main(["lab", str(tmp_path / "file")])


def test_a_card_file_is_read_in_its_encoding_and_its_warnings_are_shown(
    tmp_path, monkeypatch, capsys
):
    header, *rows = card_file.write(stand_in().every).lstrip("\ufeff").splitlines()
    text = "\n".join([f"{header},Créateur", *(f"{row},me" for row in rows)])
    (file := tmp_path / "cards.csv").write_bytes(text.encode("cp1252", "replace"))
    monkeypatch.setattr(publish, "publish", lambda *_: None)
    for command in (["simulate", "kemono", "--games=1"], ["publish", str(tmp_path / "site")]):
        assert cli.main([*command, f"--cards={file}", "--encoding=cp1252"]) == 0
        (warning,) = capsys.readouterr().err.splitlines()
        assert warning.startswith("Warning: ")
        assert "Créateur" in warning
        with pytest.raises(SystemExit, match="klingon"):
            cli.main([*command, f"--cards={file}", "--encoding=klingon"])
        with pytest.raises(SystemExit, match="Give the file with --cards"):
            cli.main([*command, "--encoding=cp1252"])


def test_the_wheel_holds_the_notebooks_and_every_data_file_of_its_version(tmp_path, capsys):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out.split() == wheel.name.split("-")[:2]
    packed = set(zipfile.ZipFile(wheel).namelist())
    files = (p for p in (root / "hanbun").rglob("*") if p.is_file() and p.suffix != ".pyc")
    assert {path.relative_to(root).as_posix() for path in files} <= packed
    assert {
        f"hanbun/notebooks/{p.as_posix()}" for p in notebooks.pages(notebooks.shipped())
    } <= packed
