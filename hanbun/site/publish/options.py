"""Checks what a publisher asks for on the command line."""

from collections.abc import Sequence

from hanbun.core.switches import read_switches
from hanbun.games import GAMES
from hanbun.widgets.runtime.site_settings import SiteSettings


def settings_for(games: Sequence[str], switches: Sequence[str], cards: object) -> SiteSettings:
    chosen = read_switches(switches, (switch for game in games for switch in GAMES[game].switches))
    for spec in GAMES.values() if cards else ():
        if spec.cards:
            own = {s.name: chosen[s.name] for s in spec.switches if s.name in chosen}
            spec.deal(spec.players[0], 0, spec.rules(**own), cards)  # refuses too few cards
            return SiteSettings(games, chosen, spec.cards.to_text(cards))
    return SiteSettings(games, chosen)
