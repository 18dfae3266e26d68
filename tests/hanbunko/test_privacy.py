"""What leaves the companion without hidden cards says nothing about them."""

import base64
import re
from random import Random

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko.companion import Companion
from hanbun.hanbunko.events import Accepted, Doubted
from hanbun.hanbunko.teaching.hindsight import imagine
from hanbun.hanbunko.view import score_bounds
from hanbun.records import links
from hanbun.widgets.panels.companion.panel import CompanionPanel
from tests.playouts import playout
from tests.sightings import sightings
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader


def companion(players=3, seat=0):
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en"), address="http://table/en/")
    return reader.tap("menu", f"players:{players}", f"seat:{seat}", "new")


def ways_out(reader):
    """The record in each link, field to copy and download on the page."""
    page = reader.frame["html"]
    linked = [links.unpack(link) for link in re.findall(r'#(record=[^"]+)', page)]
    files = re.findall(r'base64,([^"]+)" download="hanbunko.txt"', page)
    assert linked
    assert files
    return linked + [base64.b64decode(data).decode() for data in files]


def everything_out(reader):
    """Those records, and the picture."""
    return [*ways_out(reader), reader.tap("take-away").frame["dialog"]]


SLIPS = {
    "crosswise": lambda reader: reader.tap("crosswise"),
    "small deck": lambda reader: reader.tap("fix").tap("deck", value="6").tap("apply"),
}


def fix(reader, seat=None, score=None):
    reader.tap("fix")
    if score is not None:
        reader.tap(f"points{seat}", value=str(score))
    assert not reader.tap("apply").refusal


def followed(game, seat, fixed_turns, types_score, slip):
    """A game tapped in, with Fix used at the start of some turns, and again where it stands."""
    reader = companion(game.players, seat)
    for _, after, entries in sightings(game.view(seat)):
        for entry in entries:
            assert not reader.tap(entry).refusal
        if isinstance(after.history[-1], Accepted | Doubted) and after.table.settled in fixed_turns:
            fix(reader)
    if 0 in fixed_turns:
        fix(reader, seat, game.scores[seat] if types_score else None)
    if slip and "crosswise" in reader.taps:
        SLIPS[slip](reader)
    return reader.tap("menu")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_games_that_differ_only_in_hidden_cards_are_shared_alike(seed):
    chance = Random(seed)
    players, seat, types_score = chance.randint(3, 5), chance.randrange(3), chance.random() < 0.5
    fixed_turns = chance.sample(range(6), seed % 5)
    game = chance.choice(list(playout(hanbunko.Game.new(players, seed), seed))[6:24])
    twin = imagine(game.view(seat).public(), chance)
    slip = [None, *SLIPS][seed % 3]
    readers = [followed(g, seat, fixed_turns, types_score, slip) for g in (game, twin)]
    assert everything_out(readers[0]) == everything_out(readers[1])
    (record,) = set(ways_out(readers[0]))

    public = hanbun.loads(record)
    assert public.public() == public
    for other, score in enumerate(game.scores):
        least, most = score_bounds(public, other)
        assert least <= score <= most


def test_a_fix_keeps_a_kept_share_for_its_seat_alone():
    reader = companion().tap("2", "11", "8", "1", "1", "2", "accept", "fix")
    reader.tap("deck", value="60").tap("apply", "menu")
    (public,) = set(ways_out(reader))
    assert public.endswith(
        "position elder 1; younger 2; deck 60; carried 1 2; "
        "points0 0; points1 0; points2 0; unseen0 2; unseen1 0; unseen2 0\n"
    )
    (private,) = set(ways_out(reader.tap("private:True")))
    assert hanbun.loads(private).known_score(0) == (19, 0)
    assert hanbun.loads(private).gone == (8, 11)


def test_a_hidden_card_that_is_corrected_by_hand_stays_hidden():
    def shared(position):
        tracker = Companion(hanbunko.View.new(3, 0))
        for entry in ("2", "11", "8", "1", "1", "2", "accept", f"position {position}"):
            tracker = tracker.enter(entry)
        return hanbun.dumps(tracker.view.public())

    table = "elder 1; younger 2; deck 72; carried 1 2"
    assert shared(f"{table}; points0 18; gone 7 11") == shared(f"{table}; points0 19; gone 8 11")


def test_an_open_card_that_a_fix_takes_back_can_turn_up_again():
    reader = companion(seat=2).tap("11", "11", "doubt", "11", "11", "0", "fix")
    reader.tap(*["gone:remove:1"] * 3, "apply", "11", "menu")
    assert hanbun.loads(ways_out(reader)[0]).unseen()[11] == 3


def test_scores_entered_for_a_game_that_was_not_over_stay_hidden():
    def shared(drawn):
        tracker = Companion(hanbunko.View.new(3, 0))
        for entry in ("2", drawn, "8", "1", "1", "2", "accept", "3", "4", "accept"):
            tracker = tracker.enter(entry)
        own = tracker.view.scores[0]
        for entry in ("crosswise", f"position score0 {own}; score1 3; score2 0"):
            tracker = tracker.enter(entry)
        assert tracker.view.public().scores == (None, 3, 0)
        return hanbun.dumps(tracker.enter("position elder 2; younger 0; deck 50").view.public())

    assert shared("7") == shared("11")


@pytest.mark.parametrize("slip", SLIPS)
def test_a_game_that_a_slip_has_ended_still_asks_about_hidden_cards(slip):
    def drew(*cards):
        reader = companion(seat=2).tap("3", "3", "4", "accept", "3", "accept", *cards)
        return SLIPS[slip](reader).tap("menu")

    reader = drew("11", "7", "8")
    assert "draw" not in ways_out(reader)[0]
    assert everything_out(reader) == everything_out(drew("1", "1", "2"))
    assert "draw 7 8 11" in ways_out(reader.tap("private:True"))[0]
