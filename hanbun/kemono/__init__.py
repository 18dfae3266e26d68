"""Kemono Kanjo: a face-down auction."""

from pathlib import Path

from hanbun.kemono.ai.advice import advise
from hanbun.kemono.ai.bots import bot
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.game import Game
from hanbun.kemono.odds import bid_odds
from hanbun.kemono.outcomes import bids, fates, lots, winner
from hanbun.kemono.rules import Ending, Rules
from hanbun.kemono.situations import situation
from hanbun.kemono.view import View
from hanbun.wording import add_catalogue

add_catalogue(Path(__file__).with_name("catalogue"))

__all__ = [
    "CardSet",
    "Ending",
    "Game",
    "Rules",
    "View",
    "advise",
    "bid_odds",
    "bids",
    "bot",
    "fates",
    "lots",
    "situation",
    "winner",
]
