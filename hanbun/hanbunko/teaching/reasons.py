"""What stands behind a verdict, for those who ask why."""

from collections.abc import Iterator

from hanbun.core.advice import Advice, Detail
from hanbun.core.counting import mean, without
from hanbun.hanbunko.ai import balanced, habits
from hanbun.hanbunko.ai.hidden import Shares, is_unusual, least_guilty, likely_shares
from hanbun.hanbunko.ai.thumb import honest_share
from hanbun.hanbunko.ai.verdict import best_share
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.events import Accepted, CalledOneMore
from hanbun.hanbunko.moves import Move
from hanbun.hanbunko.odds import Cheater, Elder, doubt_odds, odds_if_offered, one_more_outlook
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Phase, Turn
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase, Seat

ASSUMED: dict[str, Elder] = {
    "random": "random",
    "honest": Cheater(0),
    "cheats": Cheater(1),
}
# A habit is named once it is believed in this much.
NAMED_FROM = 0.6


def _say(key: str, **facts: object) -> Phrase:
    return Phrase(f"hanbunko.reason.{key}", **facts)


def _detail(title: str, lines: Iterator[Phrase], **facts: object) -> Detail:
    return Detail(_say(f"title.{title}", **facts), tuple(lines))


def explain(view: View, advice: Advice[Move]) -> list[Detail]:
    turn, details = view.table.turn, on_this_turn(view, advice)
    if view.table.phase is Phase.SPLIT:
        return [*details, _detail("so-far", _answers_so_far(view), who=Seat(turn.younger))]
    *own, exact = details
    return [*own, _detail("so-far", _offers_so_far(view), who=Seat(turn.elder)), exact]


def on_this_turn(view: View, advice: Advice[Move]) -> list[Detail]:
    """The reasons that need no history."""
    turn = view.table.turn
    if view.table.phase is Phase.SPLIT:
        seen = Detail(_say("title.your-hand"), (_say("seen", known=turn.known),))
        return [_detail("choices", _splits(view, advice)), seen]
    shares = likely_shares(view)
    return [
        answers(turn, shares, view.rules, points_if_accepting_ends(view)),
        their_hand(turn, shares, view.rules, is_unusual_offer(view)),
        exact_odds(view),
    ]


def without_advice(view: View) -> list[Detail]:
    """What the cards alone say of a decision, which needs no solution."""
    if view.table.phase is Phase.ANSWER:
        return [exact_odds(view)]
    return [
        Detail(_say("title.by-the-cards"), (_split(view, honest_share(view)), *_one_more(view)))
    ]


def safe_to_keep(key: str, hand: Cards, one_more: bool, rules: Rules, **facts: object) -> Phrase:
    """A sentence on the most that is safe to keep, unless nothing is."""
    if kept := rules.safe_share(hand, one_more):
        return Phrase(key, kept=kept, **facts)
    return Phrase("hanbunko.none-safe", limit=rules.one_more_limit)


def if_random(view: View) -> Phrase:
    return Phrase("hanbunko.odds.doubt.answer-random", chance=doubt_odds(view).guilty)


def is_unusual_offer(view: View) -> bool:
    strategy = balanced.strategy(view.players, view.rules)
    return is_unusual(strategy, view.players, view.table.turn)


def points_if_accepting_ends(view: View) -> int | None:
    """What the younger scores by accepting, if that would end the game."""
    accepted, younger = view.table.after(Accepted()), view.table.turn.younger
    gain = accepted.piles[younger].points - view.table.piles[younger].points
    return gain if accepted.ending else None


def answers(turn: Turn, shares: Shares, rules: Rules, ending_points: int | None = None) -> Detail:
    kept = sum(sum(cards) * chance for cards, chance in shares.items())
    accept = "accept" if ending_points is None else "accept-ends"
    lines = [_say(accept, kept=kept, offer=turn.offer, points=ending_points)]
    verdicts = [(rules.judge(cards, turn.offer, turn.one_more), p) for cards, p in shares.items()]
    for key, guilty in (("right-doubt", True), ("wrong-doubt", False)):
        if cases := [(v, chance) for v, chance in verdicts if v.guilty == guilty]:
            theirs = sum(sum(v.to_elder) * p for v, p in cases) / sum(p for _, p in cases)
            lines.append(_say(key, own=sum(cases[0][0].to_younger), theirs=theirs))
    return Detail(_say("title.choices"), tuple(lines))


def their_hand(turn: Turn, shares: Shares, rules: Rules, unusual: bool = False) -> Detail:
    unknown = turn.hidden_size - len(turn.deduced)
    key = "all-unknown" if not turn.deduced else "some-unknown" if unknown else "none-unknown"
    sums = [sum(kept) for kept in shares]
    lines = [_say(key, deduced=turn.deduced, unknown=unknown)]
    if min(sums) < max(sums):
        lines.append(_say("range", least=min(sums), most=max(sums)))
    lines.append(_say("guilty-from", limit=least_guilty(turn, rules)))
    if unusual:
        lines.append(_say("unusual"))
    return Detail(_say("title.their-hand"), tuple(lines))


def exact_odds(view: View) -> Detail:
    def line(name: str) -> Phrase:
        odds = odds_if_offered(view.table.turn, view.gone, ASSUMED[name], view.rules, view.players)
        elder = _say(f"assumed.{name}")
        return (
            _say("exact", elder=elder, chance=odds.guilty) if odds else _say("never", elder=elder)
        )

    return _detail("exact", map(line, ASSUMED))


def _offers_so_far(view: View) -> Iterator[Phrase]:
    table, elder = view.table, view.table.turn.elder
    turns = [turn for turn in table.past if turn.elder == elder]
    if not turns:
        yield _say("no-offers")
        return
    verdicts = [turn.verdict for turn in turns if turn.verdict]
    calls = sum(turn.one_more for turn in turns)
    yield _say("offers-and-calls" if calls else "offers", offers=len(turns), calls=calls)
    caught = sum(verdict.guilty for verdict in verdicts)
    yield _say("caught", doubts=len(verdicts), caught=caught) if verdicts else _say("undoubted")
    strategy = balanced.strategy(view.players, table.rules)
    mixes = habits.by_mix(habits.elder_belief(strategy, view.players, table.past, view.seat, elder))
    for mix, weight in mixes.items():
        if weight >= NAMED_FROM:
            yield _say("fits", habit=_say(f"habit.{mix}"))


def _splits(view: View, advice: Advice[Move]) -> Iterator[Phrase]:
    for kept in dict.fromkeys([best_share(advice.choices), honest_share(view)]):
        yield _split(view, kept)
    yield from _one_more(view)


def _split(view: View, kept: Cards) -> Phrase:
    verdict = view.rules.judge(kept, without(view.hand, kept), view.table.turn.one_more)
    points = {"own": sum(verdict.to_elder), "theirs": sum(verdict.to_younger)}
    return _say("bluff" if verdict.guilty else "safe", kept=kept, points=sum(kept), **points)


def _one_more(view: View) -> Iterator[Phrase]:
    if view.table.one_more_refusal():
        return
    if view.table.after(CalledOneMore()).ending:
        yield Phrase("hanbunko.companion.one-more-ends")
    else:
        now, after, chance = one_more_outlook(view.hand, view.gone, view.rules)
        yield Phrase("hanbunko.odds.one-more.answer", now=now, mean=mean(after), chance=chance)


def _answers_so_far(view: View) -> Iterator[Phrase]:
    turns = [turn for turn in view.table.past if turn.younger == view.table.turn.younger]
    verdicts = [turn.verdict for turn in turns if turn.verdict]
    right = sum(verdict.guilty for verdict in verdicts)
    key = "doubts" if verdicts else "no-doubts" if turns else "no-answers"
    yield _say(key, answers=len(turns), doubts=len(verdicts), right=right)
