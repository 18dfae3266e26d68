"""One quiet button for a panel's table as a picture, and for the code that embeds the panel.

Neither is made until the button is tapped. `dialog.js` adds the PNG and the site's address.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from urllib.parse import quote

from hanbun.core.position import AnyView, seen_from
from hanbun.widgets.game_ui import ui_of
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.files import labelled
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Dialog
from hanbun.widgets.runtime.site_settings import on_site
from hanbun.wording import Words

if TYPE_CHECKING:
    from hanbun.widgets.parts.svg.layout import Svg

TAP = "take-away"


@dataclass(frozen=True)
class Embed:
    title: str
    # Gives the fragment of the link that opens the panel as it stands.
    fragment: Callable[[], str] = str


def take_away(
    words: Words,
    gate: Gate,
    embed: Embed | None = None,
    *,
    icon: bool = False,
    asks: bool = False,
    concealed: bool = False,
) -> Child:
    """With `icon`, it has no words on it, for a row that is full.

    It `asks` about hidden cards where the panel has no room to.
    A `concealed` picture leaves out the tallies that would answer a lesson's question.
    """
    if not ui_of(gate.position.game_name).scene:
        return None
    label = words("take-away.both" if embed and on_site() else "take-away.picture")

    def opened(consent: bool = gate.consent) -> Dialog:
        answered = replace(gate, consent=consent)
        picture = _picture(words, seen_from(answered.position, 0), concealed)
        question = answered.question(words, opened) if asks else None
        return _dialog(words, label, (question, picture), embed)

    if icon:
        return button(TAP, opened, style="button.quiet.take-away", aria_label=label, title=label)
    return button(TAP, opened, label, style="button.quiet.take-away")


def embed_only(words: Words, embed: Embed) -> Html:
    """For a panel with no table. It shows only where the site has a page to embed."""
    label = words("take-away.embed")
    opened = partial(_dialog, words, label, None, embed)
    return button(TAP, opened, label, style="button.quiet.take-away.if-embeddable")


def _dialog(words: Words, title: str, picture: Child, embed: Embed | None) -> Dialog:
    close = tag("button.button.quiet", words("take-away.close"), autofocus=True)
    content = (
        tag("form", tag("b", title), close, method="dialog"),
        picture,
        _embedding(words, embed) if embed else None,
    )
    return Dialog(tag("dialog.panel.dialog", content, lang=words.language, aria_label=title))


def picture_of(words: Words, view: AnyView, concealed: bool = False) -> "Svg":
    from hanbun.widgets.parts.svg.layout import worded_document

    scene = resolve_name(ui_of(view.game_name).scene)(view, words)
    return worded_document(scene.concealed() if concealed else scene, view, words)


def _picture(words: Words, view: AnyView, concealed: bool) -> Child:
    svg = picture_of(words, view, concealed)
    source = f"data:image/svg+xml,{quote(svg, safe=' /=:,')}"
    return (
        tag("img", src=source, alt=svg.description),
        row(
            tag("a.button", words("take-away.png"), download=f"{view.game_name}.png"),
            tag("a.button", words("take-away.svg"), download=f"{view.game_name}.svg", href=source),
        ),
    )


def _embedding(words: Words, embed: Embed) -> Html:
    copy = tag("button.button", words("take-away.copy"), data_done=words("take-away.copied"))
    return tag(
        "div",
        labelled(words("take-away.code"), tag("textarea.text", readonly=True, rows=3)),
        row(copy),
        data_fragment=embed.fragment(),
        data_title=embed.title,
    )
