"""What lessons and quizzes may ask about a stretch of play."""

from hanbun.core.spec import Facts
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase, Seat


def facts(start: View, end: View) -> Facts:
    table, seat = end.table, end.seat
    turn = table.past[-1] if table.settled > start.table.settled else table.turn
    kept, verdict = end.kept_on(turn), turn.verdict
    return {
        "elder": Seat(turn.elder),
        "younger": Seat(turn.younger),
        "next_elder": Seat(table.turn.elder),
        "next_younger": Seat(table.turn.younger),
        "skipping": turn.younger != (turn.elder + 1) % table.players,
        "last": Seat(table.last_seat),
        "known": turn.known,
        "kept": kept,
        "offer": turn.offer,
        "gap": abs(sum(kept) - sum(turn.offer)),
        "bluffed": sum(kept) > sum(turn.offer),
        "one_more": turn.one_more,
        "limit": table.rules.one_more_limit,
        "doubted": verdict is not None,
        "guilty": verdict is not None and verdict.guilty,
        "lost": verdict.discarded if verdict else (),
        "points": end.seen_score(seat)[0] - start.seen_score(seat)[0],
        "carried": table.turn.carried,
        "size": table.turn.size,
        "drawn": start.table.deck - table.deck,
        "deck_before": start.table.deck,
        "deck": table.deck,
        "signalled": table.signalled,
        "over": end.over,
        "winner": Seat(end.winners[0]) if end.winners else Phrase("choice.nobody"),
        "piles": tuple(
            Phrase("hanbunko.pile", who=Seat(number), size=pile.size, points=end.scores[number])
            for number, pile in enumerate(table.piles)
        ),
    }
