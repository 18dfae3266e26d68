"""The contract between a panel and whatever hosts it: Jupyter, Voila or a published page.

A host needs only a `Hosted`. It shows `page()`, keeps `about` with that output, and passes each
message from `static/host.js` to `answer`. It sends the frame back, unless that is `None`.

The browser sends one message at a time. Each has an `id` and a `kind`, and none is trusted.

| Kind | Also has | Asks for |
|---|---|---|
| `open` | `state`, `stored`, `address`, `link` | The tab's last state, or the link's |
| `tap` | `name`, `value`, `dialog` | The action of a control in the panel or its dialog |
| `stored` | `stored` | A look at what another panel or tab has stored |
| `later` | | The next step of what the panel does by itself |
| `dropped` | | The words that say that outdated taps were dropped |
| `ping` | | A sign of life |

A frame always has `ack`, the message's `id`. It may have `html` to paint, the `state` for the tab
to keep, `saves` for the browser's storage, `later` in milliseconds, a `refusal` or a `dialog` to
show, an address to `visit`, and `overtaken` if another tab has moved on. If `answer` raises, the
host sends `apology`'s frame, since an unanswered message would be sent again for ever.
"""

from collections.abc import Mapping
from typing import Literal, Protocol, TypedDict

# The key of `About` in an output's metadata.
METADATA = "hanbun"
# Whether a panel has a page for other sites to frame, and whether a link sets its position there.
Embed = Literal["no", "plain", "linked"]


class About(TypedDict):
    """What a panel says of itself, so that no host has to read its code or its HTML."""

    key: str
    game: str
    # The downloads that it starts with: `GAME`, and `GAME-tables` for bots and advice. A panel
    # that nothing can change has none, and needs no Python.
    needs: list[str]
    embed: Embed


class Hosted(Protocol):
    @property
    def about(self) -> About: ...

    def page(self) -> str:
        """The panel's HTML as it stands, readable without JavaScript."""

    def answer(self, message: object) -> Mapping[str, object] | None: ...
