"""The companion with no seat, and an evening of rematches."""

import re

import pytest

import hanbun
from hanbun.games import GAMES
from hanbun.wording import LANGUAGES
from tests.playouts import finished
from tests.sightings import public_taps
from tests.widgets.test_companion import companion, shared_record
from tests.widgets.test_faces import faces_by_seat


def middle(game, players=3, language="en"):
    return companion(game, language=language, link="middle").tap(f"players:{players}", "new")


def refereed(reader, end):
    for tap in public_taps(end, reader.host.value.seat):
        assert not reader.tap(tap).refusal
        assert reader.frame["later"] is None
        assert not re.search("%|≈|あなた|You (?!may call)", reader.text)
    return reader


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_public_cards_alone_carry_a_game_to_its_winner(game, seed, language):
    players = GAMES[game].players[seed]
    end = finished(GAMES[game].deal(players, seed), seed)
    reader = refereed(middle(game, players, language), end)
    assert (reader.host.value.scores, reader.host.value.winners) == (end.scores, end.winners)
    assert "private:True" not in reader.tap("menu").taps
    assert hanbun.loads(shared_record(reader)).scores == end.scores


@pytest.mark.parametrize(
    ("game", "taps", "said"),
    [
        ("hanbunko", [], "Player 1: show everyone the top card"),
        ("hanbunko", ["5"], "Player 1: split your hand.*offer to Player 2"),
        ("hanbunko", ["5", "3", "4"], "Player 2: accept the offer.*more than 7"),
        ("hanbunko", ["5", "one more", "3"], "more than 3, or is worth 9 or more"),
        ("hanbunko", ["5", "3", "4", "doubt"], "Player 1: turn your share face up"),
        (
            "hanbunko",
            ["5", "3", "4", "doubt", "8"],
            "Guilty.*Player 1 discards 8 and scores 5.*Player 2: show",
        ),
        ("hanbunko", ["5", "3", "4", "accept"], "Player 1: your share.*Player 2: .* Draw 2 more"),
        ("kemono", [*"3141"], "Set the top red card aside"),
        ("kemono", [*"314132"], "Lay 2 coins"),
        ("kemono", [*"31413212", "bid"], "Player 2: put a card face down.*3 or more"),
    ],
)
def test_it_says_whose_turn_it_is_and_what_they_do(game, taps, said):
    assert re.search(said, middle(game).tap(*taps).text)


def test_the_link_to_the_middle_keeps_the_game_in_progress():
    stored = companion().tap("5", "3").stored
    reader = companion(stored=stored, link="middle").tap("new", "8", "menu")
    assert "Saved games (2)" in reader.text


@pytest.mark.parametrize("game", GAMES)
def test_rematches_pass_the_start_on_and_add_up(game):
    first, second = (finished(GAMES[game].deal(3, seed), seed) for seed in (1, 2))
    reader = companion(game, link="middle").tap("name:1", value="Aki").tap("new")
    faces = faces_by_seat(refereed(reader, first))
    assert "After 1 game" not in reader.text
    assert re.search("Aki starts.*After 1 game", reader.tap("rematch").text)
    assert faces_by_seat(reader) == {(seat - 1) % 3: face for seat, face in faces.items()}

    again = companion(game, refereed(reader, second).stored)
    wins, points = (1 in first.winners) + (0 in second.winners), first.scores[1] + second.scores[0]
    assert re.search(f"After 2 games.* Aki {wins} {points} ", again.text)
    assert "Player 3 starts" in again.tap("rematch").text
