"""Kemono Kanjo's course. The lessons themselves are in `lessons.toml`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hanbun.core.counting import without
from hanbun.core.spec import Course, Facts
from hanbun.kemono.ai.advice import advise, advising
from hanbun.kemono.ai.bots import STYLES, bot
from hanbun.kemono.card_set import from_text, stand_in
from hanbun.kemono.cards import worth
from hanbun.kemono.events import Turned
from hanbun.kemono.game import Game
from hanbun.kemono.rules import PLAYERS, SWITCHES, Fate, Rules
from hanbun.kemono.teaching import hindsight, narration
from hanbun.kemono.view import View
from hanbun.wording import Phrase, Seat


def deal(setup: Mapping[str, Any]) -> Game:
    cards = from_text(setup["cards"]) if setup.get("cards") else stand_in()
    piles = {}
    if "seed" not in setup:
        for pile in ("reds", "blues", "coins"):
            top = setup.get(pile, "").split()
            piles[pile] = [*top, *without((card.name for card in getattr(cards, pile)), top)]
    rules = Rules(**setup.get("rules", {}))
    return Game.new(setup["players"], setup.get("seed"), cards=cards, rules=rules, **piles)


def facts(start: View, end: View) -> Facts:
    table, seat = end.table, end.seat
    round_ = table.past[-1] if table.settled > start.table.settled else table.round
    bids = narration.bids_in(round_)
    nobody = Phrase("choice.nobody")
    return {
        "rounds": table.rounds,
        "reds": len(end.cards.reds),
        "minimum": round_.minimum,
        "lot_size": len(round_.lot),
        "lot": tuple(coin.points for coin in round_.lot),
        "dealer": Seat(round_.dealer),
        "next_dealer": Seat(table.round.dealer),
        "actor": Seat(table.actor),
        "bids": bids,
        "rival_bids": tuple(bid for bid in bids if bid.facts["who"] != Seat(seat)),
        "bid": (round_.bids[seat] if round_.bids else None) or Phrase("nothing"),
        "voids": Fate.VOID in round_.fates,
        "too_low": Fate.TOO_LOW in round_.fates,
        "plus": any(bid and bid.plus for bid in round_.bids),
        "taker": nobody if round_.winner is None else Seat(round_.winner),
        "hand_before": len(start.table.hands[seat]),
        "hand_size": len(table.hands[seat]),
        "best_card": max(table.hands[seat], default=Phrase("nothing")),
        "purse_before": tuple(coin.points for coin in start.table.purses[seat]),
        "price": sum(len(buy.paid) for buy in round_.purchases if buy.seat == seat),
        "score": end.scores[seat],
        "winner": Seat(end.winners[0]) if end.winners else nobody,
        "purses": tuple(
            Phrase("kemono.purse", who=Seat(number), size=len(purse), points=worth(purse))
            for number, purse in enumerate(table.purses)
        ),
    }


COURSE = Course(
    name="kemono",
    rule_numbers=tuple(f"K{number}" for number in range(1, 13)),
    players=PLAYERS,
    switches=SWITCHES,
    lesson_file=Path(__file__).with_name("lessons.toml"),
    deal=deal,
    bot=bot,
    styles=tuple(STYLES),
    advise=advise,
    advise_in_steps=advising,
    hindsight=hindsight,
    name_move=narration.name_move,
    tell=narration.tell,
    tip=narration.tip,
    facts=facts,
    opener=Turned,
    questions={
        "auction": ("taker", lambda round_: len(round_["bids"]) > 1 and round_["too_low"]),
        "void": ("taker", lambda round_: len(round_["bids"]) > 2 and round_["voids"]),
        "spent": (
            "hand_size",
            lambda round_: len(round_["bids"]) > len(round_["rival_bids"]) > 0,
        ),
        "plus": ("taker", lambda round_: len(round_["bids"]) > 1 and round_["plus"]),
        "deal": (
            "next_dealer",
            lambda round_: len(round_["bids"]) > 1 and round_["taker"] != round_["next_dealer"],
        ),
    },
)
