"""Says what each event did, with the actual numbers."""

from hanbun.hanbunko import events
from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.ai.bots import caught_out
from hanbun.hanbunko.ai.hidden import guilt, likely_shares
from hanbun.hanbunko.ai.verdict import guilt_in_words
from hanbun.hanbunko.moves import Keep, Move
from hanbun.hanbunko.rules import Ending, Rules, Verdict
from hanbun.hanbunko.table import Phase, Table, Turn
from hanbun.hanbunko.teaching.reasons import if_random, points_if_accepting_ends, safe_to_keep
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase, Seat


def _say(key: str, rule: str, turn: Turn, **facts: object) -> Phrase:
    roles = {"elder": Seat(turn.elder), "younger": Seat(turn.younger)}
    return Phrase(f"hanbunko.tell.{key}", rule, **roles, **facts)


def tell(before: View, event: events.Event, after: View) -> list[Phrase]:
    old, new, turn = before.table, after.table, after.table.turn
    match event:
        case events.Drew():
            return []
        case events.PilesTurned() | events.ScoresCounted():
            winners = tuple(map(Seat, after.winners))
            points = after.scores[after.winners[0]]
            key = "won" if len(winners) == 1 else "shared"
            return [_say(key, "H14", turn, winners=winners, points=points)]
        case events.Shown(card):
            said = [_say("shown", "H2", turn, card=card, size=turn.size)]
        case events.CalledOneMore():
            said = [_say("one-more", "H9", turn, limit=new.rules.one_more_limit)]
        case events.Offered():
            said = [_say("offered", "H4", turn, hidden=turn.hidden_size, offer=turn.offer)]
        case events.Accepted():
            said = _acceptance(before, new)
        case events.Doubted():
            said = _doubt(new)
        case events.CrosswiseUp():
            said = []
        case events.PositionSet():
            said = [Phrase("position-set")]
    return said + _towards_the_end(old, new)


def _acceptance(before: View, new: Table) -> list[Phrase]:
    turn = before.table.turn
    if turn.elder == before.seat and len(kept := before.kept_on(turn)) == turn.hidden_size:
        said = [_say("accepted-yours", "H5", turn, kept=kept)]
    else:
        said = [_say("accepted", "H5", turn, hidden=turn.hidden_size)]
    if ending := before.table.ending_after_answer:
        return [*said, _say("offer-scored", ending.value, turn, offer=turn.offer)]
    drawn = new.turn.size - len(turn.offer)
    draw = "topped-up" if drawn else "hand-full"
    return [
        *said,
        _say("carried", "H5", turn, offer=turn.offer),
        _say(draw, "H3", new.turn, drawn=drawn, size=new.turn.size),
    ]


def _finding(turn: Turn, verdict: Verdict, rules: Rules) -> Phrase:
    sums = {"kept": sum(verdict.kept), "offer": sum(turn.offer), "limit": rules.one_more_limit}
    if not verdict.guilty:
        return _say("innocent", "H7", turn, **sums)
    if sums["kept"] > sums["offer"]:
        return _say("guilty", "H6", turn, **sums)
    return _say("guilty-by-limit", "H9", turn, **sums)


def ruling(turn: Turn, rules: Rules) -> list[Phrase]:
    """What a referee tells a table to do after a doubt, with the players called by their roles."""

    def say(key: str, rule: str | None = None, **facts: object) -> Phrase:
        return Phrase(f"hanbunko.ruling.{key}", rule, **facts)

    verdict = turn.verdict
    assert verdict
    gains = [(say("elder"), verdict.to_elder), (say("younger"), verdict.to_younger)]
    (loser, left), (other, whole) = gains if verdict.guilty else reversed(gains)
    halved = "halves" if left else "loses-all"
    return [
        say("right" if verdict.guilty else "wrong", finding=_finding(turn, verdict, rules)),
        say(halved, "H8", who=loser, lost=verdict.discarded, left=sum(left)),
        say("scores", who=other, cards=whole),
        say("takes-over", "H6") if verdict.guilty else say("goes-again", "H7"),
    ]


def _doubt(new: Table) -> list[Phrase]:
    turn = new.past[-1]
    verdict = turn.verdict
    assert verdict
    gains = [(turn.elder, verdict.to_elder), (turn.younger, verdict.to_younger)]
    (loser, left), (other, whole) = gains if verdict.guilty else reversed(gains)
    rule = "H6" if verdict.guilty else "H7"
    said = [
        _say("doubted", "H6", turn, kept=verdict.kept, offer=turn.offer),
        _finding(turn, verdict, new.rules),
        _say("halved", "H8", turn, who=Seat(loser), lost=verdict.discarded, left=sum(left)),
        _say("scored", rule, turn, who=Seat(other), points=sum(whole)),
    ]
    if not new.ending:
        said.append(_say("takes-over" if verdict.guilty else "goes-again", rule, new.turn))
    return said


def _towards_the_end(old: Table, new: Table) -> list[Phrase]:
    turn, last = new.turn, Seat(new.last_seat)
    said = []
    if new.signalled and not old.signalled:
        said.append(_say("signal", "H10", turn, deck=new.deck))
        if not new.ending:
            said.append(_say("play-on", "H12", turn, last=last))
    if old.deck and not new.deck and not new.ending:
        said.append(_say("deck-empty", "H13", turn))
    match new.ending:
        case Ending.LAST_SEAT_DREW:
            key = f"last-seat-drew-{new.rules.last_hand}"
            said.append(_say(key, "H11", turn, points=sum(turn.carried)))
        case Ending.LAST_SEAT_ANSWERED:
            said.append(_say("last-seat-answered", "H12", turn))
        case Ending.DECK_RAN_OUT:
            said.append(_say("ran-out" if turn.offer else "one-card", "H13", turn))
    return said


def tip(view: View) -> Phrase:
    turn = view.table.turn
    if view.table.phase is Phase.SPLIT:
        return safe_to_keep("hanbunko.tip.safe", view.hand, turn.one_more, view.rules)
    if (points := points_if_accepting_ends(view)) is not None:
        key = "last-answer" if view.table.ending_after_answer else "accept-ends"
        return Phrase(f"hanbunko.tip.{key}", points=points)
    if caught_out(view):
        return Phrase("hanbunko.tip.proof", known=turn.deduced)
    if not is_solved(view.players, view.rules):
        return Phrase("hanbunko.tip.exact", odds=if_random(view))
    guilty = guilt(likely_shares(view), turn, view.rules)
    return Phrase("hanbunko.tip.odds", guilty=guilt_in_words(guilty))


def name_move(view: View, move: Move) -> Phrase:
    if isinstance(move, Keep):
        return Phrase("advice.keep", cards=move.cards)
    return Phrase(f"hanbunko.{str(move).replace(' ', '-')}")
