"""A game's rules of thumb, what each costs, and how they fare together."""

from collections.abc import Mapping
from dataclasses import dataclass

from hanbun.core.spec import AnySpec
from hanbun.simulation import Tally
from hanbun.studies.thumb import ADVISED_GAMES, MIXED, PLAYERS, Cost, ThumbStudy
from hanbun.widgets.panels.strategy.finding import changed_switches, switches_note
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import data_table, fold_out
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.wording import Phrase


@dataclass(frozen=True)
class Shown:
    pass


class ThumbPanel(Panel[Shown]):
    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-thumb", language, own_cards.watched(spec))
        self.spec, self.study = spec, ThumbStudy(spec.name)

    def start(self) -> Shown:
        return Shown()

    def draw(self, state: Shown) -> Html:
        spec, words, costs = self.spec, self.words, self.study.stored_costs()
        assert spec.training
        cards = own_cards.parsed(spec, own_cards.text(spec, self.stored))
        rules = spec.training.rules_of_thumb(spec.deal(PLAYERS, 0, None, cards).view(0))
        tallies, closest = self.study.stored_tallies(), Phrase(f"style.{self.study.closest}")
        facts = {"players": PLAYERS, "rival": closest}
        wins = {"ordinary": tallies[MIXED].share, "wins": tallies[self.study.closest].share}
        items = (
            tag("li", tag("b", self._title(name)), tag("p", words.say(rule)))
            for name, rule in rules.items()
        )
        ignored = switches_note(spec, words, "ignored", changed_switches(spec))
        return join(
            tag("p.hint", ignored) if ignored else None,
            tag("ol.thumb", items),
            tag(
                "p",
                words("thumb.wins", fair=1 / PLAYERS, **wins, **facts),
                words("sentence-gap"),
                words(f"{spec.name}.thumb.caveat"),
            ),
            tag("p.small", words("thumb.own-cards")) if cards else None,
            fold_out(
                "measured",
                words("thumb.measured"),
                self._wins(tallies),
                self._costs({name: costs[name] for name in rules}),
                tag("p.small", words("thumb.method", games=ADVISED_GAMES, players=PLAYERS)),
            ),
            own_cards.stand_in_notice(spec, words, cards),
        )

    def _title(self, rule: str) -> str:
        return self.words(f"{self.spec.name}.thumb.title.{rule}")

    def _head(self, *columns: str) -> list[str]:
        return [self.words(f"thumb.column.{column}") for column in columns]

    def _wins(self, tallies: Mapping[str, Tally]) -> Html:
        words = self.words
        lines: list[list[Child]] = [
            [
                words(f"style.{rival}"),
                words.format_field(tally.share, "%"),
                words("thumb.range", low=tally.interval[0], high=tally.interval[1]),
                tally.games,
            ]
            for rival, tally in tallies.items()
        ]
        return data_table(self._head("rivals", "wins", "interval", "games"), lines, "wrapping")

    def _costs(self, costs: Mapping[str, Cost]) -> Html:
        lines = (
            [
                self._title(rule),
                self.words.say(cost.uses / ADVISED_GAMES),
                self._cost(cost),
            ]
            for rule, cost in costs.items()
        )
        return data_table(self._head("rule", "uses", "cost"), lines, "wrapping")

    def _cost(self, cost: Cost) -> str:
        unit, scale, places = ("wins", 100, 1) if cost.in_wins else ("points", 1, 2)
        mean, margin = (f"{scale * number:.{places}f}" for number in (cost.mean, cost.margin))
        return self.words(f"thumb.cost.{unit}", mean=mean, margin=margin)
