"""A game's rules of thumb, what each costs, and how they fare together."""

from dataclasses import dataclass

from hanbun.core.spec import AnySpec
from hanbun.simulation import Tally
from hanbun.studies.thumb import ADVISED_GAMES, PLAYERS, Cost, ThumbStudy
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
        head = [words(f"thumb.column.{name}") for name in ("rivals", "wins", "interval", "games")]
        facts = {"players": PLAYERS, "rival": closest}
        shares = {rival: tally.share for rival, tally in tallies.items()}
        wins = {"wins": shares.pop(self.study.closest), "least": min(shares.values())}
        return join(
            tag("ol.thumb", (self._rule(name, rule, costs[name]) for name, rule in rules.items())),
            tag("p.answer", words("thumb.wins", fair=1 / PLAYERS, **wins, **facts)),
            tag("p.small", words("thumb.own-cards")) if cards else None,
            fold_out(
                "measured",
                words("thumb.measured"),
                data_table(head, (self._line(*named) for named in tallies.items()), "wrapping"),
                tag("p.small", words("thumb.method", games=ADVISED_GAMES, **facts)),
            ),
            own_cards.stand_in_notice(spec, words, cards),
        )

    def _rule(self, name: str, rule: Phrase, cost: Cost) -> Html:
        words = self.words
        figures = {"points": f"{cost.points:.2f}", "margin": f"{cost.margin:.2f}"}
        return tag(
            "li",
            tag("b", words(f"{self.spec.name}.thumb.title.{name}")),
            tag("p", words.say(rule)),
            tag("p.small", words("thumb.cost", uses=cost.uses / ADVISED_GAMES, **figures)),
        )

    def _line(self, rival: str, tally: Tally) -> list[Child]:
        words, (low, high) = self.words, tally.interval
        wins = words.format_field(tally.share, "%")
        return [
            words(f"style.{rival}"),
            wins,
            words("thumb.range", low=low, high=high),
            tally.games,
        ]
