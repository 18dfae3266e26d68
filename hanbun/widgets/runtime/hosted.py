"""A running panel, as every host gets it. `protocols.py` has the contract."""

from hanbun.widgets.runtime.host import Frame, Host
from hanbun.widgets.runtime.panel import AnyPanel
from hanbun.widgets.runtime.protocols import About, Embed


class HostedPanel:
    def __init__(self, panel: AnyPanel, game: str, needs: list[str], embed: Embed) -> None:
        self.host = host = Host(panel)
        due = panel.pending(host.state) is not None
        changes = host.drawing.taps or panel.linked or panel.watches or due
        self.about = About(key=panel.key, game=game, needs=needs if changes else [], embed=embed)

    def page(self) -> str:
        return self.host.page()

    def answer(self, message: object) -> Frame | None:
        return self.host.receive(message)
