"""What long simulations say of the seats and the switches."""

from hanbun import studies
from hanbun.simulation import Result, Tally
from hanbun.studies import head_start
from hanbun.widgets.panels.strategy.finding import Finding, changed_switches, switches_note
from hanbun.widgets.parts import charts
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.parts.switches import setting_text
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Phrase, Words


def seats_chart(words: Words, result: Result) -> Html:
    seats = {words(f"companion.ordinal.{seat}"): tally for seat, tally in enumerate(result.seats)}
    return charts.shares(words, words("study.seat"), seats)


def _method(words: Words, study: studies.Study) -> str:
    style = Phrase(f"style.{study.plan.bot}")
    return words("study.simulated", games=study.stored().games, style=style)


def _margin(tally: Tally) -> float:
    low, high = tally.interval
    return (high - low) / 2


class Seats(Finding):
    name = "seats"

    def found(self, players: int) -> tuple[str, Child, str]:
        spec, words, changed = self.spec, self.words, changed_switches(self.spec)
        # Each study changes one switch, to one setting.
        studied = studies.Study(spec.name, players).plan.changes
        switch = next((name for name, to in changed.items() if studied.get(name) == to), "")
        followed = {switch: changed.pop(switch)} if switch else {}
        study = studies.Study(spec.name, players, switch)
        result = study.stored()
        worst, *_, best = sorted(range(players), key=lambda seat: result.seats[seat].share)
        told_apart = result.seats[worst].interval[1] < result.seats[best].interval[0]
        sentence = self.say(
            "uneven" if told_apart else "even",
            best=Phrase(f"companion.ordinal.{best}"),
            worst=Phrase(f"companion.ordinal.{worst}"),
            most=result.seats[best].share,
            least=result.seats[worst].share,
        )
        if changed and not followed:
            sentence = words("study.in-force.usual", answer=sentence)
        method = _method(words, study) + switches_note(spec, words, "followed", followed)
        method += switches_note(spec, words, "ignored", changed)
        return sentence, seats_chart(words, result), method


class HeadStart(Finding):
    name = "head-start"

    def found(self, players: int) -> tuple[str, Child, str]:
        spec, words = self.spec, self.words
        found = head_start.HeadStartStudy(spec.name, players).stored()
        (_, before), (lasts, after), (everyones, best) = found
        shares = [seat.share for seat in after]
        sentence = self.say("answer", points=lasts[-1], before=before[-1].share, after=shares[-1])
        is_fair = head_start.unfairness(best) <= head_start.TOLERANCE
        rest = self.say(
            "enough" if lasts == everyones else "fair" if is_fair else "nearly",
            least=min(shares),
            most=max(shares),
            points=everyones,
            within=round(100 * head_start.TOLERANCE),
        )
        rows = (
            ["–".join(map(str, start)), *(words.format_field(s.share, "%") for s in seats)]
            for start, seats in dict(found).items()
        )
        head = [self.say("start"), *(words(f"companion.ordinal.{n}") for n in range(players))]
        usual = studies.Study(spec.name, players)
        switched = (studies.Study(spec.name, players, name).stored() for name in usual.plan.changes)
        method = self.say(
            "method",
            switch=max(result.seats[-1].share for result in switched),
            games=best[0].games,
            style=Phrase(f"style.{usual.plan.bot}"),
            margin=max(map(_margin, before)),
        )
        method += switches_note(spec, words, "ignored", changed_switches(spec))
        return sentence, (tag("p", rest), data_table(head, rows)), method


class Switches(Finding):
    name = "switches"

    def found(self, players: int) -> tuple[str, Child, str]:
        game, words = self.spec.name, self.words
        usual = studies.Study(game, players)
        names = {"": self.say("usual")} | {
            switch: words(f"study.change.{switch}", setting=setting_text(words, game, switch, to))
            for switch, to in usual.plan.changes.items()
        }
        results = {switch: studies.Study(game, players, switch).stored() for switch in names}

        def points(switch: str) -> float:
            return sum(tally.mean_points for tally in results[switch].seats) / players

        rows = (
            [
                names[switch],
                words.say(result.turns / result.games),
                words.say(points(switch)),
                *(words.format_field(result.seats[seat].share, "%") for seat in (0, -1)),
            ]
            for switch, result in results.items()
        )
        head = [self.say("rules"), words(f"study.length.{game}"), words("study.points")]
        most = max(names, key=lambda switch: abs(points(switch) - points("")))
        margin = max(_margin(tally) for result in results.values() for tally in result.seats)
        method = _method(words, usual) + words("sentence-gap") + self.say("margin", margin=margin)
        return (
            self.say("answer", change=names[most], before=points(""), after=points(most)),
            data_table([*head, self.say("first"), self.say("last")], rows, "wrapping"),
            method + switches_note(self.spec, words, "ignored", changed_switches(self.spec)),
        )
