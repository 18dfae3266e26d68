"""What stands in for a panel that is all advice, on a site whose rules have not been solved."""

from hanbun.widgets.parts.advice import unsolved_note
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.panel import Panel, Still


class UnsolvedPanel(Panel[Still]):
    def start(self) -> Still:
        return Still()

    def draw(self, state: Still) -> Html:
        return unsolved_note(self.words)
