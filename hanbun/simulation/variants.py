"""Plays the same deals under several variants."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hanbun.core import checks
from hanbun.core.work import finish
from hanbun.errors import SetupError
from hanbun.games import GAMES
from hanbun.simulation.comparison import Comparison
from hanbun.simulation.entrants import Entrant, check_portable
from hanbun.simulation.matches import Match, in_chunks
from hanbun.simulation.measures import Counts, measuring

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Every deal's counts are kept until the end, at about 1.5 kB for each variant.
MAX_DEALS = 50_000
MAX_VARIANTS = 12


def compare(
    game: str,
    bots: Sequence[Entrant],
    variants: Mapping[str, object],
    games: int = 1000,
    *,
    seed: int | str = 0,
    skill: bool = True,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Play the same deals under several variants, and measure how each differs from the first.

    Args:
        game: The game's name, which is that of its package.
        bots: One for each player, as for `simulate`.
        variants: From a name to the game's `Rules`, a `CardSet`, or a pair of the two.
            There may be 2 to 12.
        games: The number of deals, from 2 to 50,000.
        seed: One seed deals the same cards as in `simulate`.
        skill: Whether to measure how much skill pays, for which each deal is played twice.
        executor: A `concurrent.futures` executor to share the deals out to.
        progress: Is called with the number of deals done so far.

    Returns:
        Each measure under each variant, and each difference, with 95% intervals.

    Raises:
        SetupError: If an argument is wrong, or a bot can't be sent to the executor's processes.
        IllegalMoveError: If a bot chooses an illegal move.
    """
    game, bots = checks.one_of(game, GAMES, "game"), checks.items_of(bots, "bots")
    named = isinstance(variants, Mapping) and all(isinstance(name, str) for name in variants)
    if not named or not 2 <= len(variants) <= MAX_VARIANTS:
        raise SetupError("variants", most=MAX_VARIANTS, given=checks.quoted(variants))
    matches = [Match(game, bots, seed, *_parts_of(game, *variant)) for variant in variants.items()]
    games = checks.number_in(games, range(2, MAX_DEALS + 1), "games")
    play = partial(_measured, matches, checks.one_of(skill, (True, False), "skill"))
    if executor:
        check_portable(matches[0].bots, executor)
    deals: list[list[Counts]] = []
    for chunk in in_chunks(play, games, executor):
        deals += chunk
        if progress:
            progress(len(deals))
    return Comparison(game, dict(zip(variants, zip(*deals, strict=True), strict=True)))


def _parts_of(game: str, name: str, variant: object) -> tuple[object, object]:
    """A variant's rules and cards, with `None` for the usual ones."""
    spec = GAMES[game]
    if isinstance(variant, tuple) and len(variant) == 2:
        return variant
    if isinstance(variant, type(spec.rules())):
        return variant, None
    if spec.cards and isinstance(variant, type(spec.cards.unentered)):
        return None, variant
    raise SetupError("variant", name=checks.quoted(name), given=checks.quoted(variant))


def _measured(matches: Sequence[Match], skill: bool, numbers: range) -> list[list[Counts]]:
    return [[finish(measuring(match, number, skill)) for match in matches] for number in numbers]
