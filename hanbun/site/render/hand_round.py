"""The masthead's button that shows the page's address as a QR code, for other phones to scan."""

from hanbun.site.render.bundle import Bundle
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Words

# A host's module whose `renderSVG(text)` draws the code.
SCRIPT = "qr.js"
_SQUARES = (
    "M2 2h6v6H2zM12 2h6v6h-6zM2 12h6v6H2zM12 12h1v1h-1zM17 12h1v1h-1zM12 17h1v1h-1zM16 16h2v2h-2z"
)


def button(words: Words, bundle: Bundle) -> Child:
    if SCRIPT not in bundle.names:
        return None
    title = words("hand-round.title")
    close = tag("button.button.quiet", words("take-away.close"), autofocus=True)
    dialog = tag(
        "dialog.panel.dialog.handing",
        tag("form", tag("b", title), close, method="dialog"),
        tag("div.qr", role="img", aria_label=words("hand-round.code"), data_when="code"),
        tag("p", words("hand-round.scan"), data_when="code"),
        tag("p.small.address", data_when="code"),
        tag(
            "p",
            words("hand-round.local"),
            " ",
            tag("code", "hanbun serve --host"),
            data_when="local",
        ),
        tag("p", words("hand-round.failed"), data_when="failed"),
        aria_label=title,
    )
    icon = tag("svg", tag("path", d=_SQUARES), viewBox="0 0 20 20", aria_hidden="true")
    return (
        tag(
            "button.hand-round", icon, aria_label=title, title=title, data_script=bundle.url(SCRIPT)
        ),
        tag("template", dialog),
    )
