"""Checks what a publisher asks for on the command line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hanbun import kemono
from hanbun.kemono import card_file
from hanbun.lines import setting_word
from hanbun.site.publish.errors import PublishError
from hanbun.text import fold
from hanbun.widgets.house import House
from hanbun.widgets.kits import KITS


def house_for(games: Sequence[str], switches: Sequence[str], cards: Path | None) -> House:
    offered = {
        f"{name}={setting_word(setting)}": (name, setting)
        for game in games
        for name, (_, settings) in KITS[game].course.switches.items()
        for setting in settings
    }
    chosen: dict[str, Any] = {}
    for given in switches:
        text = fold(given).replace(" ", "").replace("-", "_")
        text = text.replace("=true", "=yes").replace("=false", "=no")
        if text not in offered:
            raise PublishError(f"--switch must be one of {', '.join(offered)}, not {given!r}.")
        chosen.update([offered[text]])
    if cards is None:
        return House(games, chosen)
    card_set = kemono.CardSet.read(cards)
    kemono.Game.new(2, 0, cards=card_set, rules=kemono.Rules(rounds=chosen.get("rounds")))
    return House(games, chosen, card_file.write(card_set.every))
