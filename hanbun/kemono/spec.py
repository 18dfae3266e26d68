"""Kemono Kanjo, as shared code knows it."""

from hanbun.core.spec import Adviser, CardSets, CompanionSpec, GameSpec, StudyPlan
from hanbun.kemono import card_file, card_set
from hanbun.kemono.ai import bargains
from hanbun.kemono.ai.advice import advising
from hanbun.kemono.ai.bots import STYLES
from hanbun.kemono.companion import Companion
from hanbun.kemono.events import Event
from hanbun.kemono.game import Game
from hanbun.kemono.moves import Move
from hanbun.kemono.rates import rates
from hanbun.kemono.record import NOTATION
from hanbun.kemono.rules import PLAYERS, SWITCHES, Rules
from hanbun.kemono.teaching import hindsight, narration, reasons
from hanbun.kemono.teaching.lessons import TEACHING
from hanbun.kemono.teaching.training import TRAINING
from hanbun.kemono.view import View

SPEC = GameSpec[Game, View, Event, Move](
    name=View.game_name,
    players=PLAYERS,
    switches=SWITCHES,
    rules=Rules,
    new_game=Game.new,
    styles=STYLES,
    # Not `thumb`: two of those make the same bids, and so void each other.
    levels={"easy": "random", "medium": "shrewd", "hard": "expert"},
    rates=rates,
    notation=NOTATION,
    teaching=TEACHING,
    ui="hanbun.kemono.ui.game_ui:UI",
    adviser=Adviser(
        advising=advising,
        name_move=narration.name_move,
        own_move=hindsight.own_move,
        points=hindsight.points,
        situation=hindsight.situation,
        revealed=hindsight.revealed,
        imagine=hindsight.imagine,
        knowing=hindsight.knowing,
        explain=reasons.explain,
    ),
    companion=CompanionSpec(View.new, Companion),
    cards=CardSets[View, card_set.CardSet](
        stored_as="cards:",
        read_file=card_set.CardSet.read,
        from_text=card_set.from_text,
        to_text=lambda cards: card_file.write(cards.every),
        of_view=lambda view: view.cards,
        stand_in=card_set.stand_in,
        unentered=card_set.UNENTERED,
    ),
    training=TRAINING,
    study=StudyPlan(
        bargains.RESULTS_FILE,
        bot="shrewd",
        games=6000,
        changes={"ties": "nobody", "rounds": 6},
        extra=bargains.study,
    ),
)
