"""What the companion says at once, under the advice. The chances are left to the advice."""

from hanbun.core.counting import without
from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.ai.hidden import guilt, likely_shares
from hanbun.hanbunko.ai.verdict import guilt_in_words
from hanbun.hanbunko.companion import Companion, Wants
from hanbun.hanbunko.events import CalledOneMore
from hanbun.hanbunko.rules import shares
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.teaching.reasons import if_random, points_if_accepting_ends, safe_to_keep
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Phrase, Seat, Words


def remarks(companion: Companion, context: BoardContext) -> Child:
    view, words = companion.latest, context.words
    turn = view.table.turn
    mine, answering = turn.elder == view.seat, view.table.phase is Phase.ANSWER
    if context.counts_only or companion.doubted:
        return last_turn(view, context)
    if mine and (answering or companion.wants is Wants.OFFER):
        if context.hidden:
            return tag("p.small", words("companion.hidden"))
        return _for_elder(view, words) or last_turn(view, context)
    return _on_offer(view, words) if answering else last_turn(view, context)


def last_turn(view: View, context: BoardContext) -> Child:
    """The result (H14) is left to the scores, which Hide can cover."""
    told = [phrase for phrase in context.story if phrase.rule != "H14"]
    if context.hidden:
        told = [phrase for phrase in told if not phrase.key.endswith("accepted-yours")]
    fresh = view.table.phase is Phase.SHOW
    return context.news(view, told, [phrase for phrase in told if fresh and phrase.rule == "H8"])


def logged(view: View) -> Phrase:
    turn = view.table.past[-1]
    answer = Phrase("hanbunko.log.accepted", younger=Seat(turn.younger))
    if turn.verdict:
        answer = Phrase("hanbunko.log.doubted", younger=Seat(turn.younger), kept=turn.verdict.kept)
    key = ("carried" if turn.shown is None else "shown") + "-one-more" * turn.one_more
    facts = {"elder": Seat(turn.elder), "shown": turn.shown, "offer": turn.offer}
    return Phrase(f"hanbunko.log.{key}", answer=answer, **facts)


def _on_offer(view: View, words: Words) -> Child:
    turn, points = view.table.turn, points_if_accepting_ends(view)
    key = "accept" if points is None else "accept-ends"
    outcome = words(
        f"hanbunko.remark.{key}", younger=Seat(turn.younger), offer=turn.offer, points=points
    )
    if turn.younger == view.seat:
        return tag("p", outcome)
    if not is_solved(view.players, view.rules):
        return tag("p.answer", words.say(if_random(view))), tag("p", outcome)
    # An onlooker has nothing to decide, and so no advice to give the chance.
    guilty = guilt_in_words(guilt(likely_shares(view), turn, view.rules))
    said = words("hanbunko.remark.onlooker", elder=Seat(turn.elder), guilty=guilty)
    return tag("p.answer", said), tag("p", outcome)


def _for_elder(view: View, words: Words) -> Child:
    turn = view.table.turn
    hand = view.hand_on(turn)
    if len(hand) < turn.size:  # a shared position may leave the hand out
        return None

    def split(kept: tuple[int, ...]) -> Html:
        verdict = view.rules.judge(kept, without(hand, kept), turn.one_more)
        points = f"{sum(kept)}→{sum(verdict.to_elder)}" if verdict.guilty else f"{sum(kept)} ✓"
        chosen = ".chosen" if turn.offer and kept == without(hand, turn.offer) else ""
        finding = "guilty" if verdict.guilty else "innocent"
        return tag(f"li.split{chosen}", " ".join(map(str, kept)), tag(f"span.{finding}", points))

    may_call = not turn.offer and not view.table.one_more_refusal()
    call_ends = may_call and view.after(CalledOneMore()).over
    return (
        tag("p", words("hanbunko.companion.one-more-ends")) if call_ends else None,
        tag(
            "p", words.say(safe_to_keep("hanbunko.companion.safe", hand, turn.one_more, view.rules))
        ),
        tag(
            "div.every-split",
            tag("ul.split-list", map(split, sorted(shares(hand), key=sum, reverse=True))),
            tag("p.small", words("hanbunko.companion.splits")),
        ),
    )
