"""The card editor and the records page."""

import base64
import re
from pathlib import Path

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.kemono.card_set import from_text
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.records import links
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.records import RecordsPanel
from tests.widgets.panels import TOOLS, UIS
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data" / "formats"
CARDS = (FORMATS / "cards-1.csv").read_text(encoding="utf-8")


def uploaded(reader, data):
    return reader.tap("file", value=base64.b64encode(data).decode())


def downloaded(reader):
    return base64.b64decode(re.search(r'base64,([^"]*)"', reader.frame["html"])[1])


def test_a_file_a_paste_and_the_export_hold_the_same_cards():
    from_file = uploaded(Reader(EditorPanel("en")), CARDS.encode("cp932")).tap("keep")
    pasted = Reader(EditorPanel("en")).tap("paste", value=CARDS.replace(",", "\t"))
    pasted.tap("import", "keep")
    assert from_file.stored == pasted.stored == {"cards:1": CARDS}
    assert from_text(downloaded(pasted)) == from_text(CARDS)
    assert b",=" not in downloaded(pasted)


WESTERN = "kind,name,cost,gives,count,Artist\ncoin,{},,3,4,Aki\nred,R,1,5,2,Aki\n"


@pytest.mark.parametrize(("name", "taps"), [("Bär", ["reading:cp1252"]), ("Café", [])])
def test_cards_are_shown_with_their_numbers_before_a_file_is_kept(name, taps):
    reader = uploaded(Reader(EditorPanel("en")), WESTERN.format(name).encode("cp1252"))
    assert ("keep" in reader.taps) == (not taps)
    assert re.search(f"{name} 3 4 .* R 1 5 2", reader.tap(*taps).text)
    assert "Column 6, 'Artist', isn't understood" in reader.text
    assert not reader.stored
    assert f"coin,{name},,3,4" in reader.tap("keep").stored["cards:1"]


def test_another_encoding_can_be_chosen_for_a_file():
    reader = uploaded(Reader(EditorPanel("en")), WESTERN.format("Café").encode("mac_roman"))
    assert "Café" not in reader.text
    assert "Café" in reader.tap("encoding", value="mac_roman").text


def test_a_record_with_two_readings_opens_with_one_tap():
    record = "hanbun 1\ngame: hanbunko\nplayers: 3\nseat: 1\nname: Bär\nshow 5\n"
    reader = uploaded(Reader(RecordsPanel("en")), record.encode("cp1252"))
    assert "B舐 Shift_JIS Bär Windows-1252" in reader.text
    assert "Bär" in reader.tap("reading:cp1252").text
    assert "舐" not in reader.text


@pytest.mark.parametrize(("answer", "gives"), [("keep-mine", 5), ("keep-theirs", 9)])
def test_a_set_that_another_tab_has_saved_is_not_overwritten_unasked(answer, gives):
    first = Reader(EditorPanel("en")).tap("2:gives", value="5")
    Reader(EditorPanel("en"), first.stored).tap("2:gives", value="9").tap("save")
    assert "Another tab has saved" in first.catch_up().text
    assert "save" not in first.taps
    assert f"coin,gold,,{gives},7" in first.tap(answer).stored["cards:1"]
    assert "Another tab" not in first.text


def test_undo_does_not_take_back_another_tabs_save():
    first = Reader(EditorPanel("en")).tap("2:gives", value="5").tap("save")
    assert "revert" in first.taps
    Reader(EditorPanel("en"), first.stored).tap("2:gives", value="9").tap("save")
    assert "revert" not in first.catch_up().taps


def test_a_cancelled_import_leaves_the_set_and_the_edits():
    reader = Reader(EditorPanel("en")).tap("0:name", value="mine")
    assert "encoding" not in reader.tap("paste", value=CARDS).tap("import").taps
    assert not reader.tap("cancel").stored
    assert b"coin,mine," in downloaded(reader)


def test_the_export_holds_unsaved_edits_even_unfinished_ones():
    reader = Reader(EditorPanel("en")).tap("2:gives", value="5").tap("add:coin", "add:blue")
    assert from_text(downloaded(reader)).coins[-1].points == 5
    reader.tap("3:name", value="=A1").tap("3:gives", value="@x")
    assert b"\ncoin,'=A1,,'@x,\n" in downloaded(reader)


def test_an_edit_is_used_once_saved_and_a_save_can_be_undone():
    reader = Reader(EditorPanel("en")).tap("2:gives", value="５")
    assert not reader.stored
    assert "coin,gold,,5,7" in reader.tap("save").stored["cards:1"]
    assert not reader.tap("revert").stored


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CARDS.replace("2,3,", "2,x,").encode(), "Row 4, column 'gives'"),
        (b"PK\x03\x04", "Save it as CSV"),
        pytest.param(b"a" * 1_000_001, "limit of 1 MB", id="too big"),
        (b"kind,name,cost,gives,count\ncoin,a,,1,1001", "limit of 1000 cards"),
    ],
)
def test_a_bad_file_names_its_cause_and_the_old_set_stays(data, cause):
    reader = uploaded(Reader(EditorPanel("en"), {"cards:1": CARDS}), data)
    assert cause in reader.refusal
    assert reader.stored == {"cards:1": CARDS}


def test_saving_keeps_a_stored_set_that_could_not_be_read():
    reader = Reader(EditorPanel("en"), {"cards:1": "damaged"}).tap("save")
    assert "damaged" in reader.stored.values()
    assert "can't be read" in reader.text


def test_tools_and_games_use_an_owners_cards_without_the_notice():
    lot = Reader(TOOLS["kemono"]["lot"]("en"), {"cards:1": CARDS})
    assert "The average is 7.5" in lot.text  # 2.5 coins, of 3 points on average
    bids = Reader(TOOLS["kemono"]["bids"]("en"), {"cards:1": CARDS}).tap("hand:open")
    assert "key:7+" in bids.taps
    game = Reader(FirstGamePanel(UIS["kemono"], "en"), {"cards:1": CARDS}).tap("deal")
    assert "A blue 7+ went on sale" in game.text
    assert not [reader for reader in (lot, bids, game) if "made up" in reader.text]


@pytest.mark.parametrize("path", sorted(FORMATS.glob("record-*")), ids=lambda path: path.stem)
def test_a_record_is_stepped_through_and_downloaded(path):
    reader = uploaded(Reader(RecordsPanel("en"), address="http://table/en/"), path.read_bytes())
    assert "Winner" in reader.text
    assert "Winner" not in reader.tap("first").text
    while "forward" in reader.taps:
        reader.tap("forward")
    assert "Winner" in reader.text
    reader.tap(*{"private:True"} & set(reader.taps))
    assert downloaded(reader) == path.read_bytes()


def test_records_offers_no_link_to_itself_and_no_note_on_retries_that_it_lacks():
    link = links.pack("hanbun 1\ngame: hanbunko\nplayers: 3\nseat: 1\nshow 5\n")
    reader = Reader(RecordsPanel("en"), address="http://table/en/", link=link).tap("review").wait()
    assert "No clear mistake" in reader.text
    assert "Trying again" not in reader.text
    assert re.findall(r'(\w+)="http://table/en/records', reader.frame["html"]) == ["value"]


def test_a_bad_record_or_link_leaves_the_open_one():
    link = (FORMATS / "link-1.txt").read_text().strip()
    reader = Reader(RecordsPanel("ja"), link=link)
    record = links.unpack(link).replace("\n\n", "\n\naccept\n")
    assert re.match("9行目.*兄者", reader.tap("paste", value=record).tap("open").refusal)
    assert "勝ち" in reader.text
    assert "切れています" in Reader(RecordsPanel("ja"), link=link[:-20]).refusal


@pytest.mark.parametrize(
    "game", [hanbunko.Game.new(3, 1), kemono.Game.new(3, 1).play("bid 4")], ids=repr
)
@pytest.mark.parametrize("whole", [True, False])
def test_the_download_and_the_link_hold_hidden_cards_only_on_request(game, whole):
    position = game if whole else game.view(0)
    link = links.pack(hanbun.dumps(position))
    reader = Reader(RecordsPanel("en"), link=link, address="http://table/en/")
    for private, shared in ((False, game.view(0).public()), (True, position)):
        html = reader.tap(f"private:{private}").frame["html"]
        linked = {links.unpack(link) for link in re.findall(r'records.html#([^"]*)', html)}
        assert linked == {downloaded(reader).decode()} == {hanbun.dumps(shared)}


def test_a_seats_record_keeps_the_companions_names():
    record = hanbun.dumps(hanbunko.Game.new(4, 1).view(1), ["", "", "", "Aki"])
    text = Reader(RecordsPanel("en"), link=links.pack(record)).text
    assert all(name in text for name in ("Left", "Aki", "Right"))
    assert "Fox" not in text
