"""When a blue card pays: the advice, asked at each chance to buy in games between simple bots."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from itertools import chain
from operator import add
from pathlib import Path
from random import Random

from hanbun.core.advice import Advice
from hanbun.kemono.ai.advice import advise
from hanbun.kemono.ai.bots import bot
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.game import Game
from hanbun.kemono.moves import Buy, Move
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
    """The chances to buy one card in one round."""

    round: int
    value: str
    price: int
    count: int
    # How many of them paid: at that table, and had the rivals played the balanced strategy.
    paid: int
    paid_if_balanced: int
    # Their total gain, in wins in 10,000 games.
    wins: int


def chances_in(view: View) -> list[Chances]:
    """Each card that the seat can buy. It pays if the advice puts it above every bid and a pass."""
    buys = [move for move in view.legal_moves() if isinstance(move, Buy)]
    if view.table.phase is not Phase.ACT or not buys:
        return []
    usual, balanced, found = advise(view), advise(view, adapt=False), []
    for buy in buys:
        card, (paid, gain) = view.table.for_sale(buy.name), _beside_the_rest(usual, buy)
        counts = 1, int(paid), int(_beside_the_rest(balanced, buy)[0]), round(10_000 * gain)
        found.append(Chances(view.table.round.number + 1, str(card.value), card.price, *counts))
    return found


def _beside_the_rest(advice: Advice[Move], buy: Buy) -> tuple[bool, float]:
    """Whether a purchase comes before the best move that isn't one, and the chance that it adds."""
    own, order = advice.choice(buy), advice.choices.index
    rest = next(choice for choice in advice.choices if not isinstance(choice.move, Buy))
    return order(own) < order(rest), (own.win or 0) - (rest.win or 0)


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
            sums = map(add, astuple(old)[3:], astuple(new)[3:])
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
