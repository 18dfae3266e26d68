"""Checks what a publisher asks for on the command line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hanbun import kemono
from hanbun.core.notation import read_switches
from hanbun.kemono import card_file
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.runtime.site_settings import House


def house_for(
    games: Sequence[str], switches: Sequence[str], cards: Path | kemono.CardSet | None
) -> House:
    every = {name: switch for game in games for name, switch in KITS[game].course.switches.items()}
    chosen: dict[str, Any] = read_switches(switches, every)
    if cards is None:
        return House(games, chosen)
    card_set = cards if isinstance(cards, kemono.CardSet) else kemono.CardSet.read(cards)
    kemono.Game.new(2, 0, cards=card_set, rules=kemono.Rules(rounds=chosen.get("rounds")))
    return House(games, chosen, card_file.write(card_set.every))
