"""The panel. A game brings the fields that change its rules or cards, and its exact figures."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial

from hanbun.core import checks
from hanbun.core.spec import AnySpec
from hanbun.core.switches import write_switches
from hanbun.core.work import Work
from hanbun.errors import RecordError
from hanbun.simulation.comparison import Comparison
from hanbun.simulation.measures import Counts, measuring
from hanbun.widgets.panels.what_if import tables
from hanbun.widgets.panels.what_if.question import Question, Variant, as_python, packed, unpacked
from hanbun.widgets.parts import files, gate, own_cards
from hanbun.widgets.parts.controls import fold_out, live, menu, progress, row
from hanbun.widgets.parts.seating import players_choice, style_names
from hanbun.widgets.parts.switches import named, rules_of, settings_of, site_rules, switch_row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.slices import SlicedWork
from hanbun.wording import Phrase

FIRST_DEALS, MOST_DEALS = 100, 1600
# The table is drawn afresh after this many deals, so that it can be read while it fills in.
STEP = 10


@dataclass(frozen=True)
class Asking:
    bot: str
    # The number that is wanted. Those played aren't in the state, so a reload plays them again.
    deals: int
    players: int = 3
    # Only a link sets it. Otherwise it is the site's rules, with the reader's cards.
    usual: Variant | None = None
    variant: Variant | None = None
    stopped: bool = False


Change = Callable[[Variant], Asking]


class WhatIfPanel(Panel[Asking]):
    linked = opens_from_storage = True

    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-what-if", language, own_cards.watched(spec))
        self.spec = spec
        solutions = spec.adviser and spec.adviser.solutions
        # The expert is too slow, and a bot that needs a solution couldn't follow the rules.
        unable = {"expert", *(solutions.styles if solutions else ())}
        self._styles = {k: v for k, v in style_names(spec, self.words).items() if k not in unable}
        # These outlast a change, so that the usual game is counted and played only once.
        self._exact = lru_cache(maxsize=8)(self.exact)
        self._deals: Callable[[int, str, Variant], list[Counts]] = lru_cache(4)(lambda *_: [])
        self._work = lru_cache(maxsize=1)(lambda asked: SlicedWork(partial(self._play, asked)))
        self._compared = lru_cache(maxsize=1)(self._compare)

    @abstractmethod
    def fields(self, variant: Variant, change: Change) -> Child: ...

    @abstractmethod
    def exact(self, variant: Variant, players: int) -> Mapping[str, Fraction]:
        """By name. Each is worded as `GAME.what-if.NAME`, and the first leads the page."""

    def with_rules(self, variant: Variant, rules: object) -> Variant:
        return replace(variant, switches=tuple(write_switches(rules, self.spec.switches)))

    def switch_rows(self, names: Iterable[str], variant: Variant, change: Change) -> Child:
        spec, settings = self.spec, settings_of(self.spec, variant.rules(self.spec))

        def choose(chosen: tuple[str | int, ...]) -> Asking:
            return change(self.with_rules(variant, rules_of(spec, chosen)))

        return [switch_row(spec, self.words, spec.switch(n), settings, choose) for n in names]

    def start(self) -> Asking:
        return Asking(self.spec.levels["medium"], FIRST_DEALS)

    def _question(self, state: Asking) -> Question:
        own = Variant(cards=own_cards.text(self.spec, self.stored))
        usual = state.usual or self.with_rules(own, site_rules(self.spec))
        players = checks.number_in(state.players, self.spec.players, "players")
        bot = checks.one_of(state.bot, self._styles, "bot")
        return Question(players, bot, usual, state.variant or usual)

    def _checked(self, state: Asking) -> Asking:
        question = self._question(state)
        for variant in (question.usual, question.variant):
            question.match(self.spec, variant)
        return state

    def from_link(self, state: Asking, fragment: str) -> Asking:
        asked = unpacked(self.spec, fragment)
        try:
            linked = Asking(asked.bot, FIRST_DEALS, asked.players, asked.usual, asked.variant)
            return self._checked(linked)
        except ValueError as error:
            raise RecordError("broken-link") from error

    def _played(self, question: Question) -> list[list[Counts]]:
        both = (question.usual, question.variant)
        return [self._deals(question.players, question.bot, variant) for variant in both]

    def _done(self, state: Asking) -> int:
        played = min(*map(len, self._played(self._question(state))), state.deals)
        return played - played % STEP

    def _play(self, question: Question) -> Work[None]:
        both = (question.usual, question.variant)
        matches = [question.match(self.spec, variant) for variant in both]
        while True:
            pairs = zip(matches, self._played(question), strict=True)
            match, deals = min(pairs, key=lambda pair: len(pair[1]))
            deals.append((yield from measuring(match, len(deals), skill=True)))

    def _is_changed(self, question: Question) -> bool:
        return question.variant.read(self.spec) != question.usual.read(self.spec)

    def pending(self, state: Asking) -> int | None:
        wanted = min(state.deals, MOST_DEALS) if self._is_changed(self._question(state)) else 0
        return None if state.stopped or self._done(state) >= wanted else 0

    def advance(self, state: Asking) -> Asking:
        self._work(self._question(state)).advance()
        return state

    def _compare(self, question: Question, deals: int) -> Comparison:
        played = (every[:deals] for every in self._played(question))
        return Comparison(self.spec.name, dict(zip(tables.NAMES, played, strict=True)))

    def value(self, state: Asking) -> Comparison | None:
        question, done = self._question(state), self._done(state)
        return self._compared(question, done) if done and self._is_changed(question) else None

    def draw(self, state: Asking) -> Html:
        words, spec, question = self.words, self.spec, self._question(state)

        def asking(**changes: object) -> Asking:
            fresh = replace(state, deals=FIRST_DEALS, stopped=False)
            return self._checked(replace(fresh, **changes))  # type: ignore[arg-type]

        changed = self._is_changed(question)
        usual = self._exact(question.usual, question.players)
        variant = self._exact(question.variant, question.players) if changed else None
        reset = button("reset", partial(asking, variant=None, usual=None), words("what-if.reset"))
        inputs = (
            self.fields(question.variant, lambda variant: asking(variant=variant)),
            fold_out(
                "table",
                words("what-if.table", players=question.players, bot=self._styles[question.bot]),
                players_choice(spec, words, question.players, lambda n: asking(players=n)),
                menu("bot", words("study.bots"), self._styles, state.bot, lambda b: asking(bot=b)),
                tag("p.small", words(f"{spec.name}.style.{question.bot}")),
            ),
        )
        output = (
            live(tag("p.answer", self._sentence(usual, variant))),
            tables.exact_table(words, spec.name, usual, variant),
            # Above the simulation, which would push them from under a finger as it fills in.
            self._take_away(question, reset) if changed else row(reset) if state.usual else None,
            self._simulation(state) if changed else None,
        )
        return join(
            tag("div.tool", tag("div", inputs), tag("div", output), data_key="tool"),
            self._program(question, state.deals) if changed else None,
            own_cards.stand_in_notice(spec, words, question.usual.card_set(spec)),
        )

    def _sentence(
        self, usual: Mapping[str, Fraction], variant: Mapping[str, Fraction] | None
    ) -> str:
        """The first exact figure that the change has moved."""
        if variant is None:
            return self.words("what-if.unchanged")
        for name, after in variant.items():
            if (before := usual.get(name, after)) != after:
                return self.words(f"{self.spec.name}.what-if.said.{name}", now=after, was=before)
        return self.words("what-if.same-odds")

    def _simulation(self, state: Asking) -> Html:
        words, game, found, done = self.words, self.spec.name, self.value(state), self._done(state)
        if done < state.deals:
            label = words("study.resume" if state.stopped else "study.stop")
            control = button("run", partial(replace, state, stopped=not state.stopped), label)
        else:
            more = partial(replace, state, deals=2 * state.deals, stopped=False)
            control = button("more", more if done < MOST_DEALS else None, words("what-if.more"))
        bar = progress(words("what-if.progress", done=done, total=state.deals), done, state.deals)
        results = tables.simulated(words, game, found) if found else None
        return tag("div", tag("div.running", bar, control), results, data_key="simulation")

    def _changes(self, question: Question) -> tuple[Phrase, ...]:
        """Some are set in folds that may be shut."""
        spec = self.spec
        (before, usual_cards), (after, cards) = (
            question.usual.read(spec),
            question.variant.read(spec),
        )
        names = (switch.name for switch in spec.switches)
        settings = {n: getattr(after, n) for n in names if getattr(after, n) != getattr(before, n)}
        faces = [Phrase("what-if.faces")] if cards != usual_cards else []
        return (*named(spec, self.words, settings), *faces)

    def _take_away(self, question: Question, reset: Html) -> Html:
        words, spec = self.words, self.spec
        dealt = spec.deal(question.players, None, *question.variant.read(spec))
        return tag(
            "div",
            tag("p.small", words("what-if.changed", changes=self._changes(question))),
            row(gate.carry_to(f"{spec.name}-play", "play", words("what-if.play"), dealt), reset),
            files.link_field(words("what-if.link"), self.address, self.key, packed(spec, question)),
            data_key="take-away",
        )

    def _program(self, question: Question, deals: int) -> Html:
        card_files = {"usual.csv": question.usual.cards, "variant.csv": question.variant.cards}
        downloads = (
            # The mark lets Excel see that the file is UTF-8.
            files.download(self.words("what-if.file", name=name), name, f"\ufeff{text}")
            for name, text in card_files.items()
            if text
        )
        return tag(
            "div",
            tag("p.kicker", self.words("what-if.code")),
            tag("pre.program", as_python(self.spec, question, deals), lang="en"),
            row(downloads),
            data_key="program",
        )
