"""The younger's choice: whether to doubt, and what a doubt would find."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core import checks
from hanbun.core.counting import distribution, without
from hanbun.core.position import check_turn
from hanbun.errors import SetupError
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.balanced import in_tables, is_solved
from hanbun.hanbunko.ai.hidden import Shares, likely_shares
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.odds import (
    Balanced,
    Cheater,
    DoubtOdds,
    Elder,
    check_hand,
    hand_size,
    odds_if_offered,
)
from hanbun.hanbunko.rules import Rules, check_share_size
from hanbun.hanbunko.situations import situation
from hanbun.hanbunko.table import Turn
from hanbun.hanbunko.teaching import reasons
from hanbun.hanbunko.ui.inputs import (
    Ruled,
    card_trays,
    cards_given,
    next_tray,
    one_more_choice,
    players_given,
    players_row,
    rules_or_sites,
    settings_for,
    with_offer,
)
from hanbun.hanbunko.view import View
from hanbun.widgets.panels.tool import Reading, Tool
from hanbun.widgets.parts.advice import listed, unsolved_note
from hanbun.widgets.parts.charts import bars, lines, parted
from hanbun.widgets.parts.controls import choice, slider
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

ELDERS = ("unknown", "random", "cheater", "balanced")
RATES = range(0, 101, 5)


@dataclass(frozen=True)
class Offer(Ruled):
    offer: Cards = ()
    known: Cards = ()
    gone: Cards = ()
    one_more: bool = False
    elder: str = "unknown"
    rate: int = 50
    players: int = 3
    # How many cards the last turn's hand lacks (H13).
    short: int = 0

    @property
    def turn(self) -> Turn:
        """As entered, for exact odds, which need no known card."""
        size = self.rules.hand_size + self.one_more - self.short
        return Turn(0, 0, 1, self.known, size=size, one_more=self.one_more, offer=self.offer)

    def view(self) -> View:
        """The second seat's, with level scores. A short hand has emptied the deck."""
        return situation(
            self.players,
            offer=self.offer,
            known=self.known,
            gone=self.gone,
            one_more=self.one_more,
            size=self.turn.size,
            deck=0 if self.short else None,
            rules=replace(self.rules, one_more=self.one_more or self.rules.one_more),
        )


def _by_sum(shares: Shares) -> Mapping[int, Fraction]:
    sums: defaultdict[int, float] = defaultdict(float)
    for kept, chance in shares.items():
        sums[sum(kept)] += chance
    return distribution((total, Fraction(chance)) for total, chance in sums.items())


def _chart(words: Words, view: View, odds: DoubtOdds | None) -> Html:
    """Bars, with their fractions, are for exact odds. An estimate is drawn as lines."""
    turn = view.table.turn
    series = parted(
        odds.kept_sum if odds else _by_sum(likely_shares(view)),
        lambda kept: view.rules.is_guilty(kept, sum(turn.offer), turn.one_more),
        words("hanbunko.guilty"),
        words("hanbunko.innocent"),
    )
    axis = words("hanbunko.odds.doubt.axis")
    if odds:
        return bars(words, axis, series)
    curves = [(s.name, {kept: float(p) for kept, p in s.chances.items()}) for s in series]
    return lines(words, axis, curves, "%")


def _exact(state: Offer, elder: str, rules: Rules) -> DoubtOdds | None:
    """The odds for an elder that the reader can name, if that elder would make the offer."""
    elders: dict[str, Elder] = {"random": "random", "cheater": Cheater(Fraction(state.rate, 100))}
    if in_tables(state.turn, rules) and is_solved(state.players, rules):
        elders["balanced"] = "balanced"
    if elder not in elders:
        return None
    return odds_if_offered(state.turn, state.gone, elders[elder], rules, state.players)


class DoubtTool(Tool[Offer, View]):
    game, name = "hanbunko", "doubt"

    def start(self) -> Offer:
        return Offer()

    def entered(
        self,
        offer: object = (),
        known: object = (),
        gone: object = (),
        one_more: object = False,
        elder: object = Offer.elder,
        size: int | None = None,
        players: object = 3,
        rules: object = None,
    ) -> Offer:
        rules = rules_or_sites(rules)
        called = checks.one_of(one_more, (False, True), "one_more")
        rate = 100 * elder.rate if isinstance(elder, Cheater) else Offer.rate
        if rate != int(rate):
            raise SetupError("whole-percent")
        if isinstance(elder, Balanced):
            players, rules = elder.players, replace(rules, one_more=elder.one_more)
            elder = "balanced"
        kind = "cheater" if isinstance(elder, Cheater) else checks.one_of(elder, ELDERS, "elder")
        return Offer(
            settings=settings_for(rules),
            offer=cards_given(offer, "offer", rules),
            known=cards_given(known, "known", rules),
            gone=cards_given(gone, "gone", rules),
            one_more=called,
            elder=kind,
            rate=int(rate),
            players=players_given(players),
            short=rules.hand_size + called - hand_size(size, called, rules),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        check_turn(view)
        turn = view.table.turn
        if not turn.offer:
            raise SetupError("no-offer-to-answer")
        cards = {"offer": turn.offer, "known": turn.known, "gone": view.gone}
        size = None if turn.size >= view.rules.hand_size else turn.size
        table = {"players": view.players, "rules": view.rules}
        return {**cards, **table, "one_more": turn.one_more, "size": size}

    def read(self, state: Offer) -> Reading:
        if not state.offer:
            check_hand(state.turn.size, state.known, state.gone, state.rules)
            return Reading(
                self.say("need" if state.known else "need-shown", most=state.turn.size - 1)
            )
        check_share_size(state.offer, state.turn.size)
        if len(state.known) > state.rules.hand_size:
            held = state.known + without(state.offer, state.known)
            check_hand(state.turn.size, held, state.gone, state.rules)
            return Reading(self.say("extra-unseen", most=state.rules.hand_size))
        given = self.given_view(state)
        view = given or state.view()
        if not is_solved(view.players, view.rules):
            return self._without_advice(state, view)
        advice, named = advise(view), by_animal(self.words, view)
        explain = reasons.explain if given else reasons.on_this_turn
        odds = _exact(state, state.elder, view.rules)
        notes = (tag("p", note) for note in self._notes(state, view, odds))
        return Reading(
            self.words.say(advice.why),
            advice,
            (
                tag("p.small", self.words("tool.as-given")) if given else None,
                list(notes),
                _chart(self.words, view, odds),
            ),
            lambda: listed(named, explain(view, advice)),
        )

    def _without_advice(self, state: Offer, view: View) -> Reading:
        """The exact odds lead: the named elder's, or else those of one who splits at random."""
        named = _exact(state, state.elder, view.rules)
        odds, elder = (
            named or _exact(state, "random", view.rules),
            state.elder if named else "random",
        )
        assert odds
        never = tag("p", self.say("unusual")) if state.elder == "cheater" and not named else None
        shown = never, unsolved_note(self.words), _chart(self.words, view, odds)
        return Reading(
            self.say(f"answer-{elder}", chance=odds.guilty, rate=state.rate), odds, shown
        )

    def _notes(self, state: Offer, view: View, odds: DoubtOdds | None) -> Iterator[str]:
        """Exact odds for a named elder stand beside the verdict, and never change it."""
        turn = view.table.turn
        if not state.known:
            yield self.say("taken-as-shown", card=turn.shown)
        if odds:
            yield self.say(f"answer-{state.elder}", chance=odds.guilty, rate=state.rate)
        elif state.elder != "unknown":
            unsolved = state.elder == "balanced" and not in_tables(state.turn, view.rules)
            yield self.say("unsolved" if unsolved else "unusual", most=view.rules.hand_size)
        elif reasons.is_unusual_offer(view):
            yield self.words("hanbunko.reason.unusual")

    def inputs(self, state: Offer) -> Child:
        kinds = {kind: self.say(kind) for kind in ELDERS}
        label = self.say("rate", rate=state.rate)
        rate = slider("rate", label, RATES, state.rate, lambda rate: replace(state, rate=rate))
        may_call = state.one_more or (state.rules.one_more and not state.short)
        return (
            card_trays(
                self.words,
                state,
                ("known", "offer", "gone"),
                next_tray(state),
                offer=partial(with_offer, state, state.rules),
            ),
            one_more_choice(self.words, state) if may_call else None,
            choice(
                "elder",
                self.say("elder"),
                kinds,
                state.elder,
                lambda kind: replace(state, elder=kind),
            ),
            rate if state.elder == "cheater" else None,
            players_row(self.words, state.players, lambda n: replace(state, players=n)),
            state.rules_note(self.words),
        )
