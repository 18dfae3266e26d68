"""What an author's step may show in place of a table: characters, their wins, and chances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.errors import SetupError
from hanbun.records import player_name
from hanbun.simulation.results import Report, Tally
from hanbun.widgets.parts.faces import GUESTS, portrait
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

MAX_BARS = 6


@dataclass(frozen=True)
class Exhibit:
    # Each character's name and a few words about them, in the order of play.
    lineup: Sequence[tuple[str, str]] = ()
    report: Report | None = None
    bars: Sequence[tuple[str, float]] = ()

    def __bool__(self) -> bool:
        return bool(self.lineup or self.bars)


def _character(given: object) -> tuple[str, str]:
    match given:
        case (str(name), str(about)):
            return player_name(name), about
    raise SetupError("character", given=checks.quoted(given))


def _bars(given: object) -> list[tuple[str, float]]:
    if not isinstance(given, Mapping):
        raise checks.wrong_type(given, "dict", "bars")
    if not 0 < len(given) <= MAX_BARS:
        raise SetupError("option-count", name="bars", most=MAX_BARS)
    bars = []
    for label, value in given.items():
        share = checks.as_fraction(value)
        if share is None or not 0 <= share <= 1:
            raise SetupError("bar", label=checks.quoted(label), given=checks.quoted(value))
        bars.append((str(label), float(share)))
    return bars


def read_exhibit(lineup: object = None, report: object = None, bars: object = None) -> Exhibit:
    characters = () if lineup is None else tuple(map(_character, checks.items_of(lineup, "lineup")))
    if lineup is not None and not 0 < len(characters) <= len(GUESTS):
        raise SetupError("option-count", name="lineup", most=len(GUESTS))
    if report is not None and not isinstance(report, Report):
        raise checks.wrong_type(report, "Report", "report")
    if report is not None and len(report.bots) != len(characters):
        raise SetupError("lineup-of-report", bots=len(report.bots))
    return Exhibit(characters, report, () if bars is None else _bars(bars))


def _unknown() -> Html:
    return tag("b.unknown", "?", aria_hidden=True)


def _column(words: Words, tally: Tally) -> Child:
    low, high = tally.interval
    return tag(
        "span.column",
        tag("b", words.format_field(tally.share, "%")),
        tag("small", words("study.span", low=low, high=high)),
        tag("i", style=f"--hb-share: {tally.share:.3f}"),
        data_key="column",
    )


def _lineup(words: Words, exhibit: Exhibit, revealed: bool) -> Html:
    tallies = exhibit.report.bots if exhibit.report and revealed else ()
    # Only a lead that isn't likely to be luck earns the crown.
    ranked = sorted(tallies, key=lambda tally: tally.share, reverse=True)
    winner = ranked[0] if ranked and ranked[0].interval[0] > ranked[1].interval[1] else None

    def character(seat: int, name: str, about: str) -> Html:
        tally = tallies[seat] if tallies else None
        points = words("exhibit.points", points=round(tally.mean_points)) if tally else ""
        wins = tag("span.standing", _column(words, tally) if tally else _unknown())
        return tag(
            "li",
            portrait(words, name, seat, crowned=tally is not None and tally is winner),
            tag(
                "span.plaque",
                tag("b", name),
                tag("span", about),
                tag("small", points) if points else None,
            ),
            wins if exhibit.report else None,
        )

    return tag("ol.lineup", (character(seat, *pair) for seat, pair in enumerate(exhibit.lineup)))


def _bar(words: Words, label: str, share: float, revealed: bool) -> Html:
    filled = tag("i", style=f"--hb-share: {share:.3f}") if revealed else None
    number = tag("b", words.format_field(share, "%")) if revealed else _unknown()
    return tag("li", tag("span", label), number, tag("span.track", filled))


def exhibited(words: Words, exhibit: Exhibit, revealed: bool = True) -> Html:
    """Until it is `revealed`, each number is a question mark, and is nowhere in the markup."""
    bars = [_bar(words, label, share, revealed) for label, share in exhibit.bars]
    report = exhibit.report
    cloth = tag(
        "div.felt.exhibit",
        _lineup(words, exhibit, revealed) if exhibit.lineup else None,
        tag("ul.bars", bars) if bars else None,
        tag("p.legend", words("exhibit.wins", games=report.games)) if report else None,
    )
    return tag("div.tabletop", cloth, data_key="exhibit")
