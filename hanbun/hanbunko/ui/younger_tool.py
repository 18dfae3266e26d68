"""The younger's choice: what a doubt would find."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from hanbun.core.counting import mean
from hanbun.errors import HanbunError
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.odds import Balanced, Cheater, DoubtOdds, check_hand, doubt_odds
from hanbun.hanbunko.rules import HAND_SIZE, PLAYERS, is_guilty
from hanbun.hanbunko.ui.inputs import card_trays, one_more_choice
from hanbun.widgets.panels.tool import Asked, Reading, Tool
from hanbun.widgets.parts.charts import bars, parted
from hanbun.widgets.parts.controls import choice, numbers, slider
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Words

RATES = range(0, 101, 5)


@dataclass(frozen=True)
class Offer(Asked):
    offer: Cards = ()
    known: Cards = ()
    gone: Cards = ()
    one_more: bool = False
    elder: str = "random"
    rate: int = 50
    players: int = 3


def hidden_share_chart(words: Words, odds: DoubtOdds, offer: Cards, one_more: bool) -> Html:
    series = parted(
        odds.kept_sum,
        lambda kept: is_guilty(kept, sum(offer), one_more),
        words("hanbunko.guilty"),
        words("hanbunko.innocent"),
    )
    return bars(words, words("hanbunko.odds.doubt.axis"), series)


class DoubtTool(Tool[Offer]):
    game, name = "hanbunko", "doubt"

    def start(self) -> Offer:
        return Offer(offer=(3, 4), known=(3,))

    def question(self, state: Offer) -> str:
        return self.say("question", known=state.known, offer=state.offer)

    def read(self, state: Offer) -> Reading:
        if not state.offer:
            check_hand(HAND_SIZE + state.one_more, state.known, state.gone)
            return Reading(self.say("need", most=HAND_SIZE - 1 + state.one_more), Fraction(), None)
        allowed = bool(site_settings().switches.get("one_more", True))
        elders: dict[str, Literal["random"] | Cheater | Balanced] = {
            "random": "random",
            "cheater": Cheater(Fraction(state.rate, 100)),
            "balanced": Balanced(state.players, state.one_more or allowed),
        }
        elder = elders[state.elder]
        try:
            odds = doubt_odds(state.offer, state.known, state.gone, state.one_more, elder)
        except HanbunError as error:
            if error.phrase.key not in ("error.never-offered", "error.balanced-needs"):
                raise
            # The cards are possible, so this is an answer and not a refusal.
            return Reading(self.words.say(error.phrase), Fraction(), None)
        to_elder, to_you = odds.points_if_doubted()
        outcomes = self.say(
            "outcomes", elder=to_elder, you=to_you, kept=mean(odds.kept_sum), offer=sum(state.offer)
        )
        chart = hidden_share_chart(self.words, odds, state.offer, state.one_more)
        sentence = self.say(f"answer-{state.elder}", chance=odds.guilty, rate=state.rate)
        return Reading(sentence, odds.guilty, (chart, tag("p.small", outcomes)))

    def inputs(self, state: Offer) -> Child:
        kinds = {kind: self.say(kind) for kind in ("random", "cheater", "balanced")}
        label = self.say("rate", rate=state.rate)
        rate = slider("rate", label, RATES, state.rate, lambda rate: replace(state, rate=rate))
        players = choice(
            "players",
            self.words("ui.players"),
            numbers(PLAYERS),
            state.players,
            lambda n: replace(state, players=n),
        )
        return (
            choice(
                "elder",
                self.say("elder"),
                kinds,
                state.elder,
                lambda kind: replace(state, elder=kind),
            ),
            {"cheater": rate, "balanced": players}.get(state.elder),
            card_trays(self.words, state, "offer", "known", "gone"),
            one_more_choice(self.words, state),
        )
