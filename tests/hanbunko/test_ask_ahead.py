"""Each answer that Ask's page gives before Python has started is the one that Python would give."""

import json
from random import Random

import pytest

from hanbun.hanbunko.ai import first_verdicts
from hanbun.hanbunko.cards import COPIES
from hanbun.hanbunko.rules import PLAYERS
from hanbun.hanbunko.ui.ask import Ask, Asked
from hanbun.hanbunko.ui.ask_ahead import AskAhead
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import LANGUAGES
from tests.widgets.reader import Reader


class Tables:
    """Reads stored answers as `answers.js` does. A state is the number of each field's value."""

    def __init__(self, panel):
        self.stored = json.loads(json.dumps(panel.stored_answers()))
        self.values = self.stored["values"]

    def drawings(self, picks):
        for part in self.stored["parts"]:
            row = 0
            for field in part["fields"]:
                row = row * len(self.values[field]) + picks[field]
            yield part["drawings"][part["rows"][row]]

    def html(self, picks):
        pieces = [*(drawing["html"] for drawing in self.drawings(picks)), ""]
        return "".join(a + b for a, b in zip(self.stored["around"], pieces, strict=True))

    def taps(self, picks):
        every = (tap for drawing in self.drawings(picks) for tap in drawing["taps"].items())
        moves = {name: picks | changes for name, changes in every}
        return {name: after for name, after in moves.items() if all(self.drawings(after))}

    def state(self, picks):
        picked = {field: self.values[field][number] for field, number in picks.items()}
        return self.stored["start"]["state"] | picked


def site(monkeypatch, **switches):
    monkeypatch.setenv(VARIABLE, SiteSettings(switches=switches).encode())


@pytest.mark.slow
@pytest.mark.parametrize("may_call", [True, False])
@pytest.mark.parametrize("players", PLAYERS)
def test_every_stored_verdict_is_the_live_one(players, may_call, monkeypatch):
    site(monkeypatch, one_more=may_call)
    ask, (phrases, numbers) = Ask("en"), first_verdicts.stored(players, may_call)
    assert len(numbers) == len(COPIES) * (285 + 1000 * may_call)
    for (shown, called, offer), number in numbers.items():
        state = Asked(players=players, known=(shown,), one_more=called, offer=offer)
        assert phrases[number] == ask.value(state).why, state


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "switches"),
    [
        *((language, {}) for language in LANGUAGES),
        ("en", {"one_more": False, "signal": "drawn", "last_hand": "scored"}),
    ],
)
def test_stored_taps_lead_to_the_state_and_the_drawing_that_python_would(
    language, switches, monkeypatch
):
    site(monkeypatch, **switches)
    tables, reader, chance = Tables(AskAhead(language)), Reader(Ask(language)), Random(language)
    picks, answered = dict.fromkeys(tables.values, 0), 0
    for _ in range(600):
        assert tables.html(picks) == reader.frame["html"]
        assert tables.state(picks) == json.loads(reader.frame["state"])["state"]
        taps = tables.taps(picks)
        entering = {n for n in reader.taps if n.startswith(("key", "offer", "one", "cl", "pl"))}
        assert entering <= taps.keys()
        answered += "referee" in reader.taps
        name = chance.choice([*taps, *["clear"] * ("clear" in taps)])
        picks = taps[name]
        assert not reader.tap(name).refusal
    assert answered > 100
