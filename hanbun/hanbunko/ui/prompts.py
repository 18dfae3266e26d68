"""What the companion asks of the table: what to do next, or what happened while it was left."""

from collections.abc import Mapping

from hanbun.hanbunko.companion import Companion, Wants
from hanbun.hanbunko.missed import CARRIED, Gap
from hanbun.hanbunko.table import Phase
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.controls import choice, row
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Seat

_FINDINGS = ("guilty", "guilty-by-limit", "innocent")
_OF_THE_END = ("H10", "H12", "H13")


def what_to_do(companion: Companion, context: BoardContext) -> Child:
    """For a phone in the middle: whose turn it is, and what the rules ask of them."""
    view = companion.latest
    table, turn = view.table, view.table.turn

    def say(key: str, rule: str) -> Phrase:
        facts = {"size": table.rules.hand_size, "limit": table.rules.one_more_limit}
        facts |= {"offer": sum(turn.offer), "drawn": turn.size - len(turn.carried)}
        roles = {"elder": Seat(turn.elder), "younger": Seat(turn.younger)}
        return Phrase(f"hanbunko.do.{key}", rule, **facts, **roles)

    if companion.wants is Wants.HIDDEN:
        return context.next_step(view, say("turn-over", "H6"))
    if table.phase is Phase.ANSWER:
        doubt = say("doubt-at-limit", "H9") if turn.one_more else say("doubt", "H6")
        return context.next_step(view, say("answer", "H5"), doubt)
    if table.phase is Phase.SHOW:
        told = {phrase.key.rpartition(".")[2]: phrase for phrase in context.story}
        findings = [told[key] for key in _FINDINGS if key in told]
        # One paragraph, so that the next step stays in sight on a small phone.
        done = [Phrase("hanbunko.do.halve", "H8", finding=f, **_scores(told)) for f in findings]
        return context.news(view, done), context.next_step(view, say("show", "H2"))
    notes = [phrase for phrase in context.story[-3:] if phrase.rule in _OF_THE_END]
    if not table.one_more_refusal():
        notes.append(say("one-more", "H9"))
    if not turn.carried or turn.one_more or not table.past or table.past[-1].offer != turn.carried:
        return context.next_step(view, say("split", "H4"), *notes)
    scored = Phrase("hanbunko.do.score", "H5", who=Seat(table.past[-1].elder))
    carry = say("carry" if turn.size > len(turn.carried) else "carry-full", "H3")
    return context.news(view, [scored]), context.next_step(view, carry, *notes)


def _scores(told: Mapping[str, Phrase]) -> dict[str, object]:
    whole = told["scored"].facts
    return {**told["halved"].facts, "other": whole["who"], "points": whole["points"]}


def catching_up(gap: Gap, context: BoardContext) -> Child:
    words = context.words
    if gap.carrying:
        return tag("p", words("hanbunko.missed.carrying", elder=Seat(gap.elder)))

    def role(name: str, chosen: int, but: int | None = None) -> Child:
        seats = {seat: words.say(Seat(seat)) for seat in gap.stale.seats_around if seat != but}
        label = words(f"hanbunko.{name}")
        return choice(name, label, seats, chosen, lambda seat: context.enter(f"{name} {seat}"))

    carried = context.key(CARRIED, words("hanbunko.missed.carried"), style="option")
    younger = None if gap.carried else role("younger", gap.younger, but=gap.elder)
    return tag("div.catching-up", role("elder", gap.elder), younger, row(carried))
