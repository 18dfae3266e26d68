"""Ratings, and the drills to come back. This is a stored format: see `docs/formats.md`."""

from dataclasses import dataclass, replace

from hanbun.teaching.drills import Answer

FIRST_RATING = 1000
RATINGS = range(100, 3001)
# What a drill is rated, where the rules of thumb are right and where they go wrong.
PLAIN, HARD = 1000, 1400
# A lead of this many rating points is odds of ten to one.
SCALE = 400
# The most that one answer moves a rating: more while it rests on only a few.
STAKE, EARLY_STAKE, EARLY_DRILLS = 32, 64, 10
# The answers until a miss comes back, and again after each time that it is got right.
GAPS = (3, 10, 30)
MOST_REPEATS, MOST_CHARACTERS = 50, 100_000


@dataclass(frozen=True)
class Rating:
    kind: str
    points: int = FIRST_RATING
    drills: int = 0
    right: int = 0
    # In hundredths of a point.
    lost: int = 0

    def __post_init__(self) -> None:
        if self.points not in RATINGS or not 0 <= self.right <= self.drills or self.lost < 0:
            raise ValueError("no answers lead to this rating")

    def after(self, answer: Answer) -> "Rating":
        """Elo's rule, but luck earns nothing: where no move is wrong, nothing is won."""
        knows = 1 / (1 + 10 ** (((HARD if answer.hard else PLAIN) - self.points) / SCALE))
        expected = knows + (1 - knows) * answer.luck
        stake = EARLY_STAKE if self.drills < EARLY_DRILLS else STAKE
        points = self.points + round(stake * (answer.right - expected))
        return Rating(
            self.kind,
            min(max(points, RATINGS[0]), RATINGS[-1]),
            self.drills + 1,
            self.right + answer.right,
            self.lost + round(100 * answer.lost),
        )


@dataclass(frozen=True)
class Repeat:
    # The position, as in a link.
    drill: str
    kind: str
    # The count of answers from which it is due, and the times in a row that it was got right.
    due: int
    streak: int

    def __post_init__(self) -> None:
        if self.streak not in range(len(GAPS)):
            raise ValueError("no answers lead to this repeat")


@dataclass(frozen=True)
class Progress:
    # The number of the next new drill, and the count of all answers, repeats included.
    dealt: int = 0
    answered: int = 0
    ratings: tuple[Rating, ...] = ()
    repeats: tuple[Repeat, ...] = ()

    def rating(self, kind: str) -> Rating:
        return next((rating for rating in self.ratings if rating.kind == kind), Rating(kind))

    def due(self) -> list[Repeat]:
        """The longest overdue first."""
        return sorted((r for r in self.repeats if r.due <= self.answered), key=lambda r: r.due)

    def after_new(self, number: int, drill: str, answer: Answer) -> "Progress":
        """A new drill is rated once, though another tab may show it too."""
        if number < self.dealt:
            return self
        others = (rating for rating in self.ratings if rating.kind != answer.kind)
        ratings = (*others, self.rating(answer.kind).after(answer))
        rated = replace(self, dealt=number + 1, ratings=ratings)
        return rated._repeating(drill, answer, len(GAPS) if answer.right else 0)

    def after_known(self, drill: str, answer: Answer) -> "Progress":
        """A repeat or a link isn't rated, since its answer may have been seen."""
        waiting = next((repeat for repeat in self.repeats if repeat.drill == drill), None)
        if not answer.right:
            return self._repeating(drill, answer, 0)
        if not answer.mattered:
            return self._repeating(drill, answer, len(GAPS))
        if waiting and waiting.due > self.answered:
            return self
        return self._repeating(drill, answer, waiting.streak + 1 if waiting else 1)

    def _repeating(self, drill: str, answer: Answer, streak: int) -> "Progress":
        answered, repeats = self.answered + 1, [r for r in self.repeats if r.drill != drill]
        if streak < len(GAPS) and len(drill) <= MOST_CHARACTERS:
            repeats.append(Repeat(drill, answer.kind, answered + GAPS[streak], streak))
        del repeats[:-MOST_REPEATS]
        while sum(len(repeat.drill) for repeat in repeats) > MOST_CHARACTERS:
            del repeats[0]
        return replace(self, answered=answered, repeats=tuple(repeats))
