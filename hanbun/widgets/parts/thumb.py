"""What the rules of thumb make of a position, beside its advice."""

from hanbun.core.advice import AnyAdvice
from hanbun.core.position import AnyView
from hanbun.games import GAMES
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words


def thumb_note(words: Words, view: AnyView, advice: AnyAdvice, quoted: bool = True) -> Html:
    spec = GAMES[view.game_name]
    assert spec.adviser
    assert spec.training
    rules = spec.training.rules_of_thumb(view)
    rule, move = spec.training.follow_thumb(view)
    loss = advice.loss(move)
    key = "works" if move == advice.choices[0].move else "fails" if loss.is_mistake else "differs"
    facts = {"number": list(rules).index(rule) + 1, "move": spec.adviser.name_move(view, move)}
    sentence = (words("sentence-gap"), words.say(rules[rule])) if quoted else None
    return tag("p.small", tag("b", words(f"thumb.{key}", loss=loss.phrase, **facts)), sentence)
