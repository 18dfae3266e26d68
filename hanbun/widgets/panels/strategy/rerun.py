"""The reader's own simulation."""

from dataclasses import dataclass, replace
from functools import partial

from hanbun.core.counting import replaced
from hanbun.core.position import AnyGame
from hanbun.core.spec import AnySpec
from hanbun.simulation import Match, Result
from hanbun.widgets.panels.strategy.fairness import seats_chart
from hanbun.widgets.panels.strategy.running import Trials, controls
from hanbun.widgets.parts import charts, own_cards
from hanbun.widgets.parts.controls import choice, menu, numbers
from hanbun.widgets.parts.seating import (
    able,
    players_choice,
    style_names,
    styles_explained,
    styles_like,
    switches_fold,
    unsolved_bots,
)
from hanbun.widgets.parts.switches import Settings, defaults, rules_of
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel

LENGTHS = (30, 100, 300, 1000)
BOTS = ("expert", "greedy", "honest", "suspicious", "random")


@dataclass(frozen=True)
class Plan:
    settings: Settings
    players: int = 3
    bots: tuple[str, ...] = BOTS
    games: int = LENGTHS[0]


@dataclass(frozen=True)
class Played:
    plan: Plan
    result: Result


@dataclass(frozen=True)
class Run:
    plan: Plan
    # The card file as it was at the start, so that editing it can't spoil a run.
    cards: str = ""
    result: Result | None = None
    running: bool = False
    # On show from a change of plan until the next run has a result.
    earlier: Played | None = None

    @property
    def done(self) -> int:
        return self.result.games if self.result else 0

    @property
    def played(self) -> Played | None:
        return Played(self.plan, self.result) if self.result and self.done else self.earlier

    def planned(self, plan: Plan) -> "Run":
        return self if plan == self.plan else Run(plan, earlier=self.played)


class RerunPanel(Panel[Run]):
    follows_players = True

    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-strategy-rerun", language, own_cards.watched(spec))
        self.spec, self.trials = spec, Trials[AnyGame]()

    def start(self) -> Run:
        return Run(Plan(defaults(self.spec), bots=styles_like(self.spec, BOTS)))

    def _bots(self, plan: Plan) -> tuple[str, ...]:
        rules = rules_of(self.spec, plan.settings)
        return tuple(able(self.spec, plan.players, rules, bot) for bot in plan.bots[: plan.players])

    def _match(self, state: Run) -> Match:
        plan, spec = state.plan, self.spec
        rules, cards = rules_of(spec, plan.settings), own_cards.parsed(spec, state.cards)
        return Match(spec.name, self._bots(plan), rules=rules, cards=cards)

    def pending(self, state: Run) -> int | None:
        return 0 if state.running else None

    def advance(self, state: Run) -> Run:
        match = self._match(state)
        result, numbers = state.result or match.nothing(), range(state.done, state.plan.games)
        for number, positions in self.trials.finished(match, numbers, match.positions):
            result += match.result(number, positions[-1])
        return replace(state, result=result, running=result.games < state.plan.games)

    def draw(self, state: Run) -> Html:
        words, plan = self.words, state.plan
        if not state.done and not state.running:
            state = replace(state, cards=own_cards.text(self.spec, self.stored))
        cards = own_cards.parsed(self.spec, state.cards)

        def run(on: bool) -> Run:
            self._match(state)  # refuses a round limit that these cards can't reach
            return replace(state, running=on)

        return join(
            tag(
                "div.stage",
                tag("div", self._fields(state)),
                tag(
                    "div",
                    controls(words, state.done, plan.games, state.running, run),
                    self._results(state),
                ),
                data_key="stage",
            ),
            own_cards.stand_in_notice(self.spec, words, cards),
        )

    def _fields(self, state: Run) -> Child:
        words, spec, plan = self.words, self.spec, state.plan
        rules, names = rules_of(spec, plan.settings), style_names(spec, words)
        styles = {style: names[style] for style in spec.styles_for(plan.players, rules)}

        def planned(field: str, value: object) -> Run:
            return state.planned(replace(plan, **{field: value}))  # type: ignore[arg-type]

        def bot_menu(number: int) -> Html:
            def choose(style: str) -> Run:
                return planned("bots", replaced(plan.bots, number, style))

            label = words("study.bot", number=number + 1)
            return menu(f"bot:{number}", label, styles, self._bots(plan)[number], choose)

        lengths = numbers(LENGTHS)
        return (
            players_choice(spec, words, plan.players, partial(planned, "players")),
            map(bot_menu, range(plan.players)),
            unsolved_bots(spec, words, plan.players, rules),
            styles_explained(spec, words),
            switches_fold(spec, words, plan.settings, partial(planned, "settings")),
            choice("games", words("study.games"), lengths, plan.games, partial(planned, "games")),
        )

    def _results(self, state: Run) -> Child:
        if not state.played:
            return None
        words, plan, result = self.words, state.played.plan, state.played.result
        earlier = words("study.earlier", games=result.games, players=plan.players)
        entrants = enumerate(zip(plan.bots[: plan.players], result.bots, strict=True), 1)
        bots = {f"{n} {words(f'style.{style}')}": tally for n, (style, tally) in entrants}
        name, best = max(bots.items(), key=lambda entrant: entrant[1].share)
        low, high = best.interval
        return (
            None if state.done else tag("p.hint", earlier),
            tag("p.answer", words("study.leader", bot=name, share=best.share, low=low, high=high)),
            charts.shares(words, words("study.bots"), bots),
            tag("div", seats_chart(words, result), data_key="seats"),
        )
