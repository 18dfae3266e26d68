"""Hanbunko, as shared code knows it."""

from hanbun.core.spec import Adviser, CompanionSpec, GameSpec, Solutions, StudyPlan
from hanbun.core.work import at_once
from hanbun.hanbunko.ai import balanced, first_verdicts, ordinary_table
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.bots import SOLVED_STYLES, STYLES
from hanbun.hanbunko.companion import Companion
from hanbun.hanbunko.events import Event
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.moves import Move
from hanbun.hanbunko.rates import rates
from hanbun.hanbunko.record import NOTATION
from hanbun.hanbunko.rules import PLAYERS, SWITCHES, Rules
from hanbun.hanbunko.solutions import solve
from hanbun.hanbunko.teaching import hindsight, narration, reasons
from hanbun.hanbunko.teaching.lessons import TEACHING
from hanbun.hanbunko.teaching.training import TRAINING
from hanbun.hanbunko.view import View

SPEC = GameSpec[Game, View, Event, Move](
    name=View.game_name,
    players=PLAYERS,
    switches=SWITCHES,
    rules=Rules,
    new_game=Game.new,
    styles=STYLES,
    levels={"easy": "random", "medium": "thumb", "hard": "expert"},
    rates=rates,
    notation=NOTATION,
    teaching=TEACHING,
    ui="hanbun.hanbunko.ui.game_ui:UI",
    adviser=Adviser(
        advising=at_once(advise),
        name_move=narration.name_move,
        own_move=hindsight.own_move,
        points=hindsight.points,
        situation=hindsight.situation,
        revealed=hindsight.revealed,
        imagine=hindsight.imagine,
        knowing=hindsight.knowing,
        explain=reasons.explain,
        solutions=Solutions(
            balanced.is_solved, solve, balanced.carried, SOLVED_STYLES, reasons.without_advice
        ),
    ),
    companion=CompanionSpec(View.new, Companion),
    training=TRAINING,
    study=StudyPlan(
        ordinary_table.RESULTS_FILE,
        bot="balanced",  # the expert is too slow for the games that tell the switches apart
        games=4000,
        changes={"one_more": False, "signal": "drawn", "last_hand": "scored"},
        extra=ordinary_table.study,
        head_start=True,
        store_verdicts=first_verdicts.store,
    ),
)
