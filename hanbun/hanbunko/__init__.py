"""Hanbunko: split the sweets, bluff, doubt."""

from pathlib import Path

from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.bots import bot
from hanbun.hanbunko.ai.estimates import score_estimates
from hanbun.hanbunko.cards import DECK
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.odds import (
    Balanced,
    Cheater,
    doubt_odds,
    even_split_chance,
    hands,
    sum_distribution,
)
from hanbun.hanbunko.parts import halve, is_guilty, splits
from hanbun.hanbunko.rules import Ending, Rules
from hanbun.hanbunko.situations import situation
from hanbun.hanbunko.solutions import solve
from hanbun.hanbunko.view import View
from hanbun.wording import add_catalogue

add_catalogue(Path(__file__).with_name("catalogue"))

__all__ = [
    "DECK",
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
    "halve",
    "hands",
    "is_guilty",
    "score_estimates",
    "situation",
    "solve",
    "splits",
    "sum_distribution",
]
