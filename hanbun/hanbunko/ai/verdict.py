"""Advice in words that can be read aloud: what to do, and then why."""

from collections.abc import Sequence
from dataclasses import replace

from hanbun.core.advice import Advice, Choice, in_ten, is_toss_up, tenths, weighed
from hanbun.core.counting import without
from hanbun.hanbunko.ai.doubt_outcomes import DoubtOutcomes
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.odds import Cheater, Elder
from hanbun.hanbunko.rules import Rules
from hanbun.wording import Phrase

Choices = tuple[Choice[Move], ...]


def _say(key: str, **facts: object) -> Phrase:
    return Phrase(f"hanbunko.why.{key}", **facts)


def _name(move: Move) -> str:
    return "keep" if isinstance(move, Keep) else move.value.replace(" ", "-")


def _worded(choices: Choices, act: Phrase, reason: Phrase) -> tuple[Phrase, Phrase]:
    """The verdict, and how clear it is."""
    if not is_toss_up(choices):
        return _say("clear", act=act, reason=reason), weighed(choices)
    second = choices[1].move
    kept = second.cards if isinstance(second, Keep) else ()
    return _say("toss-up", act=act, reason=reason), _say(f"as-good.{_name(second)}", kept=kept)


def on_answer(choices: Choices, outcomes: DoubtOutcomes) -> Advice[Move]:
    best = choices[0].move
    why, weight = _worded(choices, _say(f"act.{_name(best)}"), _answer_reason(best, outcomes))
    return Advice(choices, why, weight, guilty=outcomes.guilty, break_even=outcomes.break_even)


def assuming(advice: Advice[Move], elder: Elder, would_offer: bool) -> Advice[Move]:
    """The same advice, saying how it takes the elder to split."""
    if isinstance(elder, Cheater):
        named = Phrase("hanbunko.reason.assumed.cheater", rate=elder.rate)
    else:
        named = Phrase(f"hanbunko.reason.assumed.{'random' if elder == 'random' else 'balanced'}")
    key = "assuming" if would_offer else "slipped"
    return replace(advice, why=_say(key, why=advice.why, elder=named))


def guilt_in_words(guilty: float) -> Phrase:
    if 0 < guilty < 1:
        return _say("likely", chance=in_ten(guilty))
    return _say("guilty" if guilty else "innocent")


def _answer_reason(best: Move, outcomes: DoubtOutcomes) -> Phrase:
    doubts, guilty = best is Call.DOUBT, guilt_in_words(outcomes.guilty)
    stated, needed = tenths(outcomes.guilty), tenths(outcomes.break_even)
    if outcomes.guilty == (1 if doubts else 0):
        key = "certain"
    elif doubts and outcomes.loss <= 0:
        key = "nothing-to-lose"
    elif not doubts and outcomes.gain <= 0:
        key = "nothing-to-gain"
    elif doubts:
        # Two chances that round alike can't be set side by side.
        key = "just-over" if stated <= needed else "over" if needed else "cheap"
    else:
        key = "just-under" if stated >= needed else "under" if needed < 10 else "dear"
    return _say(f"answer.{key}", guilty=guilty, needed=needed)


def on_one_more(choices: Choices, ends: bool, rules: Rules) -> Advice[Move]:
    reason = _say("one-more-ends") if ends else _say("one-more", limit=rules.one_more_limit)
    return Advice(choices, *_worded(choices, _say("act.one-more"), reason))


def on_split(
    choices: Choices, hand: Cards, one_more: bool, doubts: float, rules: Rules
) -> Advice[Move]:
    kept = best_share(choices)
    offer = without(hand, kept)
    may_call = any(choice.move is Call.ONE_MORE for choice in choices)
    act = _say("act.keep-without" if may_call else "act.keep", kept=kept, offer=offer)
    key = "safe"
    if rules.is_guilty(sum(kept), sum(offer), one_more):
        key = "bluff" if tenths(doubts) < 5 else "brazen"
    return Advice(choices, *_worded(choices, act, _say(key, doubts=in_ten(doubts))))


def best_share(choices: Sequence[Choice[Move]]) -> Cards:
    return next(choice.move.cards for choice in choices if isinstance(choice.move, Keep))
