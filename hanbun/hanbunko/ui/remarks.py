"""What the companion says about the decision at hand."""

from hanbun.core.counting import mean, without
from hanbun.hanbunko.events import Accepted, CalledOneMore
from hanbun.hanbunko.odds import doubt_odds
from hanbun.hanbunko.rules import HAND_SIZE, judge, safe_share, shares
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.tracker import Tracker, Wants
from hanbun.hanbunko.ui.elder_tools import one_more_outlook
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat, Words


def remarks(tracker: Tracker, context: BoardContext) -> Child:
    view, words = tracker.latest, context.words
    turn = view.table.turn
    mine, answering = turn.elder == view.seat, view.table.phase is Phase.ANSWER
    shown: Child = None
    if context.counts_only or tracker.doubted:
        pass
    elif mine and (answering or tracker.wants is Wants.OFFER):
        shown = (
            tag("p.small", words("companion.hidden")) if context.hidden else _for_elder(view, words)
        )
    elif answering:
        shown = _for_younger(view, words)
    if shown is None:
        halving = [phrase for phrase in context.story if phrase.rule == "H8"]
        fresh = view.table.phase is Phase.SHOW
        told = [
            p for p in context.story if not (context.hidden and p.key.endswith("accepted-yours"))
        ]
        shown = (
            (tag("p.answer", words.say(p)) for p in halving if fresh),
            story(view.game_name, words, told),
        )
    return shown


def _for_younger(view: View, words: Words) -> Child:
    turn = view.table.turn

    def say(key: str, **facts: object) -> str:
        roles = {"elder": Seat(turn.elder), "younger": Seat(turn.younger)}
        return words(f"hanbunko.companion.{key}", **roles, **facts)

    odds = doubt_odds(turn.offer, turn.known, view.gone, turn.one_more, size=turn.size)
    to_elder, to_younger = odds.points_if_doubted()
    accepted = view.after(Accepted())
    gain = accepted.seen_score(turn.younger)[0] - view.seen_score(turn.younger)[0]
    outcome = "accept-ends" if accepted.over else "accept"
    return (
        tag("p.answer", say("guilty" if odds.guilty < 1 else "certain", chance=odds.guilty)),
        tag(
            "p",
            tag("b", words("hanbunko.doubt")),
            " ",
            say("doubt", theirs=to_elder, own=to_younger),
        ),
        tag(
            "p",
            tag("b", words("hanbunko.accept")),
            " ",
            say(outcome, kept=mean(odds.kept_sum), offer=turn.offer, gain=gain),
        ),
    )


def _for_elder(view: View, words: Words) -> Child:
    turn = view.table.turn
    hand = view.hand_on(turn)
    if len(hand) < turn.size:  # a shared position may leave the hand out
        return None

    def split(kept: tuple[int, ...]) -> Html:
        verdict = judge(kept, without(hand, kept), turn.one_more)
        points = f"{sum(kept)}→{sum(verdict.to_elder)}" if verdict.guilty else f"{sum(kept)} ✓"
        chosen = ".chosen" if turn.offer and kept == without(hand, turn.offer) else ""
        finding = "guilty" if verdict.guilty else "innocent"
        return tag(f"li.split{chosen}", " ".join(map(str, kept)), tag(f"span.{finding}", points))

    return (
        tag("p.answer", words("hanbunko.companion.safe", kept=safe_share(hand, turn.one_more))),
        None if turn.offer or view.table.one_more_refusal() else tag("p", _one_more(view, words)),
        tag("ul.split-list", map(split, sorted(shares(hand), key=sum, reverse=True))),
        tag("p.small", words("hanbunko.companion.splits")),
    )


def _one_more(view: View, words: Words) -> str:
    if view.after(CalledOneMore()).over:
        return words("hanbunko.companion.one-more-ends")
    assert len(view.hand) == HAND_SIZE  # a short hand means an empty deck
    _, after, chance = one_more_outlook(view.hand, view.gone)
    return words("hanbunko.companion.one-more", chance=chance, mean=mean(after))
