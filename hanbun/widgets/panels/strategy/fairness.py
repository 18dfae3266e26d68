"""What long simulations say of the seats and the switches."""

from hanbun import studies
from hanbun.simulation import Result, Tally
from hanbun.widgets.panels.strategy.finding import Finding, changed_switches, switches_note
from hanbun.widgets.parts import charts
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.parts.switches import setting_text
from hanbun.widgets.runtime.html import Child, Html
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
