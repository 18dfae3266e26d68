"""The picture of a link's preview. Ours is the home page's fan of cards, which needs no font."""

from base64 import b64decode
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from hanbun.site import notebooks
from hanbun.site.assets import node, npm
from hanbun.site.assets.archives import Archives
from hanbun.site.colours import Palette
from hanbun.site.errors import SiteError
from hanbun.site.render.prose import parsed
from hanbun.site.settings import Settings
from hanbun.widgets.parts.names import ANIMALS
from hanbun.widgets.parts.svg import shapes
from hanbun.widgets.parts.svg.scene import Piece
from hanbun.widgets.runtime.html import Html, join, tag

WIDTH, HEIGHT = 1200, 630
# The width that the fan spreads over, and the size of a face.
SPREAD, FACE = 920, 104
_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}
# Each digit as a pen would draw it, in a space of 8 by 14.
_STROKES = (
    "M0 4a4 4 0 0 1 8 0v6a4 4 0 0 1-8 0z",
    "M1.5 2.5 5 0v14",
    "M0 3.5a4 3.5 0 0 1 8 0C8 7 3 9.5 0 14h8",
    "M.5 2C2-1 7.5-.5 7.5 3.3 7.5 6 5 6.6 3.5 6.6 10 6.6 9 14 4 14Q1 14 0 12",
    "M6 14V0L-.5 10h9",
    "M7.5 0H1L.5 6.3C10 2.5 10 14 3.8 14Q1 14 0 12",
    "M6.5 0C2 .5 0 5 0 10a4 4 0 0 0 8 0 4 4 0 0 0-8 0",
    "M0 0h8L3 14",
    "M4 6.4a3.4 3.2 0 0 1 0-6.4 3.4 3.2 0 0 1 0 6.4 4 3.8 0 0 0 0 7.6 4 3.8 0 0 0 0-7.6",
    "M1.5 14C6 13.5 8 9 8 4a4 4 0 0 0-8 0 4 4 0 0 0 8 0",
)


def _number(digits: str) -> Html:
    left = (shapes.CARD_WIDTH - 12 * len(digits) + 4) / 2
    pen = {"stroke": shapes.INK, "stroke_width": 2.6, "fill": "none"}
    pen |= {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return join(
        shapes.moved(tag("path", d=_STROKES[int(digit)], **pen), left + 12 * place, 9)
        for place, digit in enumerate(digits)
    )


def _fan(game: str) -> list[Html]:
    cells = notebooks.read(home := Path("en", "index.ipynb"), notebooks.shipped() / home).cells
    fan = parsed("".join(cell.source for cell in cells if cell.id == game))
    drawn = []
    for card in fan.select(".hb-fan .hb-card"):
        look = card["class"][1].removeprefix("hb-")
        if look == "coin":
            drawn.append(shapes.motif(look, 3, 12, 38))
        else:
            piece = Piece("back") if look == "back" else Piece("plain", motif=look)
            drawn.append(join(shapes.drawn(piece), _number(card.get_text())))
    return drawn


def poster(games: Sequence[str], palette: Palette) -> str:
    """One game's cards, or the first of each game's and the last of the last."""
    fans = list(map(_fan, games))
    cards = [card for fan in fans for card in fan[: 4 // len(fans)]]
    cards += fans[-1][-1:] if len(fans) > 1 else []
    placed, pitch = [], SPREAD / len(cards)
    for number, card in enumerate(cards):
        step, scale = number - (len(cards) - 1) / 2, 0.86 * pitch / shapes.CARD_WIDTH
        centred = shapes.moved(card, -shapes.CARD_WIDTH / 2, -shapes.CARD_HEIGHT / 2)
        turned = tag("g", centred, transform=f"rotate({6 * step})")
        placed.append(shapes.moved(turned, WIDTH / 2 + step * pitch, 365 + 12 * step**2, scale))
    guests = ANIMALS[1:]
    faces = (
        shapes.motif(name, WIDTH / 2 + (n - len(guests) / 2) * 150 + 23, 72, FACE)
        for n, name in enumerate(guests)
    )
    edge = {"stroke": palette["accent"], "stroke_width": 14}
    return tag(
        "svg",
        shapes.box(0, 0, WIDTH, HEIGHT, 0, fill=palette["paper"]),
        shapes.box(28, 28, WIDTH - 56, HEIGHT - 56, 56, fill=palette["cloth"], **edge),
        faces,
        placed,
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=HEIGHT,
    ).text


def _as_pngs(pictures: Mapping[str, str], archives: Archives) -> dict[str, bytes]:
    library = archives.from_npm(npm.RESVG)
    given = {name: library[name] for name in ("index.mjs", "index_bg.wasm")}
    given |= {f"{name}.svg": picture.encode() for name, picture in pictures.items()}
    return node.run("rasterise.mjs", given, pictures)


def pasted(notebook: notebooks.Notebook) -> tuple[str, bytes] | None:
    """The name in the site and the content of a page's own picture, if it has one."""
    for cell in (x for x in notebook.cells if notebooks.PREVIEW in x.metadata.tags):
        for name, formats in cell.attachments.items():
            kind, content = next(iter(formats.items()))
            # A notebook keeps a pasted picture after its line is deleted.
            if kind in _SUFFIXES and name in unquote(cell.source):
                path = notebook.path.with_name(f"link-preview-{notebook.name}{_SUFFIXES[kind]}")
                return path.as_posix(), b64decode(content)
        raise SiteError(
            f"{notebook.path.as_posix()}, cell {cell.number} is tagged {notebooks.PREVIEW},"
            " but no PNG or JPEG picture is pasted into it."
        )
    return None


def names(settings: Settings) -> dict[str | None, str]:
    """The picture's file for the pages of each game, and of none."""
    games = (None, *settings.for_panels.games) if settings.branding.address else ()
    if own := settings.branding.picture:
        return dict.fromkeys(games, f"link-preview{own.suffix.lower()}")
    return {game: f"link-preview-{game}.png" if game else "link-preview.png" for game in games}


def files(settings: Settings, archives: Archives) -> dict[str, bytes]:
    if own := settings.branding.picture:
        return dict.fromkeys(names(settings).values(), own.read_bytes())
    games, palette = settings.for_panels.games, settings.branding.colours.palette("light")
    every = names(settings).items()
    return _as_pngs({name: poster([x] if x else games, palette) for x, name in every}, archives)
