"""What the companion says about the scores, and about a game that is over."""

from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Words


def ranges_note(view: View, words: Words) -> Child:
    ranges = any(view.known_score(seat)[1] for seat in range(view.players))
    return tag("p.small", words("hanbunko.companion.ranges")) if ranges else None


def last_turn(view: View, context: BoardContext) -> Child:
    words = context.words
    halving = (tag("p.answer", words.say(p)) for p in context.story if p.rule == "H8")
    told = [p for p in context.story if not (context.hidden and p.key.endswith("accepted-yours"))]
    return halving, story(view.game_name, words, told)
