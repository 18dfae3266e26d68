"""Solves the games for a site's switches, so that its pages can advise."""

from collections.abc import Callable

from hanbun.errors import SetupError
from hanbun.games import GAMES
from hanbun.widgets.runtime.site_settings import SiteSettings


def solve_for(settings: SiteSettings, say: Callable[[str], None]) -> dict[str, bytes]:
    """Gives the files that a reader's copy of hanbun needs besides its own, by their paths."""
    files: dict[str, bytes] = {}
    for spec in (GAMES[game] for game in settings.games):
        if not (solutions := spec.adviser and spec.adviser.solutions):
            continue
        rules = spec.rules_with(settings.switches)
        try:
            for players in (n for n in spec.players if not solutions.has(n, rules)):
                say(f"Solving {spec.name} for {players} players and these switches, this once")
                solutions.solve(rules, players)
        except (SetupError, ModuleNotFoundError) as error:
            say(f"Warning: the site will give exact odds for {spec.name}, but no advice. {error}")
        files |= solutions.files(rules)
    return files
