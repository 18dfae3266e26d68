"""When a blue card pays: the advice, asked at each chance to buy in games between simple bots."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random

from hanbun.kemono.ai.advice import advise
from hanbun.kemono.ai.bots import bot
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.game import Game
from hanbun.kemono.moves import Buy
from hanbun.kemono.table import Phase
from hanbun.kemono.view import View
from hanbun.studies import stored_results

PLAYED_BY = ("honest", "greedy", "suspicious")
GAMES = 120
# So that a game with a very large card set takes no longer to study than the usual one.
ROUNDS = 12
# The games by which a test knows a stale study.
FIRST_TRIALS = 5
RESULTS_FILE = Path(__file__).with_name("studies.json")


@dataclass(frozen=True)
class Chances:
    """The chances to buy one card in one round. `gain` is their total, in hundredths of a point."""

    round: int
    value: str
    price: int
    count: int
    paid: int
    gain: int


def chances_in(view: View) -> list[Chances]:
    """Each card that the seat can buy, beside the best that it can do without buying."""
    moves = view.legal_moves()
    if view.table.phase is not Phase.ACT or not any(isinstance(move, Buy) for move in moves):
        return []
    choices, round_ = advise(view).choices, view.table.round.number + 1
    otherwise = max(choice.worth for choice in choices if not isinstance(choice.move, Buy))
    return [
        Chances(round_, str(card.value), card.price, 1, int(gain > 0), gain)
        for choice in choices
        if isinstance(choice.move, Buy)
        for card in [view.table.for_sale(choice.move.name)]
        for gain in [round(100 * (choice.worth - otherwise))]
    ]


def trial(players: int, cards: CardSet, number: int) -> Iterator[list[Chances]]:
    """One game, a move at a time, with the chances of one of its seats."""
    game, chance = Game.new(players, number, cards=cards), Random(number)
    bots = [bot(chance.choice(PLAYED_BY), f"{number} {seat}") for seat in range(players)]
    while (seat := game.to_move) is not None and game.table.settled < ROUNDS:
        view = game.view(seat)
        yield chances_in(view) if seat == number % players else []
        game = game.play(bots[seat](view))


def merged(every: Iterable[Chances]) -> tuple[Chances, ...]:
    """Adds up the chances of each round and card."""
    totals: dict[tuple[int, int, str], Chances] = {}
    for new in every:
        if old := totals.get(key := (new.round, new.price, new.value)):
            sums = old.count + new.count, old.paid + new.paid, old.gain + new.gain
            new = Chances(new.round, new.value, new.price, *sums)
        totals[key] = new
    return tuple(totals[key] for key in sorted(totals))


def by_round(every: Iterable[Chances]) -> tuple[Chances, ...]:
    return merged(replace(chances, value="", price=0) for chances in every)


def by_card(every: Iterable[Chances]) -> tuple[Chances, ...]:
    return merged(replace(chances, round=0) for chances in every)


def _key(players: int) -> str:
    return f"kemono {players} bargains"


def study(players: int) -> tuple[str, object]:
    """With the stand-in cards, to be stored."""
    trials = [[*chain(*trial(players, stand_in(), number))] for number in range(GAMES)]
    parts = {"first": merged(chain(*trials[:FIRST_TRIALS])), "all": merged(chain(*trials))}
    return _key(players), {part: [*map(astuple, found)] for part, found in parts.items()}


def stored(players: int, part: str = "all") -> tuple[Chances, ...]:
    return tuple(Chances(*row) for row in stored_results(RESULTS_FILE)[_key(players)][part])
