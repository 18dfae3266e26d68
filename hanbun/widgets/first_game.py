"""A whole game against simple opponents, narrated, at the learner's own pace."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hanbun import links
from hanbun.course import AnyGame
from hanbun.records import dumps
from hanbun.widgets.assets import page_link
from hanbun.widgets.house import on_site
from hanbun.widgets.html import Child, Html, button, join, tag
from hanbun.widgets.kemono import own_cards
from hanbun.widgets.kits import Kit
from hanbun.widgets.panel import Panel, done_key
from hanbun.widgets.parts import Play, choice, fold_out, live, numbers, row, seated, story
from hanbun.widgets.switches import Settings, defaults, rules_of, switch_rows
from hanbun.wording import Phrase, Words

LEARNER = 0
LATEST = 7
OPPONENTS = ("honest", "greedy")


@dataclass(frozen=True)
class Sitting:
    players: int = 3
    settings: Settings = ()
    seed: int | None = None
    # The owner's card file as it was at the deal, so that editing it can't spoil a game.
    cards: str = ""
    moves: tuple[str, ...] = ()
    picked: tuple[int, ...] = ()
    # The number of moves whose story has been told, and whether a result is still on the table.
    told: int = 0
    lingering: bool = False


class FirstGamePanel(Panel[Sitting]):
    def __init__(self, kit: Kit, language: str) -> None:
        super().__init__(f"{kit.course.name}-first-game", language, (own_cards.PREFIX,))
        self.kit, self.course = kit, kit.course

    def start(self) -> Sitting:
        return Sitting(settings=defaults(self.course))

    def saves(self, state: Sitting) -> Mapping[str, str]:
        ended = state.moves and not state.lingering and self._game(state).over
        return {done_key(self.key): "1"} if ended else {}

    def _deal(self, state: Sitting) -> AnyGame:
        rules = rules_of(self.course, state.settings)
        setup = {"players": state.players, "seed": state.seed, "cards": state.cards}
        return self.course.deal({**setup, "rules": rules})

    def _game(self, state: Sitting) -> AnyGame:
        return self._deal(state).play_all(state.moves)

    def _played(self, state: Sitting, game: AnyGame, move: str) -> Sitting:
        after = game.play(move)
        view = after.view(LEARNER)
        lingering = self.course.outcome(game.view(LEARNER), view).history != view.history
        moves = (*state.moves, move)
        return replace(state, moves=moves, picked=(), told=len(state.moves), lingering=lingering)

    def _rival_move(self, state: Sitting, game: AnyGame) -> str:
        seat = game.to_move or 0
        name = OPPONENTS[(seat - 1) % len(OPPONENTS)]
        return str(self.course.bot(name, f"{state.seed} {len(game.moves)}")(game.view(seat)))

    def _skip(self, state: Sitting, game: AnyGame) -> Sitting:
        """Play on to the learner's next decision, to be told as one story."""
        while game.to_move not in (LEARNER, None):
            game = game.play(self._rival_move(state, game))
        moves = tuple(map(str, game.moves))
        return replace(state, moves=moves, told=len(state.moves), lingering=False)

    def _undo(self, state: Sitting) -> Sitting:
        """Back to the learner's last decision."""
        game, last = self._deal(state), 0
        for number, move in enumerate(state.moves):
            last = number if game.to_move == LEARNER else last
            game = game.play(move)
        return replace(state, moves=state.moves[:last], picked=(), told=last, lingering=False)

    def draw(self, state: Sitting) -> Html:
        if state.seed is None:
            return self._set_up(state)
        earlier = self._deal(state).play_all(state.moves[: state.told])
        game = earlier.play_all(state.moves[state.told :])
        before, view = earlier.view(LEARNER), game.view(LEARNER)
        if not state.moves:
            before = view.at_start()
        if state.lingering:
            view = self.course.outcome(before, view)
        elif state.told == len(state.moves) > 0:
            # Only the new deal is left to tell of.
            before = self._deal(state).play_all(state.moves[:-1]).view(LEARNER)
            before = self.course.outcome(before, view)
        words = seated(self.words, view)
        deciding = game.to_move == LEARNER and not state.lingering
        play = Play(
            state.picked,
            lambda picked: replace(state, picked=picked),
            lambda move: self._played(state, game, move),
        )
        tip = tag("p.hint", words.say(self.course.tip(view))) if deciding else None
        table = self.kit.felt(view, words, play if deciding else None)
        return join(
            tag(
                "div.stage",
                tag("div", table, None if deciding else self._onward(state, game)),
                tag(
                    "div",
                    live(tip, self._story(words, self.course.story(before, view), view.over)),
                    self._tools(state),
                ),
                data_key="stage",
            ),
            self.kit.notice(view, words),
        )

    def _story(self, words: Words, phrases: list[Phrase], over: bool) -> Child:
        if over:
            return tag("p.verdict.right", words.say(phrases[-1])), self._story(
                words, phrases[:-1], False
            )
        earlier, latest = phrases[:-LATEST], phrases[-LATEST:]
        folded = fold_out("earlier", words("game.earlier"), story(words, earlier))
        return folded if earlier else None, story(words, latest)

    def _onward(self, state: Sitting, game: AnyGame) -> Child:
        if game.over and not state.lingering:
            link = page_link("records", links.pack(dumps(game)))
            return row(tag("a.button", self.words("game.review"), href=link)) if on_site() else None

        def step() -> Sitting:
            if state.lingering:
                return replace(state, told=len(state.moves), lingering=False)
            return self._played(state, game, self._rival_move(state, game))

        return row(
            button("skip", lambda: self._skip(state, game), self.words("game.skip")),
            button("next", step, self.words("ui.next"), style="button.primary"),
            key="moves",
        )

    def _tools(self, state: Sitting) -> Html:
        undo = (lambda: self._undo(state)) if state.moves else None
        fresh = Sitting(state.players, state.settings)
        return row(
            button("undo", undo, self.words("ui.undo"), style="button.quiet"),
            button("new", lambda: fresh, self.words("game.new"), style="button.quiet"),
            key="tools",
        )

    def _set_up(self, state: Sitting) -> Html:
        words = self.words
        players = numbers(self.course.players)
        rows = switch_rows(self.course, words, state.settings, lambda s: replace(state, settings=s))
        deal = button(
            "deal",
            lambda: replace(state, seed=secrets.randbits(32), cards=own_cards.text(self.stored)),
            words("game.deal"),
            style="button.primary",
        )
        return join(
            choice(
                "players",
                words("ui.players"),
                players,
                state.players,
                lambda n: replace(state, players=n),
            ),
            fold_out("switches", words("ui.switches"), rows),
            row(deal, key="moves"),
        )
