"""Exact odds.

`known` is the cards known to be in the hand, and `gone` those known to be neither in the hand nor
in the deck. The rest of the hand is a uniform draw from all other cards.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial, reduce
from math import comb, prod
from typing import TYPE_CHECKING, Literal

from hanbun.core import checks, exports
from hanbun.core.chances import Distribution
from hanbun.core.counting import distribution, draws, ways_by, ways_by_sum, without
from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.position import Position
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.rules import (
    PLAYERS,
    USUAL,
    Rules,
    physical_shares,
    rules_given,
)
from hanbun.hanbunko.table import Phase, Turn
from hanbun.hanbunko.view import View
from hanbun.wording import Words, percent

if TYPE_CHECKING:
    from pandas import DataFrame


def sizes(rules: Rules) -> range:
    """The numbers of cards that a hand or a share can have."""
    return range(1, rules.hand_size + 2)


def _pool(
    size: int, known: object, gone: object, rules: Rules | None
) -> tuple[Cards, dict[int, int], int]:
    """The known cards, the cards that could fill the hand, and how many of those it takes."""
    rules = rules_given(rules)
    size, copies = checks.number_in(size, sizes(rules), "cards"), rules.copies
    held = copies.read(known, "known")
    pool = copies.remaining(held + copies.read(gone, "gone"))
    if len(held) > size:
        raise ImpossibleCardsError("too-many-known", known=len(held), size=size)
    if size - len(held) > sum(pool.values()):
        raise ImpossibleCardsError("too-few-left", left=sum(pool.values()), wanted=size - len(held))
    return held, pool, size - len(held)


def check_hand(size: int, known: Cards, gone: Cards, rules: Rules) -> None:
    """Refuse cards that no hand of `size` could go with."""
    _pool(size, known, gone, rules)


def _dealt(
    size: int, known: object, gone: object, rules: Rules | None
) -> Iterator[tuple[Cards, int]]:
    held, pool, wanted = _pool(size, known, gone, rules)
    return ((ascending(held + drawn), ways) for drawn, ways in draws(pool, wanted))


def hands(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = (), *, rules: Rules | None = None
) -> Distribution:
    """Every hand that could be dealt, for `map` and `given` to put any question to.

    Args:
        size: The number of cards, the known ones included: up to a hand after One More.
        known: The cards known to be among them.
        gone: The cards known to be neither among them nor in the deck.
        rules: The rules that give the deck, if not the usual ones.

    Returns:
        An exact chance for each hand, which is an ascending tuple of values.

    Raises:
        SetupError: `size` is out of range, or an argument is of the wrong type.
        ImpossibleCardsError: The deck doesn't hold these cards, or too few are left.
    """
    return Distribution.of(_dealt(size, known, gone, rules))


def sum_distribution(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = (), *, rules: Rules | None = None
) -> Distribution:
    """The chance of each possible sum of some cards.

    Args:
        size: The number of cards, the known ones included: up to a hand after One More.
        known: The cards known to be among them.
        gone: The cards known to be neither among them nor in the deck.
        rules: The rules that give the deck, if not the usual ones.

    Returns:
        An exact chance for each sum, in ascending order.

    Raises:
        SetupError: `size` is out of range, or an argument is of the wrong type.
        ImpossibleCardsError: The deck doesn't hold these cards, or too few are left.
    """
    held, pool, wanted = _pool(size, known, gone, rules)
    sums = ways_by_sum(pool, wanted)
    return distribution((total + sum(held), ways) for total, ways in sums.items())


def gap_distribution(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = (), *, rules: Rules | None = None
) -> Distribution:
    """The chance of each gap between the shares of a hand's most even split.

    It is empty for one card, which can't be split.
    """
    held, pool, wanted = _pool(size, known, gone, rules)
    by_sums = ways_by(pool, wanted, reduce(_with_card, held, 1), _with_card)
    return distribution((_smallest_gap(sums), ways) for sums, ways in by_sums.items() if size > 1)


def _with_card(sums: int, card: int) -> int:
    """Bit n of `sums` is set when some of a hand's cards add up to n."""
    return sums | sums << card


def _smallest_gap(sums: int) -> int:
    total = sums.bit_length() - 1
    lighter = (sums & (2 << total // 2) - 1).bit_length() - 1
    return total - 2 * lighter


def even_split_chance(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = (), *, rules: Rules | None = None
) -> Fraction:
    """The chance that a hand can be split into two shares of the same sum.

    Args:
        size: The number of cards, the known ones included: up to a hand after One More.
        known: The cards known to be in the hand.
        gone: The cards known to be neither in the hand nor in the deck.
        rules: The rules that give the deck, if not the usual ones.

    Returns:
        The exact chance.

    Raises:
        SetupError: `size` is out of range, or an argument is of the wrong type.
        ImpossibleCardsError: The deck doesn't hold these cards, or too few are left.
    """
    return gap_distribution(size, known, gone, rules=rules).get(0, Fraction())


def safe_keep_after_one_more(
    hand: Iterable[int], gone: Iterable[int] = (), *, rules: Rules = USUAL
) -> Distribution:
    """The chance of each most-that-can-be-kept-innocently, once a full hand calls One More."""
    after = _dealt(rules.hand_size + 1, hand, gone, rules)
    return distribution((sum(rules.safe_share(cards, True)), ways) for cards, ways in after)


def safe_sums(rules: Rules, one_more: bool) -> Distribution:
    """The chance of each most-that-can-be-kept-innocently, from a full deck.

    Hands whose cards make the same sums are counted together, so that a page can answer at once.
    """

    def most(sums: int) -> int:
        total = sums.bit_length() - 1
        made = (kept for kept in range(total // 2, 0, -1) if sums >> kept & 1)
        return next((k for k in made if not rules.is_guilty(k, total - k, one_more)), 0)

    by_sums = ways_by(rules.copies, rules.hand_size + one_more, 1, _with_card)
    return distribution((most(sums), ways) for sums, ways in by_sums.items())


def one_more_outlook(hand: Cards, gone: Cards, rules: Rules) -> tuple[int, Distribution, Fraction]:
    """The safe share now, its chances after One More, and the chance that it grows."""
    now = sum(rules.safe_share(hand, False))
    after = safe_keep_after_one_more(hand, gone, rules=rules)
    return now, after, after.at_least(now + 1)


@dataclass(frozen=True, init=False)
class Cheater:
    """An elder who, at `rate`, picks evenly among the guilty splits.

    Otherwise, or if no split is guilty, it picks evenly among the innocent ones that keep most.
    Where One More has left no split innocent, it picks evenly among them all.

    Args:
        rate: How often it cheats when it can, from 0 to 1.

    Raises:
        SetupError: `rate` is not a number from 0 to 1.
    """

    rate: Fraction

    def __init__(self, rate: float | Fraction) -> None:
        exact = checks.as_fraction(rate)
        if exact is None or not 0 <= exact <= 1:
            raise SetupError("rate", given=checks.quoted(rate))
        object.__setattr__(self, "rate", exact)


@dataclass(frozen=True)
class Balanced:
    """An elder who plays the balanced strategy for this many players, to their left neighbour.

    The strategy is close to an equilibrium of a simplified game, so these odds are exact only for
    that strategy. `elder="balanced"` is a shorter way to name it.

    Args:
        players: The number of players, from 3 to 5.
        one_more: Whether the game allows One More.

    Raises:
        SetupError: `players` is out of range, or `one_more` is not a bool.
    """

    players: int
    one_more: bool = True

    def __post_init__(self) -> None:
        checks.number_in(self.players, PLAYERS, "players", "H1")
        checks.one_of(self.one_more, (True, False), "one_more", "H9")


Elder = Literal["random", "balanced"] | Cheater | Balanced


def check_elder(elder: object) -> None:
    if not isinstance(elder, Cheater | Balanced) and elder not in ("random", "balanced"):
        raise SetupError("elder", given=checks.quoted(elder))


@dataclass(frozen=True)
class DoubtOdds(Presentable):
    """What the younger can expect a doubt to find."""

    guilty: Fraction
    kept_sum: Distribution
    _offer: Cards = field(repr=False)
    _one_more: bool = field(repr=False)
    _rules: Rules = field(repr=False)
    _shares: dict[Cards, Fraction] = field(repr=False)

    @property
    def shares(self) -> dict[Cards, Fraction]:
        """The chance of each hidden share."""
        return dict(self._shares)

    def points_if_doubted(self) -> tuple[Fraction, Fraction]:
        """What a doubt scores this turn.

        Returns:
            The mean points of the elder, and those of the younger.
        """
        elder = younger = Fraction()
        for kept, chance in self._shares.items():
            verdict = self._rules.judge(kept, self._offer, self._one_more)
            elder += chance * sum(verdict.to_elder)
            younger += chance * sum(verdict.to_younger)
        return elder, younger

    def to_frame(self) -> "DataFrame":
        """Each hidden share, as a table.

        Returns:
            A pandas frame indexed by the share, with its `sum`, whether it is `guilty`, and its
            `chance` as a float.

        Raises:
            ModuleNotFoundError: If pandas isn't installed.
        """
        shares, offered = sorted(self._shares), sum(self._offer)
        columns: dict[str, Sequence[object]] = {
            "kept": shares,
            "sum": [sum(kept) for kept in shares],
            "guilty": [self._rules.is_guilty(sum(k), offered, self._one_more) for k in shares],
            "chance": [float(self._shares[kept]) for kept in shares],
        }
        return exports.frame(columns, "kept")

    def _parts(self, words: Words) -> Sequence[Part]:
        def line(kept: int, chance: Fraction) -> list[str]:
            guilty = self._rules.is_guilty(kept, sum(self._offer), self._one_more)
            return [
                str(kept),
                words(f"hanbunko.{'guilty' if guilty else 'innocent'}"),
                percent(chance),
            ]

        facts = {"chance": self.guilty, "exactly": str(self.guilty), "mean": self.kept_sum.mean}
        head = [
            words("hanbunko.shown.kept"),
            words("hanbunko.shown.finding"),
            words("shown.chance"),
        ]
        rows = [line(kept, chance) for kept, chance in self.kept_sum.items()]
        bars = [float(chance) for chance in self.kept_sum.values()]
        return [words("hanbunko.shown.doubt", offer=self._offer, **facts), Grid(head, rows, bars)]


def doubt_odds(
    offer: Iterable[int] | View,
    known: Iterable[int] = (),
    gone: Iterable[int] = (),
    one_more: bool = False,
    elder: Elder = "random",
    size: int | None = None,
    *,
    rules: Rules | None = None,
) -> DoubtOdds:
    """The odds on the hidden share, given the offer and how the elder splits.

    Args:
        offer: The cards offered. One that matches a known card may be that card or a new one.
            A view of an offer stands for every argument but `elder`. Only what is public of the
            hand counts, so the elder's own view shows how the offer looks.
        known: The cards that were shown or carried.
        gone: The cards known to be neither in the hand nor in the deck.
        one_more: Whether the elder called One More.
        elder: "random", "balanced", a `Cheater` or a `Balanced`. "balanced" sits at the view's
            table, or without a view at a table of three.
        size: The number of cards in the hand, needed only for a short one (H13).
        rules: The rules, if not the usual ones.

    Returns:
        The exact chance of guilt, and of each hidden share and each sum.

    Raises:
        SetupError: An argument is out of range or of the wrong type.
        ImpossibleCardsError: No hand fits the cards, or this elder would never make the offer.
        IllegalMoveError: The view has no offer to answer.
        UnsolvedError: The elder is balanced, and these rules have not been solved.
    """
    check_elder(elder)
    if isinstance(offer, Position):
        view = checks.instance(offer, View, "view")
        cards = checks.items_of(known, "known") + checks.items_of(gone, "gone")
        if cards or one_more or size is not None or rules not in (None, view.rules):
            raise SetupError("view-says-it", names="known, gone, one_more, size, rules")
        view.table.expect(Phase.ANSWER)
        turn, lost, rules, players = view.table.turn, view.gone, view.rules, view.players
    else:
        rules, players = rules_given(rules), PLAYERS[0]
        size = hand_size(size, checks.one_of(one_more, (False, True), "one_more"), rules)
        offered = ascending(rules.copies.read(offer, "offer"))
        if not 0 < len(offered) < size:
            raise ImpossibleCardsError("empty-share", "H4")
        held, lost = ascending(rules.copies.read(known, "known")), rules.copies.read(gone, "gone")
        turn = Turn(0, 0, 1, held, size=size, one_more=one_more, offer=offered)

    if odds := odds_if_offered(turn, lost, elder, rules, players):
        return odds
    raise ImpossibleCardsError("never-offered", offer=turn.offer)


def _way_to_keep(
    turn: Turn, elder: Elder, rules: Rules, players: int
) -> Callable[[Cards, Cards], Fraction]:
    """From a hand and a share of it, to the chance that this elder keeps that share."""
    if isinstance(elder, Cheater):
        return partial(_cheaters_chance, elder.rate, rules, turn.one_more)
    if elder == "random":
        return _random_chance
    if not balanced.in_tables(turn, rules):
        raise SetupError("balanced-needs")
    if isinstance(elder, Balanced):
        solved = balanced.strategy(elder.players, replace(rules, one_more=elder.one_more))
        return partial(solved.play, (turn.known, 1))
    return partial(balanced.strategy(players, rules).play, balanced.state_of(turn, players))


def odds_if_offered(
    turn: Turn, gone: Cards, elder: Elder, rules: Rules, players: int
) -> DoubtOdds | None:
    """`doubt_odds` on a turn, or `None` if this elder would never make its offer."""
    offered, one_more = turn.offer, turn.one_more
    every = hidden_shares(offered, turn.known, gone, turn.size, rules)
    keeps, weights = _way_to_keep(turn, elder, rules, players), {}
    for kept, deals in every:
        if chance := keeps(ascending(kept + offered), kept):
            weights[kept] = deals * chance
    if not weights:
        return None

    total = sum(weights.values())
    kept_sum = distribution((sum(kept), weight) for kept, weight in weights.items())
    guilty = (p for kept, p in kept_sum.items() if rules.is_guilty(kept, sum(offered), one_more))
    chances = {kept: weight / total for kept, weight in weights.items()}
    return DoubtOdds(sum(guilty, Fraction()), kept_sum, offered, one_more, rules, chances)


@lru_cache(maxsize=4)  # one answer weighs the same shares for several elders
def hidden_shares(
    offer: Cards, known: Cards, gone: Cards, size: int, rules: Rules
) -> tuple[tuple[Cards, int], ...]:
    """Each share that could lie behind an offer, with the number of ways to deal its hand."""
    _, pool, _ = _pool(size, known, gone, rules)
    deduced, new = without(known, offer), without(offer, known)
    unknown = size - len(offer) - len(deduced)
    if unknown < 0:
        raise ImpossibleCardsError("impossible-offer", "H4", offer=offer, known=known, size=size)
    shares = []
    for drawn, _ in draws(rules.copies.remaining(known + gone + new), unknown):
        deals = prod(comb(pool[card], copies) for card, copies in Counter(new + drawn).items())
        shares.append((ascending(deduced + drawn), deals))
    return tuple(shares)


def hand_size(size: int | None, one_more: bool, rules: Rules) -> int:
    full = rules.hand_size + one_more
    if size is None:
        return full
    size = checks.number_in(size, sizes(rules)[1:], "cards")
    # A hand is short only once the deck is empty, and then One More can't be called.
    if size > full or (one_more and size < full):
        raise ImpossibleCardsError("hand-size", "H9", size=size, full=rules.hand_size + 1)
    return size


def _random_chance(hand: Cards, kept: Cards) -> Fraction:
    every = physical_shares(hand)
    return Fraction(every.count(kept), len(every))


def _cheaters_chance(
    rate: Fraction, rules: Rules, one_more: bool, hand: Cards, kept: Cards
) -> Fraction:
    guilty, safest, safe_sum = _cheaters_options(hand, one_more, rules)
    if rules.is_guilty(sum(kept), sum(hand) - sum(kept), one_more):
        return (rate if safest else Fraction(1)) * physical_shares(hand).count(kept) / guilty
    if sum(kept) < safe_sum:
        return Fraction()
    return (1 - rate if guilty else Fraction(1)) * physical_shares(hand).count(kept) / safest


@lru_cache(maxsize=50_000)
def _cheaters_options(hand: Cards, one_more: bool, rules: Rules) -> tuple[int, int, int]:
    """How many splits are guilty, how many innocent ones keep the most, and what those keep."""
    total = sum(hand)
    sums = [sum(kept) for kept in physical_shares(hand)]
    innocent = [kept for kept in sums if not rules.is_guilty(kept, total - kept, one_more)]
    most = max(innocent, default=0)
    return len(sums) - len(innocent), innocent.count(most), most
