"""What the rules of thumb make of a position, beside its advice."""

from hanbun.core.advice import AnyAdvice
from hanbun.core.position import AnyView
from hanbun.games import GAMES
from hanbun.teaching.drills import is_mistake
from hanbun.teaching.review import Judged
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words


def thumb_note(words: Words, view: AnyView, advice: AnyAdvice, quoted: bool = True) -> Html:
    spec = GAMES[view.game_name]
    assert spec.adviser
    assert spec.training
    rules = spec.training.rules_of_thumb(view)
    rule, move = spec.training.follow_thumb(view)
    judged = Judged(view, advice, next(c for c in advice.choices if c.move == move))
    key = "fails" if is_mistake(judged) else "works"
    if judged.varied and judged.played is not judged.best:
        key = "at-times"
    facts = {"number": list(rules).index(rule) + 1, "move": spec.adviser.name_move(view, move)}
    sentence = (words("sentence-gap"), words.say(rules[rule])) if quoted else None
    return tag("p.small", tag("b", words(f"thumb.{key}", **facts)), sentence)
