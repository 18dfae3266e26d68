"""Text going in and out: fields, uploads, downloads and shared links."""

import base64
import binascii
from collections.abc import Callable, Sequence

from hanbun import records
from hanbun.core.position import AnyPosition, seen_from
from hanbun.core.text import read_text
from hanbun.errors import HanbunError
from hanbun.records import links
from hanbun.widgets.parts.controls import choice, row, yes_no
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Action, Child, Html, control, tag
from hanbun.wording import Words

MAX_FIELD = 60


def text_input(
    name: str, value: str, change: Action, *, limit: int = MAX_FIELD, **attributes: object
) -> Html:
    return control(
        "input.text",
        name,
        lambda text: change(text[:limit]),
        value=value,
        maxlength=limit,
        autocomplete="off",
        **attributes,
    )


def labelled(label: str, field: Html) -> Html:
    return tag("label.field", tag("span.label", label), field)


def paste_box(label: str, value: str, change: Action) -> Html:
    def read(text: str) -> object:
        return change(read_text(text, HanbunError))

    # HTML drops a line break that follows the opening tag, so give it one to drop.
    return labelled(label, control("textarea.text", "paste", read, "\n" + value, rows=5))


def upload(label: str, take: Callable[[bytes], object]) -> Html:
    def read(content: str) -> object:
        try:
            data = base64.b64decode(content, validate=True)
        except (binascii.Error, ValueError) as error:
            raise HanbunError("encoding") from error
        return take(data)

    return tag("label.button.upload", label, control("input", "file", read, type="file"))


def download(label: str, filename: str, data: str | bytes) -> Html:
    content = base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
    href = f"data:application/octet-stream;base64,{content}"
    return tag("a.button", label, href=href, download=filename)


def unreadable(words: Words, text: str) -> Html:
    """Stored text that can't be read, to download."""
    link = download(words("files.download-raw"), "unreadable.txt", text)
    return tag("div", tag("p.small", words("files.unreadable")), row(link))


def unsaved_warning(words: Words) -> Html:
    """Shown by the browser, and only where it can't store."""
    return tag("p.unsaved", words("files.unsaved"), data_key="unsaved")


def sharing(
    words: Words,
    address: str,
    position: AnyPosition,
    names: Sequence[str],
    private: bool,
    choose: Callable[[bool], object],
    *,
    on_records_page: bool = False,
) -> Child:
    """Every way out for a position. Hidden cards stay out of all unless `private` asks for them."""
    view = seen_from(position, 0)
    secret = not position.over and view.public() != position
    record = records.dumps(view.public() if secret and not private else position, names)
    filename = f"{position.game_name}.txt"
    link = f"{address}records.html#{links.pack(record)}"
    ways_in = (
        labelled(
            words("files.link"), tag("input.text", value=link, readonly=True, data_key="link")
        ),
        None if on_records_page else row(tag("a.button", words("game.review"), href=link)),
    )
    return (
        choice("private", words("files.private"), yes_no(words), private, choose)
        if secret
        else None,
        tag("p.hint", words("files.reveals"), role="alert") if secret and private else None,
        row(download(words("files.download"), filename, record), key="download"),
        # An own notebook has no address.
        ways_in if address and page_link("records") else None,
    )
