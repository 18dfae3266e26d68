"""A game in play, and how the browser keeps it. This is a stored format: see `docs/formats.md`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hanbun import records
from hanbun.core.position import AnyGame, BaseGame
from hanbun.core.spec import AnySpec
from hanbun.errors import RecordError
from hanbun.widgets.parts.names import animal, named
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.stored import StoredValue
from hanbun.wording import Phrase, Words

PERSON = ""

_read = lru_cache(maxsize=4)(records.read)


@dataclass(frozen=True)
class Dealt:
    # The record of the game before any move, which holds the names, switches and cards.
    deal: str
    # For each seat, a bot's style or `PERSON`.
    seats: tuple[str, ...]
    seed: int
    moves: tuple[str, ...] = ()

    @property
    def positions(self) -> tuple[AnyGame, ...]:
        """Before play, and after each move."""
        return _positions(self.deal, self.moves)

    @property
    def game(self) -> AnyGame:
        return self.positions[-1]

    @property
    def people(self) -> list[int]:
        return [seat for seat, style in enumerate(self.seats) if style == PERSON]

    @property
    def given_names(self) -> tuple[str, ...]:
        return _read(self.deal).names

    def cut(self, moves: int) -> "Dealt":
        return replace(self, moves=self.moves[:moves])

    def is_playable(self, spec: AnySpec) -> bool:
        game = self.game
        right_table = game.game_name == spec.name and len(self.seats) == game.players
        return right_table and PERSON in self.seats and {*self.seats} <= {PERSON, *spec.styles}


@dataclass(frozen=True)
class DealtGames:
    now: Dealt | None = None
    # The game that was left for this one, by a new deal, a link or "try again".
    before: Dealt | None = None
    # In milliseconds, to tell which of two tabs is ahead.
    changed: int = field(default=0, compare=False)

    def moved_to(self, now: Dealt) -> "DealtGames":
        return DealtGames(now, self.before, max(state_json.milliseconds(), self.changed + 1))


@lru_cache(maxsize=4)
def _last_replay(deal: str) -> list[tuple[str, AnyGame]]:
    """Each move and where it led, so that a late tap needn't play the whole game again."""
    return []


@lru_cache(maxsize=4)
def _positions(deal: str, moves: tuple[str, ...]) -> tuple[AnyGame, ...]:
    start = _read(deal).positions[-1]
    if not isinstance(start, BaseGame) or start.moves:
        raise RecordError("not-this-table")
    replay, positions = _last_replay(deal), [start]
    for index, move in enumerate(moves):
        if index == len(replay) or replay[index][0] != move:
            replay[index:] = [(move, positions[-1].play(move))]
        positions.append(replay[index][1])
    return tuple(positions)


def player_words(words: Words, seats: Sequence[str], given: Sequence[str]) -> Words:
    """Bots are animals, and a person with no name is "you" or, in company, a number."""

    def usual(seat: int) -> Phrase:
        # A table that is still being set up may have more bots than there are animals.
        if seats[seat] != PERSON and PERSON in seats:
            return animal(sum(style != PERSON for style in seats[: seat + 1]))
        return (
            Phrase("name.you")
            if seats.count(PERSON) == 1
            else Phrase("name.player", number=seat + 1)
        )

    return named(words, given, map(usual, range(len(seats))))


def stored_games(spec: AnySpec, key: str) -> StoredValue[DealtGames]:
    def parse(text: str) -> DealtGames:
        games = state_json.decode(text, DealtGames)
        if not all(dealt.is_playable(spec) for dealt in (games.now, games.before) if dealt):
            raise RecordError("not-this-table")
        return games

    return StoredValue(key, parse, f"{key}:unreadable")
