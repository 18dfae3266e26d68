"""Uses a panel as a browser would, through its messages alone."""

from hanbun.hanbunko.moves import Keep
from hanbun.widgets.runtime.host import Host
from hanbun.widgets.runtime.html import Html


class Reader:
    def __init__(self, panel, stored=None, **opening):
        self.host = Host(panel)
        self.stored = {} if stored is None else stored
        self.send({"kind": "open", "stored": self.stored, **opening})

    def tap(self, *names, value=""):
        for name in names:
            assert name in self.host.drawing.taps, (name, list(self.host.drawing.taps))
            self.send({"kind": "tap", "name": name, "value": value})
        return self

    def visit(self, kind):
        """The page and the fragment to which the first button of this kind leads."""
        name = next(name for name in self.taps if name.partition(":")[0] == kind)
        page, fragment = self.tap(name).frame["visit"].split("#")
        return page.partition(".")[0], fragment

    def wait(self, steps=10_000):
        """Let the panel do what it does by itself."""
        for _ in range(steps):
            if self.frame["later"] is None:
                break
            self.send({"kind": "later"})
        return self

    def catch_up(self):
        """As when another tab has written to storage."""
        self.send({"kind": "stored", "stored": self.stored})
        return self

    def send(self, message):
        self.frame = self.host.receive(message)
        for key, text in self.frame.get("saves", {}).items():
            self.stored[key] = text
            if text is None:
                del self.stored[key]

    @property
    def taps(self):
        return list(self.host.drawing.taps)

    @property
    def text(self):
        return Html(self.frame["html"]).plain

    @property
    def refusal(self):
        return self.frame.get("refusal")


def solving_taps(lesson):
    """The names of the taps that finish a lesson."""
    if lesson.predict:
        return [f"choice:{lesson.options.index(lesson.answer)}"]
    taps = []
    for done, move in enumerate(lesson.solution):
        if not move.startswith("keep"):
            taps.append(move)
            continue
        kept = [int(card) for card in move.split()[1:]]
        for index, card in enumerate(lesson.attempt(lesson.solution[:done]).view.hand):
            if card in kept:
                kept.remove(card)
            else:
                taps.append(f"card:{index}")
        taps.append("offer")
    return taps


def taps_for(move, hand):
    """The names of the taps that make a move at the table."""
    if not isinstance(move, Keep):
        return [str(move)]
    given = (i for i, card in enumerate(hand) if hand[:i].count(card) >= move.cards.count(card))
    return [*(f"card:{index}" for index in given), "offer"]
