"""Where a game on the page stands, and the steps that move it on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import ClassVar

from hanbun.core.position import AnyGame, AnyView
from hanbun.core.spec import AnySpec
from hanbun.teaching.story import outcome
from hanbun.widgets.panels.play.dealt_games import PERSON, Dealt, DealtGames
from hanbun.widgets.panels.play.seating import Seating
from hanbun.widgets.parts.seating import able

# The milliseconds that a sentence stays before the game goes on; `None` waits for a tap.
PACES = {"step": None, "steady": 800, "quick": 250}


@dataclass(frozen=True)
class PlayState:
    FORMER_NAMES: ClassVar = {"kept": "games"}

    seating: Seating
    pace: str
    games: DealtGames = DealtGames()  # noqa: RUF009 (it is frozen)
    setting_up: bool = True
    # The number of moves whose story has been told, and whether a result is still on the table.
    told: int = 0
    lingering: bool = False
    # Where several people share the phone, the one who has asked to see their cards.
    holder: int | None = None
    picked: tuple[int, ...] = ()
    hinted: bool = False
    reviewed: int | None = None
    # Another tab made the last move, so the bots are left to it.
    following: bool = False

    @property
    def dealt(self) -> Dealt:
        if self.games.now is None:
            raise LookupError("nothing has been dealt")
        return self.games.now

    @property
    def person_to_move(self) -> int | None:
        seat = self.dealt.game.to_move
        return seat if seat in self.dealt.people and not self.lingering else None

    @property
    def deciding(self) -> bool:
        seat = self.person_to_move
        if seat is None:
            return False
        return (
            self.dealt.people == [seat]
            or self.holder == seat
            or not self.dealt.game.view(seat).hand
        )

    @property
    def finished(self) -> bool:
        return self.dealt.game.over and not self.lingering

    def taken_up(self, games: DealtGames) -> "PlayState":
        told = max(len(games.now.moves) - 1, 0) if games.now else 0
        return PlayState(self.seating, self.pace, games, games.now is None, told)

    def left_for(self, dealt: Dealt) -> "PlayState":
        """The game in hand is kept to go back to, unless nothing has happened in it."""
        now, before = self.games.now, self.games.before
        return self.taken_up(
            replace(self.games.moved_to(dealt), before=now if now and now.moves else before)
        )

    def setting_up_again(self, spec: AnySpec) -> "PlayState":
        seating = self.seating.as_in(spec, self.dealt)
        return replace(self, seating=seating, setting_up=True, holder=None)

    def _view(self, moves: int) -> AnyView:
        """What the phone may show: in company, only what all have seen until someone holds it."""
        people, position = self.dealt.people, self.dealt.positions[moves]
        seat = self.person_to_move
        view: AnyView = position.view(people[0] if seat is None else seat)
        return view if len(people) == 1 or self.holder == view.seat else view.public()

    def on_show(self) -> tuple[AnyView, AnyView]:
        """The view from which the story starts, and the view on the table."""
        moves = len(self.dealt.moves)
        view = self._view(moves)
        rested = outcome(self._view(moves - 1), view) if moves else view.at_start()
        before = self._view(self.told) if self.told < moves else rested
        return before, rested if self.lingering else view

    def played(self, move: str) -> "PlayState":
        dealt, game = self.dealt, self.dealt.game
        after, seat = game.play(move), game.to_move or 0
        view = after.view(seat)
        lingering = outcome(game.view(seat), view).history != view.history
        # While the game runs by itself the story grows, so that nothing is missed.
        afresh = dealt.seats[seat] == PERSON or PACES[self.pace] is None
        return PlayState(
            self.seating,
            self.pace,
            self.games.moved_to(replace(dealt, moves=(*dealt.moves, str(after.moves[-1])))),
            setting_up=False,
            told=len(dealt.moves) if afresh else self.told,
            lingering=lingering,
            holder=self.holder if after.to_move == self.holder and not lingering else None,
        )

    def stepped(self, spec: AnySpec) -> "PlayState":
        """Clear a result away, or let a bot move."""
        dealt = self.dealt
        if self.lingering:
            told = len(dealt.moves) if PACES[self.pace] is None else self.told
            return replace(self, told=told, lingering=False)
        view = dealt.game.view(dealt.game.to_move or 0)
        style = able(spec, view.players, view.table.rules, dealt.seats[view.seat])
        bot = spec.bot(style, f"{dealt.seed} {len(dealt.moves)}")
        return self.played(str(bot(view)))

    def skipped(self, spec: AnySpec) -> "PlayState":
        """On to a person's next decision, to be told as one story."""
        state = self
        while state.person_to_move is None and not state.finished:
            state = state.stepped(spec)
        return replace(state, told=self.told)

    def undone(self) -> "PlayState | None":
        """Back to a person's last decision. In company, nobody chooses again knowing more cards."""
        dealt = self.dealt
        made = [n for n, game in enumerate(dealt.positions[:-1]) if game.to_move in dealt.people]
        if not made or (len(dealt.people) > 1 and _turned_up(dealt.positions[made[-1] :])):
            return None
        return self.taken_up(self.games.moved_to(dealt.cut(made[-1])))


def _turned_up(games: Sequence[AnyGame]) -> bool:
    """Whether the moves between these positions drew or showed any card."""

    def did(before: AnyGame, after: AnyGame) -> bool:
        seat = before.to_move or 0
        seen = len(after.view(seat).history) - len(before.view(seat).history)
        return seen > 1 or after.table.settled > before.table.settled

    return any(starmap(did, pairwise(games)))
