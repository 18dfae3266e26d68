import base64
import gzip
import json
import re
import tracemalloc
from pathlib import Path

import pytest

from hanbun.games import GAMES
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.widgets.panels import backup
from hanbun.widgets.panels.backup import BackupPanel
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel
from tests.widgets.panels import UIS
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


def test_a_file_of_empty_lists_is_refused_in_little_memory():
    data = gzip.compress(b'{"hanbun-backup": 1, "x": [' + b"[]," * 6_000_000 + b"[]]}")
    tracemalloc.start()
    try:
        assert "isn't a whole backup" in restored(data).refusal
        assert tracemalloc.get_traced_memory()[1] < 5 * backup.MAX_UNPACKED
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("game", GAMES)
def test_each_panel_opens_what_release_0_1_stored(game):
    stored = restored((FORMATS / "backup-1-everything.hanbun").read_bytes()).stored

    def opened(panel):
        reader = Reader(panel(UIS[game], "en"), dict(stored))
        assert "can't be read" not in reader.text
        return reader.host

    assert len(opened(CompanionPanel).state.game.entries) == 6
    assert opened(PlayPanel).state.dealt.moves
    assert opened(FirstGamePanel).state.dealt
    assert opened(TrainerPanel).panel.progress.ratings
    assert "銅貨" in Reader(EditorPanel("en"), stored).frame["html"]
