"""Text going in and out: fields, uploads and downloads."""

import base64
import binascii
from collections.abc import Callable
from functools import partial

from hanbun.core.text import CODE_PAGES, read_text, readings, telling_words
from hanbun.errors import HanbunError
from hanbun.widgets.parts.controls import live, row
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Action, Child, Html, button, control, tag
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


def link_field(label: str, address: str, page: str, fragment: str) -> Child:
    """A link to copy. An own notebook has no `address`, and so no link."""
    if not address or not page_link(page):
        return None
    value = f"{address}{page}.html#{fragment}"
    return labelled(label, tag("input.text", value=value, readonly=True, data_key="link"))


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


def which_reading(
    words: Words, data: bytes, take: Callable[[str], object], cancel: Callable[[], object]
) -> Child:
    """For a file with two readings. `take` is given the encoding of the one that is tapped."""
    options = (
        button(
            f"reading:{encoding}",
            partial(take, encoding),
            tag("b", telling_words(text)),
            " ",
            tag("small", CODE_PAGES[encoding]),
            style="button.reading",
        )
        for encoding, text in readings(data).items()
    )
    return (
        live(tag("p.answer", words("files.which-reading"))),
        row(options, key="readings"),
        row(button("cancel", cancel, words("files.cancel"), style="button.quiet"), key="cancel"),
    )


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
