"""Hanbunko: split the sweets, bluff, doubt."""

from hanbun.hanbunko.bots import bot
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.odds import Cheater, doubt_odds, even_split_chance, sum_distribution
from hanbun.hanbunko.rules import Ending, Rules
from hanbun.hanbunko.view import View

__all__ = [
    "Cheater",
    "Ending",
    "Game",
    "Rules",
    "View",
    "bot",
    "doubt_odds",
    "even_split_chance",
    "sum_distribution",
]
