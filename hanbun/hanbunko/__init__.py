"""Hanbunko: split the sweets, bluff, doubt."""

from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.bots import bot
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.odds import Balanced, Cheater, doubt_odds, even_split_chance, sum_distribution
from hanbun.hanbunko.rules import Ending, Rules
from hanbun.hanbunko.view import View

__all__ = [
    "Balanced",
    "Cheater",
    "Ending",
    "Game",
    "Rules",
    "View",
    "advise",
    "bot",
    "doubt_odds",
    "even_split_chance",
    "sum_distribution",
]
