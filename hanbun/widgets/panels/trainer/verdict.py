"""What the trainer says of an answer, and of all the answers so far."""

from collections.abc import Sequence

from hanbun.core.spec import AnyAdviser
from hanbun.teaching.drills import mistakes_open
from hanbun.teaching.progress import Progress
from hanbun.teaching.review import Judged
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

# A loss under this share of a mistake isn't worth a figure.
LEAST_SHOWN = 0.25


def verdict(adviser: AnyAdviser, words: Words, judged: Judged) -> Html:
    loss, move = judged.loss, adviser.name_move(judged.view, judged.played.move)
    if loss.is_mistake:
        return tag("p.verdict.wrong", words("train.mistake", move=move, loss=judged.cost))
    if judged.played is judged.best:
        key = "best"
    elif judged.played.mix:
        key = "in-the-mix"
    else:
        key = "close" if loss.size >= LEAST_SHOWN else "as-good"
    said = [words(f"train.{key}", move=move, loss=loss.phrase)]
    if not mistakes_open(judged.advice):
        said.append(words("train.no-mistakes"))
    return tag("p.verdict.right", words("sentence-gap").join(said))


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
