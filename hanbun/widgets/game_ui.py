"""All that shared panels know of how a game is drawn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic

from hanbun.core.position import AnyPosition, ViewT, seen_from
from hanbun.core.spec import AnySpec
from hanbun.errors import SetupError
from hanbun.games import GAMES
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.board import AnyCompanionUI
from hanbun.widgets.parts.felt import Play
from hanbun.widgets.parts.switches import own_rules_note
from hanbun.widgets.runtime import assets
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.panel import AnyPanel
from hanbun.wording import Words

# From a language to a panel.
MakePanel = Callable[[str], AnyPanel]


@dataclass(frozen=True)
class GameUI(Generic[ViewT]):
    spec: AnySpec
    # The table, which takes taps if it is given a `Play`.
    felt: Callable[[ViewT, Words, Play | None], Html]
    components: Callable[[Words], Html]
    # The rest are functions, so that a page imports only what it shows.
    tools: Callable[[], Mapping[str, MakePanel]] = dict
    findings: Callable[[], Mapping[str, MakePanel]] = dict
    companion: Callable[[], AnyCompanionUI] | None = None
    card_editor: MakePanel | None = None
    # What a step of the teach may show in place of the table, by name.
    pictures: Callable[[], Mapping[str, Callable[[ViewT, Words], Html]]] = dict
    # The components of a reader's own box, from their card file.
    own_components: Callable[[Words, str], Html] | None = None
    # Where the function is that describes a view for `svg`, as `module:NAME`.
    scene: str = ""
    grid: MakePanel | None = None
    what_if: MakePanel | None = None
    # From a language, and rules if they aren't the site's.
    ask: Callable[[str, object], AnyPanel] | None = None

    def notice(self, view: ViewT, words: Words) -> Child:
        spec, cards = self.spec, self.spec.cards
        made_up = own_cards.stand_in_notice(spec, words, cards.of_view(view)) if cards else None
        return own_rules_note(spec, words, view.table.rules), made_up

    def picture(self: "AnyUI", position: AnyPosition) -> str:
        """For a notebook. A whole game is seen from the seat that is to move."""
        view, words = seen_from(position, position.to_move or 0), Words()
        style = tag("style", Html(assets.style()))
        return tag("div.panel", style, self.felt(view, words, None), self.notice(view, words)).text

    def svg(self, position: AnyPosition, names: Iterable[str], language: str) -> str:
        from hanbun.widgets.parts.svg.layout import document

        if not self.scene:
            raise SetupError("no-picture")
        view = seen_from(position, position.to_move or 0)
        return document(resolve_name(self.scene), view, names, language)


AnyUI = GameUI[Any]


def ui_of(game: str) -> AnyUI:
    ui: AnyUI = resolve_name(GAMES[game].ui)
    return ui
