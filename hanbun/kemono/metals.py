"""The metal in which a coin is drawn."""

import re
from typing import Literal, get_args

from hanbun.core.text import fold
from hanbun.kemono.card_set import CardSet, stand_in

Metal = Literal["bronze", "silver", "gold"]
METALS: tuple[Metal, ...] = get_args(Metal)

# The bare character for gold also means money, so it counts only alone or in a coin's own name.
_NAMES: dict[Metal, str] = {
    "bronze": r"\b(bronze|copper)\b|銅|ブロンズ",
    "silver": r"\bsilver\b|銀|シルバー",
    "gold": r"\bgold(en)?\b|^金|金貨|ゴールド",
}


def metal(points: int, cards: CardSet, name: str = "") -> Metal:
    """The metal that the coin is named for. Failing that, the cheapest coins of its set are
    bronze, the dearest gold and the rest silver. An unknown box is judged by the stand-in set.
    """
    coins = (cards if cards.entered else stand_in()).coins
    name = name or next((coin.name for coin in coins if coin.points == points), "")
    for named, pattern in _NAMES.items():
        if re.search(pattern, fold(name)):
            return named
    worths = [coin.points for coin in coins]
    return "bronze" if points <= min(worths) else "gold" if points >= max(worths) else "silver"
