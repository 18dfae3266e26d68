"""The chances of each card in hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core import checks
from hanbun.core.counting import replaced
from hanbun.errors import SetupError
from hanbun.kemono.cards import BUNS, NUMBERS, Value, read_value, worth
from hanbun.kemono.odds import EAGERNESS, HABITS, BidOdds, fate_odds, rival_model
from hanbun.kemono.rules import PLAYERS, TIES, Fate
from hanbun.kemono.table import Action
from hanbun.kemono.ui.card_tool import CardTool
from hanbun.kemono.ui.felt import bun
from hanbun.kemono.view import View
from hanbun.widgets.panels.tool import Entered, Reading
from hanbun.widgets.parts.charts import Series, bars
from hanbun.widgets.parts.controls import choice, data_table, fold_out, numbers, slider
from hanbun.widgets.parts.names import ANIMALS
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Phrase, Words, decimal, percent

FULL_HAND = tuple(map(str, BUNS))
PERCENTS = range(0, 101, 5)
# Cards whose chances to win differ by less are as good as each other.
TOSS_UP = Fraction(1, 20)
STATUSES = ("waiting", "bid", "out")
LOOKS = {Fate.WINS: "main", Fate.VOID: "third", Fate.BEATEN: "other", Fate.TOO_LOW: "faint"}

Odds = Mapping[Value, Mapping[Fate, Fraction]]


@dataclass(frozen=True)
class Rival:
    hand: tuple[str, ...] = FULL_HAND
    status: str = "waiting"


@dataclass(frozen=True)
class Auction(Entered):
    hand: tuple[str, ...] = FULL_HAND
    rivals: tuple[Rival, ...] = (Rival(status="bid"), Rival(status="bid"))
    minimum: int = 3
    lot: int = 6
    habit: str = "sensible"
    eagerness: int = int(100 * EAGERNESS)
    ties: str = "next"


def _hand(given: object, name: str) -> tuple[str, ...]:
    return tuple(map(str, sorted(map(read_value, checks.items_of(given, name)))))


def verdict(odds: Odds, lot: int) -> Phrase:
    """What to bid for this lot alone. Of equal cards, the lowest."""
    card, *others = sorted(odds, key=lambda card: (-odds[card][Fate.WINS], card))
    chance = odds[card][Fate.WINS]
    close = [c for c in others if 0 < odds[c][Fate.WINS] > chance - TOSS_UP]
    if not chance or not lot:
        key = "worthless" if chance else "hopeless"
    elif close and odds[close[0]][Fate.WINS] == chance:
        key = "cheapest"
    else:
        key = "toss-up" if close else "answer"
    facts = {"card": card, "chance": chance, "points": lot, "other": tuple(close[:1])}
    return Phrase(f"kemono.odds.bids.{key}", **facts)


def fates_chart(words: Words, odds: Odds) -> Html:
    series = [
        Series(words(f"kemono.fate.{fate.value}"), {card: odds[card][fate] for card in odds}, look)
        for fate, look in LOOKS.items()
    ]
    return bars(words, words("kemono.odds.bids.axis"), series)


def fates_table(words: Words, odds: Odds, lot: int) -> Html:
    fates = (Fate.WINS, Fate.VOID, Fate.BEATEN)
    head = [
        words("kemono.odds.bids.axis"),
        *(words(f"kemono.fate.{fate.value}") for fate in fates),
        words("kemono.odds.bids.expected"),
    ]
    rows = (
        [str(card), *(percent(chances[f]) for f in fates), decimal(chances[Fate.WINS] * lot)]
        for card, chances in sorted(odds.items())
        if not chances[Fate.TOO_LOW]
    )
    low = tuple(card for card in sorted(odds) if odds[card][Fate.TOO_LOW])
    note = tag("p.small", words("kemono.odds.bids.too-low", cards=low)) if low else None
    return tag(
        "div", data_table(head, rows) if len(low) < len(odds) else None, note, data_key="fates"
    )


class BidTool(CardTool[Auction]):
    name = "bids"

    def start(self) -> Auction:
        return Auction(ties=str(site_settings().switches.get("ties", Auction.ties)))

    def entered(
        self,
        hand: object = FULL_HAND,
        rivals: object = (FULL_HAND, FULL_HAND),
        minimum: object = 0,
        ties: object = None,
        lot: object = Auction.lot,
        statuses: object = None,
        habit: object = "any",
        cards: object = None,
    ) -> Auction:
        """As in `bid_odds`, each rival has bid any one of their cards, unless told otherwise."""
        self.use(cards)
        hands = [_hand(rival, "rival") for rival in checks.items_of(rivals, "rivals")]
        checks.number_in(len(hands), range(1, PLAYERS[-1]), "rivals", "K1")
        usual = ["bid" if held else "out" for held in hands]
        acts = checks.items_of(usual if statuses is None else statuses, "statuses")
        if len(acts) != len(hands):
            raise SetupError("a-status-each", rivals=len(hands))
        checked = (checks.one_of(act, STATUSES, "statuses") for act in acts)
        return Auction(
            hand=_hand(hand, "hand"),
            rivals=tuple(map(Rival, hands, checked)),
            minimum=checks.number_in(minimum, NUMBERS, "minimum"),
            lot=checks.number_in(lot, NUMBERS, "lot-worth"),
            habit=checks.one_of(habit, HABITS, "habit"),
            ties=self.start().ties if ties is None else checks.one_of(ties, TIES, "ties", "K9"),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        table, round_ = view.table, view.table.round
        if view.over or not round_.red:
            raise SetupError("no-auction")
        others = [(view.seat + step) % view.players for step in range(1, view.players)]
        statuses = {None: "waiting", Action.BID: "bid"}
        return {
            "hand": table.hands[view.seat],
            "rivals": [table.hands[seat] for seat in others],
            "minimum": round_.minimum,
            "ties": table.rules.ties,
            "lot": worth(round_.lot),
            "statuses": [statuses.get(round_.actions[seat], "out") for seat in others],
            "habit": Auction.habit,
            "cards": view.cards,
        }

    def read(self, state: Auction) -> Reading:
        hands = [state.hand, *(rival.hand for rival in state.rivals)]
        self.cards.check_hands([[read_value(card) for card in hand] for hand in hands])
        habit = checks.one_of(state.habit, HABITS, "habit")
        chances = {"waiting": Fraction(state.eagerness, 100), "bid": Fraction(1), "out": Fraction()}
        models = [
            rival_model([*map(read_value, r.hand)], state.minimum, habit, chances[r.status])
            for r in state.rivals
        ]
        ties = checks.one_of(state.ties, TIES, "ties")
        odds = fate_odds(state.hand, models, state.minimum, ties)
        if not odds:
            return Reading(self.say("need"))
        table = fold_out("every-card", self.say("every"), fates_table(self.words, odds, state.lot))
        return Reading(
            self.words.say(verdict(odds, state.lot)),
            BidOdds({str(card): fates[Fate.WINS] for card, fates in odds.items()}),
            (fates_chart(self.words, odds), table),
        )

    def inputs(self, state: Auction) -> Child:
        say, cards = self.say, self.cards
        given = self.preset or Auction(minimum=0, lot=0)
        minimums = range(max(given.minimum, *(red.minimum for red in cards.reds)) + 1)
        lots = range(max(given.lot, cards.richest_lot) + 1)
        habits = {habit: say(f"habit-{habit}") for habit in HABITS}
        ties = {tie: self.words(f"kemono.switch.ties.{tie}") for tie in TIES}

        def seat(count: int) -> Auction:
            return replace(state, rivals=(*state.rivals, *[Rival()] * count)[:count])

        def change(field: str) -> partial[Auction]:
            return partial(lambda value: replace(state, **{field: value}))

        waiting = any(rival.status == "waiting" for rival in state.rivals)
        eager = say("eagerness", percent=state.eagerness)
        return (
            slider(
                "minimum",
                say("minimum", minimum=state.minimum),
                minimums,
                state.minimum,
                change("minimum"),
            ),
            slider("lot", say("lot", points=state.lot), lots, state.lot, change("lot")),
            choice(
                "rivals", say("rivals"), numbers(range(1, PLAYERS[-1])), len(state.rivals), seat
            ),
            self._hands(state),
            fold_out(
                "model",
                say("model"),
                choice("habit", say("habit"), habits, state.habit, change("habit")),
                slider("eager", eager, PERCENTS, state.eagerness, change("eagerness"))
                if waiting
                else None,
                choice(
                    "ties", self.words("kemono.switch.ties.label"), ties, state.ties, change("ties")
                ),
            ),
        )

    def _hands(self, state: Auction) -> Html:
        ordered = partial(_hand, name="hand")

        def rival_tray(index: int, rival: Rival) -> Tray[str]:
            def change(changed: Rival) -> Auction:
                return replace(state, rivals=replaced(state.rivals, index, changed))

            name = ANIMALS[index + 1]
            who = Phrase(f"name.{name}")
            statuses = {key: self.say(f"status-{key}") for key in STATUSES}
            status = choice(
                f"{name}:status",
                self.say("status", who=who),
                statuses,
                rival.status,
                lambda status: change(replace(rival, status=status)),
            )
            label = self.say("rival-hand", who=who)
            return Tray(
                name, label, rival.hand, lambda h: change(Rival(ordered(h), rival.status)), status
            )

        label = self.words("kemono.felt.hand")
        every = [Tray("hand", label, state.hand, lambda hand: replace(state, hand=ordered(hand)))]
        every += [rival_tray(index, rival) for index, rival in enumerate(state.rivals)]
        keys = [str(value) for value in sorted({*BUNS, *(b.value for b in self.cards.blues)})]
        return trays(self.words, every, state.tray, lambda t: replace(state, tray=t), keys, bun)
