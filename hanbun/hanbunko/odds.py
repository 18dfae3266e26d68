"""Exact odds.

`known` is the cards known to be in the hand, and `gone` those known to be neither in the hand nor
in the deck. The rest of the hand is a uniform draw from all other cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import comb, prod
from typing import Literal

from hanbun.core import checks
from hanbun.core.chances import Distribution
from hanbun.core.counting import distribution, draws, ways_by, ways_by_sum, without
from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.position import Position
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.cards import Cards, ascending, read_cards, remaining
from hanbun.hanbunko.rules import HAND_SIZE, PLAYERS, is_guilty, judge, physical_shares, safe_share
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.view import View
from hanbun.wording import Words, percent

SIZES = range(1, HAND_SIZE + 2)


def _pool(size: int, known: object, gone: object) -> tuple[Cards, dict[int, int], int]:
    """The known cards, the cards that could fill the hand, and how many of those it takes."""
    size = checks.number_in(size, SIZES, "cards")
    held = read_cards(known, "known")
    pool = remaining(held + read_cards(gone, "gone"))
    if len(held) > size:
        raise ImpossibleCardsError("too-many-known", known=len(held), size=size)
    if size - len(held) > sum(pool.values()):
        raise ImpossibleCardsError("too-few-left", left=sum(pool.values()), wanted=size - len(held))
    return held, pool, size - len(held)


def check_hand(size: int, known: Cards, gone: Cards) -> None:
    """Refuse cards that no hand of `size` could go with."""
    _pool(size, known, gone)


def _hands(size: int, known: object, gone: object) -> Iterator[tuple[Cards, int]]:
    held, pool, wanted = _pool(size, known, gone)
    return ((ascending(held + drawn), ways) for drawn, ways in draws(pool, wanted))


def sum_distribution(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = ()
) -> Distribution:
    """The chance of each possible sum of `size` cards, the known ones included."""
    held, pool, wanted = _pool(size, known, gone)
    sums = ways_by_sum(pool, wanted)
    return distribution((total + sum(held), ways) for total, ways in sums.items())


def gap_distribution(
    size: int, known: Iterable[int] = (), gone: Iterable[int] = ()
) -> Distribution:
    """The chance of each gap between the shares of a hand's most even split.

    It is empty for one card, which can't be split.
    """
    held, pool, wanted = _pool(size, known, gone)
    hands = ways_by(pool, wanted, reduce(_with_card, held, 1), _with_card)
    return distribution((_smallest_gap(sums), ways) for sums, ways in hands.items() if size > 1)


def _with_card(sums: int, card: int) -> int:
    """Bit n of `sums` is set when some of a hand's cards add up to n."""
    return sums | sums << card


def _smallest_gap(sums: int) -> int:
    total = sums.bit_length() - 1
    lighter = (sums & (2 << total // 2) - 1).bit_length() - 1
    return total - 2 * lighter


def even_split_chance(size: int, known: Iterable[int] = (), gone: Iterable[int] = ()) -> Fraction:
    """The chance that `size` cards can be split into two shares of the same sum."""
    return gap_distribution(size, known, gone).get(0, Fraction())


def safe_keep_after_one_more(hand: Iterable[int], gone: Iterable[int] = ()) -> Distribution:
    """The chance of each most-that-can-be-kept-innocently, once a full hand calls One More."""
    hands = _hands(HAND_SIZE + 1, hand, gone)
    return distribution((sum(safe_share(cards, True)), ways) for cards, ways in hands)


def one_more_outlook(hand: Cards, gone: Cards) -> tuple[int, Distribution, Fraction]:
    """The safe share now, its chances after One More, and the chance that it grows."""
    now = sum(safe_share(hand, False))
    after = safe_keep_after_one_more(hand, gone)
    return now, after, after.at_least(now + 1)


@dataclass(frozen=True, init=False)
class Cheater:
    """An elder who, at `rate`, picks evenly among the guilty splits.

    Otherwise, or if no split is guilty, it picks evenly among the innocent ones that keep most.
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

    `one_more` is whether the game allows One More. The strategy is close to an equilibrium of a
    simplified game, so these odds are exact only for that strategy.
    """

    players: int
    one_more: bool = True

    def __post_init__(self) -> None:
        checks.number_in(self.players, PLAYERS, "players", "H1")
        checks.one_of(self.one_more, (True, False), "one_more", "H9")

    def chance_to_keep(self, kept: Cards, hand: Cards, known: Cards, called: bool) -> Fraction:
        if not 0 < len(known) <= HAND_SIZE or len(hand) != HAND_SIZE + called:
            raise SetupError("balanced-needs")
        return balanced.strategy(self.players, self.one_more).play((known, 1), hand, kept)


@dataclass(frozen=True)
class DoubtOdds(Presentable):
    """What the younger can expect a doubt to find."""

    guilty: Fraction
    kept_sum: Distribution
    _offer: Cards = field(repr=False)
    _one_more: bool = field(repr=False)
    _shares: dict[Cards, Fraction] = field(repr=False)

    @property
    def shares(self) -> dict[Cards, Fraction]:
        """The chance of each hidden share."""
        return dict(self._shares)

    def points_if_doubted(self) -> tuple[Fraction, Fraction]:
        """The mean points that a doubt scores this turn, for the elder and for the younger."""
        elder = younger = Fraction()
        for kept, chance in self._shares.items():
            verdict = judge(kept, self._offer, self._one_more)
            elder += chance * sum(verdict.to_elder)
            younger += chance * sum(verdict.to_younger)
        return elder, younger

    def _parts(self, words: Words) -> Sequence[Part]:
        def line(kept: int, chance: Fraction) -> list[str]:
            guilty = is_guilty(kept, sum(self._offer), self._one_more)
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
    elder: Literal["random"] | Cheater | Balanced = "random",
    size: int | None = None,
) -> DoubtOdds:
    """The odds on the hidden share, given the offer and how the elder splits.

    `size` counts the whole hand, and is needed only for a short one (H13). An offered card that
    matches a known one may be that card or a new one. An offer that this elder would never make
    is refused, since no odds follow from it.

    A view of an offer stands for every argument but `elder`. Only what is public of the hand
    counts, so the elder's own view shows how the offer looks.
    """
    if isinstance(offer, Position):
        view = checks.instance(offer, View, "view")
        if read_cards(known, "known") or read_cards(gone, "gone") or one_more or size is not None:
            raise SetupError("view-says-it", names="known, gone, one_more, size")
        view.table.expect(Phase.ANSWER)
        turn = view.table.turn
        return doubt_odds(turn.offer, turn.known, view.gone, turn.one_more, elder, turn.size)
    size = hand_size(size, checks.one_of(one_more, (False, True), "one_more"))
    if not isinstance(elder, Cheater | Balanced) and elder != "random":
        raise SetupError("elder", given=checks.quoted(elder))
    offered = ascending(read_cards(offer, "offer"))
    if not 0 < len(offered) < size:
        raise ImpossibleCardsError("empty-share", "H4")
    held, lost = ascending(read_cards(known, "known")), read_cards(gone, "gone")

    if odds := odds_if_offered(offered, held, lost, one_more, elder, size):
        return odds
    raise ImpossibleCardsError("never-offered", offer=offered)


def odds_if_offered(
    offered: Cards,
    held: Cards,
    gone: Cards,
    one_more: bool,
    elder: Literal["random"] | Cheater | Balanced,
    size: int,
) -> DoubtOdds | None:
    """`doubt_odds` for ascending cards, or `None` if this elder would never make the offer."""
    weights = {}
    for kept, deals in hidden_shares(offered, held, gone, size):
        hand = ascending(kept + offered)
        if isinstance(elder, Balanced):
            chance = elder.chance_to_keep(kept, hand, held, one_more)
        else:
            chance = chance_to_keep(kept, hand, one_more, elder)
        if chance:
            weights[kept] = deals * chance
    if not weights:
        return None

    total = sum(weights.values())
    kept_sum = distribution((sum(kept), weight) for kept, weight in weights.items())
    guilty = (p for kept, p in kept_sum.items() if is_guilty(kept, sum(offered), one_more))
    chances = {kept: weight / total for kept, weight in weights.items()}
    return DoubtOdds(sum(guilty, Fraction()), kept_sum, offered, one_more, chances)


@lru_cache(maxsize=4)  # one answer weighs the same shares for several elders
def hidden_shares(
    offer: Cards, known: Cards, gone: Cards, size: int
) -> tuple[tuple[Cards, int], ...]:
    """Each share that could lie behind an offer, with the number of ways to deal its hand."""
    _, pool, _ = _pool(size, known, gone)
    deduced, new = without(known, offer), without(offer, known)
    unknown = size - len(offer) - len(deduced)
    if unknown < 0:
        raise ImpossibleCardsError("impossible-offer", "H4", offer=offer, known=known, size=size)
    shares = []
    for drawn, _ in draws(remaining(known + gone + new), unknown):
        deals = prod(comb(pool[card], copies) for card, copies in Counter(new + drawn).items())
        shares.append((ascending(deduced + drawn), deals))
    return tuple(shares)


def hand_size(size: int | None, one_more: bool) -> int:
    full = HAND_SIZE + one_more
    if size is None:
        return full
    size = checks.number_in(size, SIZES[1:], "cards")
    # A hand is short only once the deck is empty, and then One More can't be called.
    if size > full or (one_more and size < full):
        raise ImpossibleCardsError("hand-size", "H9", size=size, full=HAND_SIZE + 1)
    return size


def chance_to_keep(
    kept: Cards, hand: Cards, one_more: bool, elder: Literal["random"] | Cheater
) -> Fraction:
    every = physical_shares(hand)
    if not isinstance(elder, Cheater):
        return Fraction(every.count(kept), len(every))
    guilty, safest, safe_sum = _cheaters_options(hand, one_more)
    if is_guilty(sum(kept), sum(hand) - sum(kept), one_more):
        return elder.rate * every.count(kept) / guilty
    if sum(kept) < safe_sum:
        return Fraction()
    return (1 - elder.rate if guilty else Fraction(1)) * every.count(kept) / safest


@cache
def _cheaters_options(hand: Cards, one_more: bool) -> tuple[int, int, int]:
    """How many splits are guilty, how many innocent ones keep the most, and what those keep."""
    total = sum(hand)
    sums = [sum(kept) for kept in physical_shares(hand)]
    innocent = [kept for kept in sums if not is_guilty(kept, total - kept, one_more)]
    return len(sums) - len(innocent), innocent.count(max(innocent)), max(innocent)
