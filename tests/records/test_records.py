import textwrap
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanbun
from hanbun import kemono, records
from hanbun.core.text import fold
from hanbun.kemono import card_file
from hanbun.kemono.card_set import from_text
from hanbun.kemono.cards import Blue, Coin, Red, Value
from hanbun.records import links
from tests.playouts import any_games, finished, playout, seeds

FORMATS = Path(__file__).parents[1] / "data" / "formats"
SAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FORMATS.glob("record-*"))}
SEAT = "hanbun 1\ngame: hanbunko\nplayers: 3\nseat: 1\n"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
POSITION = "position elder 0; younger 1; deck 40\n"


def wrapped(text, width=72, **how):
    return "\n".join(textwrap.fill(line, width, **how) for line in text.splitlines())


def replied(text):
    return "On Monday, Aki wrote:\n" + textwrap.indent(text, "> ", lambda line: True)


def annotated(text):
    lines = text.splitlines()
    return "\n".join(x if x.startswith("name") else f"{x} # why: 1, or #2" for x in lines)


AS_SENT = {
    "wrapped": wrapped,
    "wrapped at spaces": lambda text: wrapped(text, 60, break_long_words=False),
    "quoted": replied,
    "wrapped and quoted twice": lambda text: replied(replied(wrapped(text))),
    "fenced": lambda text: f"Look:\n```text\n{text}```\n",
    "annotated": annotated,
    "signed": lambda text: f"{text}-- \nAki\nTel: 555 0100\n",
    "greeted": lambda text: f"Game: tuesday\nPlayers: the usual\n\n{text}",
}


@given(any_games, seeds, st.integers(0, 99))
def test_games_and_views_come_back_equal(start, seed, moves):
    games = list(playout(start, seed))
    for game in (games[moves % len(games)], games[-1]):
        for position in (game, game.view(1), game.view(0).public()):
            assert hanbun.loads(hanbun.dumps(position)) == position


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("hanbunko-game", (56, 112, 48)),
        ("hanbunko-seat", (56, 112, 48)),
        ("kemono-game", (0, 8)),
        ("kemono-seat", (0, 8)),
    ],
)
def test_version_1_records_still_open(name, scores):
    record = records.read(SAMPLES[f"record-1-{name}"])
    assert record.names[:2] == ("Aki", "はる")
    assert record.positions[-1].over
    assert record.positions[-1].scores == scores


def test_a_version_1_link_still_opens():
    fragment = (FORMATS / "link-1.txt").read_text().strip()
    assert hanbun.loads(links.unpack(fragment)) == hanbun.loads(SAMPLES["record-1-hanbunko-game"])


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "typed",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \r\r\t").replace(" ", "  ").replace(":", " :"),
        lambda text: "# a note\n\n" + text.upper(),
        lambda text: text.translate(FULL_WIDTH),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_record_as_people_type_it_reads_the_same(name, typed):
    clean, read = hanbun.loads(SAMPLES[name]), hanbun.loads(typed(SAMPLES[name]))
    assert fold(hanbun.dumps(read)) == fold(hanbun.dumps(clean))


@pytest.mark.parametrize("how", AS_SENT)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_record_as_people_send_it_reads_the_same(name, how):
    assert records.read(AS_SENT[how](SAMPLES[name])) == records.read(SAMPLES[name])


@pytest.mark.parametrize("how", AS_SENT)
def test_names_that_hold_a_hash_or_a_space_are_sent_whole(how):
    coins = [Coin(1, "gold coin"), Coin(2, "old, worn-out coin"), Coin(3, "c#")] * 7
    blues = [Blue(0, Value(1), "B"), Blue(0, Value(2), "B #1"), Blue(0, Value(3), "=B # 1")]
    cards = kemono.CardSet.of([*coins, *[Red(0, 2, "red#1")] * 9, *blues])
    for seed in range(5):
        start = kemono.Game.new(2, seed, cards=cards, blues=["B", "B #1", "=B # 1"])
        game = finished(start.play("buy B #1"), seed)
        for position in (game, game.view(1)):
            record = records.read(AS_SENT[how](hanbun.dumps(position, ["Aki #1", "# 2"])))
            assert (record.names, record.positions[-1]) == (("Aki #1", "# 2"), position)


@pytest.mark.parametrize(
    "text",
    [
        SEAT + "position elder 0; younger 1; deck 40; carried 3; points0 12; gone 4 8\noffer 3",
        SEAT.replace("hanbunko", "kemono")
        + "position round 3; hand0 1 4; purse0 3 1; market 6x2; coin-pile 12; blue-pile 0; "
        + "gone-red 4x3; gone-coin 1 2\nred R1",
    ],
    ids=["hanbunko", "kemono"],
)
def test_a_position_may_be_wrapped_anywhere(text):
    for width in range(20, 73):
        assert hanbun.loads(wrapped(text, width)) == hanbun.loads(text)


def test_a_records_encoding_can_be_named():
    data = (SEAT + "name: Zoé").encode("cp1252")
    assert records.read(data, "cp1252").names[0] == "Zoé"
    assert hanbun.loads(data, encoding="cp1252") == hanbun.loads(SEAT)
    assert records.read((SEAT + "name: はる").encode("cp932"), "cp932").names[0] == "はる"


def test_a_game_that_was_fixed_on_every_turn_opens():
    assert len(records.read(SEAT + POSITION * 200).positions) == 201


@pytest.mark.parametrize(
    "name", ['a,"b"', "=1+1", "'=1", "#1: x；y", "赤、青，", "-", "<b>{x}", "🐻\u200d❄️"]
)
def test_a_cards_name_stays_text_in_records_and_card_files(name):
    cards = kemono.CardSet.of(
        [Coin(1, "c"), Red(0, 1, "r"), Red(0, 1, "r"), Blue(0, Value(1), name)]
    )
    game = finished(kemono.Game.new(2, 1, cards=cards).play(f"buy {name}"), 1)
    assert hanbun.loads(hanbun.dumps(game)) == game
    assert hanbun.loads(hanbun.dumps(game.view(1))) == game.view(1)
    written = card_file.write(cards.every)
    assert from_text(written) == cards
    assert not [row for row in card_file.rows_of(cards.every) if row[1][0] in "=+-@"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SEAT + "show 5\n\noffer 1 2 3 4", r"Line 7: Neither share may be empty.*H4"),
        (SEAT + "shw 5", "Line 5: 'shw 5' can't be read"),
        (SEAT + "signal: maybe", "Line 5: 'signal' must be one of"),
        (SEAT + "ties: next", "Line 5: 'key' must be one of"),
        (SEAT + "seat: 2", "Line 5: 'seat' is given twice"),
        (SEAT.replace("seat: 1\n", ""), "no 'deck:' line"),
        (SEAT.replace("3", "9"), "Line 3: The number of players"),
        (SEAT.replace("hanbun 1", "hanbun 2"), "format version 2"),
        (SEAT + "show 5\n\n" + SEAT, "more than one record: a second starts at line 7"),
        ("signal: drawn\n" + SEAT, "Line 1 looks like part of the record"),
        (SEAT + "-- \nshow 5", "Line 6 looks like part of the record"),
        ((SEAT + "name: Bär").encode("cp1252"), "“B舐” if .* cp932.*“Bär” if it is cp1252"),
        (replied(SEAT) + "Thanks!", "Line 6: 'thanks' can't be read"),
        pytest.param(SEAT + POSITION * 9_990, "at most 2500 lines", id="positions"),
        pytest.param(SEAT + "crosswise\n" * 9_990, "at most 2500 lines", id="crosswise"),
        ("", "isn't a record"),
        (None, "must be a str"),
        pytest.param("#" * 1_000_001, "limit of 1 MB", id="too big"),
        pytest.param(SEAT + "crosswise\n" * 10_000, "limit of 10000 lines", id="too long"),
    ],
)
def test_a_bad_record_names_its_cause(text, cause):
    with pytest.raises(hanbun.RecordError, match=cause):
        hanbun.loads(text)


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (links.pack(SEAT)[:-9], "cut short"),
        ("record=1.あ", "damaged"),
        ("record=2.abc", "version 2"),
        pytest.param(links.pack("#" * 5_000_000), "limit of 1 MB", id="swells"),
    ],
)
def test_a_bad_link_names_its_cause(fragment, cause):
    with pytest.raises(hanbun.RecordError, match=cause):
        links.unpack(fragment)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_record_is_refused_or_can_be_written_again(name):
    chance, refused = Random(name), 0
    for _ in range(150):
        parts = SAMPLES[name].split(separator := chance.choice(" \n"))
        parts[chance.randrange(len(parts))] = chance.choice([*parts, "", "-", "²", '"', "9" * 5000])
        try:
            position = hanbun.loads(separator.join(parts))
        except hanbun.HanbunError:
            refused += 1
        else:
            assert hanbun.loads(hanbun.dumps(position)) == position
    assert refused
