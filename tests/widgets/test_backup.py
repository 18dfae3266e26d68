import base64
import gzip
import json
import re
from pathlib import Path

import pytest

from hanbun.widgets.panels import backup
from hanbun.widgets.panels.backup import BackupPanel
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data" / "formats"
EVERYTHING = {
    **json.loads((FORMATS / "table-1.json").read_text(encoding="utf-8")),
    "play:1:hanbunko": (FORMATS / "play-1.json").read_text(encoding="utf-8"),
    "cards:1": (FORMATS / "cards-1.csv").read_text(encoding="utf-8"),
    "done:1:hanbunko-lesson-setup": "1",
}


def restored(data, stored=None):
    return Reader(BackupPanel("en"), stored).tap("file", value=base64.b64encode(data).decode())


def test_a_download_restores_everything_in_another_browser():
    reader = Reader(BackupPanel("en"), dict(EVERYTHING))
    assert "2 followed games, 1 game against bots or friends, 1 card set and 1 fin" in reader.text
    data = base64.b64decode(re.search(r'base64,([^"]+)', reader.frame["html"])[1])
    assert restored(data).stored == EVERYTHING


def test_a_version_1_backup_still_opens():
    assert restored((FORMATS / "backup-1.hanbun").read_bytes()).stored == EVERYTHING


@pytest.mark.parametrize(("answer", "cards"), [("keep", "mine"), ("overwrite", None)])
def test_nothing_is_overwritten_unasked(answer, cards):
    reader = restored(backup.pack(EVERYTHING), {"cards:1": "mine", "done:1:other": "1"})
    assert "a different version of 1 card set" in reader.text
    assert reader.stored == {**EVERYTHING, "cards:1": "mine", "done:1:other": "1"}
    assert reader.tap(answer).stored["cards:1"] == (cards or EVERYTHING["cards:1"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hanbun 1", "isn't a whole backup"),
        (backup.pack(EVERYTHING)[:-40], "isn't a whole backup"),
        (backup.pack({"revision": "1"}), "isn't a whole backup"),
        (backup.pack({"cards:1": 1}), "isn't a whole backup"),
        (gzip.compress(b" " * 30_000_000), "isn't a whole backup"),
        (gzip.compress(b'{"hanbun-backup": 2}'), "version 2"),
        (b" " * 1_000_001, "at most 1 MB"),
    ],
    ids=["record", "cut", "key", "value", "bomb", "newer", "large"],
)
def test_another_file_is_refused_and_changes_nothing(data, cause):
    reader = restored(data)
    assert cause in reader.refusal
    assert reader.stored == {}
