"""What the trainer says of an answer, and of all the answers so far."""

from collections.abc import Sequence

from hanbun.core.spec import AnyAdviser
from hanbun.teaching.drills import answer_of
from hanbun.teaching.progress import Progress
from hanbun.teaching.review import Judged
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

# A smaller loss would be written as 0.
LEAST_SHOWN = 0.05


def verdict(adviser: AnyAdviser, words: Words, judged: Judged) -> Html:
    answer, move = answer_of(judged), adviser.name_move(judged.view, judged.played.move)
    if not answer.right:
        return tag("p.verdict.wrong", words("train.mistake", move=move, loss=judged.loss))
    if judged.played is judged.best:
        key = "best"
    elif judged.varied:
        key = "in-the-mix"
    else:
        key = "close" if answer.lost >= LEAST_SHOWN and judged.best.win is None else "as-good"
    return tag("p.verdict.right", words(f"train.{key}", move=move, points=answer.lost))


def record(game: str, kinds: Sequence[str], words: Words, progress: Progress) -> Child:
    lines = [
        [
            words(f"{game}.kind.{rating.kind}"),
            f"{rating.right}/{rating.drills}",
            words.say(rating.lost / 100 / rating.drills),
        ]
        for rating in map(progress.rating, kinds)
        if rating.drills
    ]
    head = [words(f"train.column.{name}") for name in ("kind", "right", "lost")]
    waiting = len(progress.repeats)
    return (
        data_table(head, lines, "wrapping") if lines else None,
        tag("p.small", words("train.waiting", drills=waiting)) if waiting else None,
    )
