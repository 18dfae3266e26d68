"""The advice on an auction that a reader sets out, and what may become of each card in hand."""

from collections.abc import Mapping
from fractions import Fraction

from hanbun.core import checks
from hanbun.errors import HanbunError, SetupError
from hanbun.kemono.ai.advice import AuctionAdvice
from hanbun.kemono.cards import BUNS, NUMBERS, Blue, Value, read_value
from hanbun.kemono.faces import face_of
from hanbun.kemono.moves import Bid
from hanbun.kemono.odds import HABITS, fate_odds, rival_model
from hanbun.kemono.rules import PLAYERS, TIES, Fate, Rules, meets
from hanbun.kemono.situations import one_each
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Action, Table
from hanbun.kemono.ui.auction import (
    FULL_HAND,
    STATUSES,
    Auction,
    Rival,
    clockwise,
    coins_given,
    hand_given,
    lot_of,
    position,
    setter,
    usual_rules,
)
from hanbun.kemono.ui.auction_form import AuctionForm
from hanbun.kemono.ui.card_tool import CardTool
from hanbun.kemono.view import View
from hanbun.widgets.panels.tool import Reading
from hanbun.widgets.parts.advice import AdviceCard, every_move, listed
from hanbun.widgets.parts.charts import Series, bars
from hanbun.widgets.parts.controls import choice, data_table, fold_out, slider
from hanbun.widgets.parts.names import animal, named
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.panel import worded
from hanbun.wording import Words, decimal, percent

PERCENTS = range(0, 101, 5)
LOOKS = {Fate.WINS: "main", Fate.VOID: "third", Fate.BEATEN: "other", Fate.TOO_LOW: "faint"}

Odds = Mapping[Value, Mapping[Fate, Fraction]]


def _advised_fates(words: Words, view: View, advice: AuctionAdvice) -> Child:
    """What becomes of each bid, by the advice's own model."""
    chances: dict[Fate, dict[Value, float]] = {fate: {} for fate in LOOKS}
    for move, own in advice.prospects.items():
        if isinstance(move, Bid):
            rest = Fate.BEATEN if meets(move.value, view.table.round.minimum) else Fate.TOO_LOW
            chances[Fate.WINS][move.value], chances[Fate.VOID][move.value] = own.takes, own.void
            chances[rest][move.value] = max(round(1 - own.takes - own.void, 9), 0)
    series = [Series(words(f"kemono.fate.{f.value}"), chances[f], LOOKS[f]) for f in LOOKS]
    axis = words("kemono.odds.bids.axis")
    return bars(words, axis, series, exact=False) if chances[Fate.WINS] else None


def _fates_table(words: Words, odds: Odds, lot: int) -> Html:
    fates = (Fate.WINS, Fate.VOID, Fate.BEATEN)
    head = [
        words("kemono.odds.bids.axis"),
        *(words(f"kemono.fate.{fate.value}") for fate in fates),
        words("kemono.odds.bids.expected"),
    ]

    def exact(chance: Fraction) -> Child:
        return percent(chance), " ", tag("small", str(chance) if 0 < chance < 1 else "")

    rows = (
        [str(card), *(exact(chances[f]) for f in fates), decimal(chances[Fate.WINS] * lot)]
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

    def __init__(self, language: str) -> None:
        super().__init__(language)
        assert SPEC.adviser
        self._adviser, self._card, self._opening = SPEC.adviser, AdviceCard(SPEC.adviser), True
        # The last one stays on show while the next is worked out, so that the page doesn't jump.
        self._chart: Child = None
        # From a view that the tool was opened on.
        self._given_rules: Rules | None = None
        self._for_sale: tuple[Blue, ...] = ()

    def start(self) -> Auction:
        return Auction(lot=0, ties=usual_rules().ties)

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
        round: object = 1,
        purses: object = None,
        market: object = (),
    ) -> Auction:
        """As in `bid_odds`, each rival has bid any one of their cards, unless told otherwise."""
        box = self.use(cards)
        hands = [hand_given(rival, "rival") for rival in checks.items_of(rivals, "rivals")]
        checks.number_in(len(hands), range(1, PLAYERS[-1]), "rivals", "K1")
        usual = ["bid" if held else "out" for held in hands]
        acts = checks.items_of(usual if statuses is None else statuses, "statuses")
        if len(acts) != len(hands):
            raise SetupError("a-status-each", rivals=len(hands))
        checked = (checks.one_of(act, STATUSES, "statuses") for act in acts)
        held = one_each(purses, len(hands) + 1, (), "purses")
        purse, *theirs = (coins_given(coins, "purses") for coins in held)
        coins = coins_given(lot, "lot") if isinstance(lot, list | tuple) else None
        for_sale = {card.name: face_of(card) for card in (*box.blues, *self._for_sale)}
        names = checks.items_of(market, "market")
        return Auction(
            hand=hand_given(hand, "hand"),
            rivals=tuple(map(Rival, hands, checked, theirs)),
            minimum=checks.number_in(minimum, NUMBERS, "minimum"),
            lot=checks.number_in(lot, NUMBERS, "lot-worth") if coins is None else sum(coins),
            coins=coins or (),
            round=checks.number_in(round, range(1, len(box.reds)), "round", "K12"),
            purse=purse,
            market=tuple(for_sale[checks.one_of(name, for_sale, "market")] for name in names),
            habit=checks.one_of(habit, HABITS, "habit"),
            ties=self.start().ties if ties is None else checks.one_of(ties, TIES, "ties", "K9"),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        table, round_ = view.table, view.table.round
        if view.over or not round_.red:
            raise SetupError("no-auction")
        seats = [(view.seat + step) % view.players for step in range(view.players)]
        statuses = {None: "waiting", Action.BID: "bid"}
        self._given_rules, self._for_sale = table.rules, table.market
        return {
            "hand": table.hands[view.seat],
            "rivals": [table.hands[seat] for seat in seats[1:]],
            "minimum": round_.minimum,
            "ties": table.rules.ties,
            "lot": [face.points for face in round_.lot],
            "statuses": [statuses.get(round_.actions[seat], "out") for seat in seats[1:]],
            "habit": Auction.habit,
            "cards": view.cards,
            "round": round_.number + 1,
            "purses": [[face.points for face in table.purses[seat]] for seat in seats],
            "market": [card.name for card in table.market],
        }

    @property
    def _rules(self) -> Rules:
        return self._given_rules or usual_rules()

    def _view_of(self, state: Auction) -> View | str:
        """The position to advise on, or else a sentence that says why there is none."""
        if (given := self.given_view(state)) and given.legal_moves():
            return given
        if not lot_of(state, self.cards):
            return self.say("need")
        try:
            return position(state.closed(), self.cards, self._rules)
        except HanbunError as error:  # such as a hand that is only half entered
            return worded(self.words, error)

    def pending(self, state: Auction) -> int | None:
        waiting = isinstance(self._view_of(state), View) and not self._reading(state).value
        return 0 if waiting else None

    def advance(self, state: Auction) -> Auction:
        if isinstance(view := self._view_of(state), View):
            self._card.advance(view)
            self._last = None
        return state

    def value(self, state: Auction) -> object:
        view = self._view_of(state)
        return self._card.on(view) if isinstance(view, View) else None

    def read(self, state: Auction) -> Reading:
        hands = [state.hand, *(rival.hand for rival in state.rivals)]
        self.cards.check_hands([[read_value(card) for card in hand] for hand in hands])
        view, opening, self._opening = self._view_of(state), self._opening, False
        if isinstance(view, str):
            return Reading(view, chart=self._exact(state))
        # A page opens with its answer. After a tap, the next tap mustn't have to wait for one.
        if not opening and not self._card.knows(view):
            return Reading(self.words("advice.coming"), chart=(self._chart, self._exact(state)))
        advice, words = self._card.on(view), self._naming(state, view)
        assert isinstance(advice, AuctionAdvice)

        def reasons() -> Child:
            details = self._adviser.explain(view, advice)
            return listed(words, details), every_move(self._adviser, words, view, advice)

        note = tag("p.small", self.say("other-cards")) if view.cards != self.cards else None
        self._chart = note, _advised_fates(words, view, advice)
        output = self._chart, self._exact(state)
        return Reading(words.say(advice.sentences), advice, output, reasons)

    def _naming(self, state: Auction, view: View) -> Words:
        """Words that call each seat what its tray does."""
        names = [animal(0), *(animal(number + 1) for number in clockwise(state))]
        by_seat = (names[(seat - view.seat) % view.players] for seat in range(view.players))
        return named(self.words, (), by_seat)

    def _exact(self, state: Auction) -> Html:
        """The odds if rivals bid blindly, in a way that the reader sets."""
        say, habit = self.say, checks.one_of(state.habit, HABITS, "habit")
        chances = {"waiting": Fraction(state.eagerness, 100), "bid": Fraction(1), "out": Fraction()}
        models = [
            rival_model([*map(read_value, r.hand)], state.minimum, habit, chances[r.status])
            for r in state.rivals
        ]
        odds = fate_odds(state.hand, models, state.minimum, checks.one_of(state.ties, TIES, "ties"))
        habits = {habit: say(f"habit-{habit}") for habit in HABITS}
        eager = say("eagerness", percent=state.eagerness)
        return fold_out(
            "model",
            say("model"),
            tag("p.small", say("exact")),
            choice("habit", say("habit"), habits, state.habit, setter(state, "habit")),
            slider("eager", eager, PERCENTS, state.eagerness, setter(state, "eagerness"))
            if any(rival.status == "waiting" for rival in state.rivals)
            else None,
            _fates_table(self.words, odds, state.lot),
        )

    def inputs(self, state: Auction) -> Child:
        cards, view = self.cards, self._view_of(state)
        form = AuctionForm(
            self.words,
            cards,
            most=max(
                (self.preset or state).minimum,
                BUNS[-1].number,
                *(red.minimum for red in cards.reds),
            ),
            rounds=Table.new(len(state.rivals) + 1, cards, self._rules).rounds,
            blues=cards.blues if cards.entered else self._for_sale,
        )
        return form.fields(
            state, state.round if isinstance(view, str) else view.table.round.number + 1
        )
