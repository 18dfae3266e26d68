"""Text, boxes, cards and coins, in the plain SVG that every viewer and converter draws."""

import re
from collections.abc import Iterator
from functools import cache

from hanbun.core.display import columns_of
from hanbun.widgets.parts.svg.scene import Look, Piece
from hanbun.widgets.runtime.assets import STATIC
from hanbun.widgets.runtime.html import Html, join, tag

INK, CREAM = "#2b2420", "#fffaf0"
CARD_WIDTH, CARD_HEIGHT, COIN_WIDTH = 44, 60, 36
METALS = ("gold", "silver", "bronze")
# The fill, the edge and the ink.
_COLOURS: dict[Look, tuple[str, str, str]] = {
    "plain": (CREAM, "#b9ab93", INK),
    "back": ("#2f4b7c", "#f4ecdc", "#fff"),
    "slot": ("none", "#8fb5a2", INK),
    "red": ("#b2382b", "#f4ecdc", "#fff"),
    "blue": ("#d5e5fa", "#6f93c6", "#193865"),
    "gold": ("#f0c648", "#9a7514", INK),
    "silver": ("#d5d9de", "#7c848d", INK),
    "bronze": ("#dba071", "#8f5a2e", INK),
}
_STRUCK = ("#d8d2c6", "#b9ab93", "#57504a")


def ems(text: str) -> float:
    """The most room that text takes. The viewer picks the font, so this allows for a wide one."""

    def em(char: str) -> float:
        if (columns := columns_of(char)) != 1:
            return columns * (0.65 if char > "\uffff" else 0.52)
        if char in "MWmw@%&" or char > "\u024f":
            return 1.1
        return 0.42 if char in " .,:'!iIjl" else 0.84 if char.isupper() else 0.68

    return sum(map(em, text))


def wrapped(text: str, size: float, room: float) -> Iterator[str]:
    """Lines that fit. They break between words, or anywhere in Japanese or too long a word."""
    line = ""
    for word in re.findall(r"[!-\u2fff]+ *|.[。、）」]*", text):
        for part in [word] if ems(word.rstrip()) * size <= room else word:
            if line and ems((line + part).rstrip()) * size > room:
                yield line.rstrip()
                line = ""
            line = (line + part).lstrip()
    if line:
        yield line.rstrip()


def text(words: str, x: float, y: float, size: float, fill: str, **look: object) -> Html:
    return tag("text", words, x=round(x, 1), y=round(y, 1), font_size=size, fill=fill, **look)


def box(x: float, y: float, width: float, height: float, rx: float, **look: object) -> Html:
    place = {"x": x, "y": y, "width": width, "height": height}
    return tag("rect", **{key: round(value, 1) for key, value in place.items()}, rx=rx, **look)


def moved(drawn: Html, x: float, y: float, scale: float = 1) -> Html:
    scaled = f" scale({scale:.3g})" if scale != 1 else ""
    return tag("g", drawn, transform=f"translate({x:.5g} {y:.5g}){scaled}")


@cache
def _motif(name: str) -> tuple[Html, int]:
    source = (STATIC / "motifs" / f"{name}.svg").read_text(encoding="utf-8")
    found = re.search(r'viewBox="0 0 (\d+) \d+"[^>]*>(.*)</svg>', source, re.DOTALL)
    assert found
    return Html(found[2].strip()), int(found[1])


def motif(name: str, x: float, y: float, width: float) -> Html:
    drawn, own_width = _motif(name)
    return moved(drawn, x, y, width / own_width)


def width_of(piece: Piece) -> int:
    return COIN_WIDTH if piece.look in METALS else CARD_WIDTH


def drawn(piece: Piece) -> Html:
    """In a space as wide as `width_of` says and as high as a card."""
    fill, edge, ink = _STRUCK if piece.struck else _COLOURS[piece.look]
    middle, level = width_of(piece) / 2, CARD_HEIGHT / 2

    def centred(words: str, y: float, size: float, x: float = middle, room: float = 36) -> Html:
        size = round(min(size, room / ems(words)), 1) if words else 0
        look = {"text_anchor": "middle", "font_weight": "bold"}
        return text(words, x, y + 0.36 * size, size, ink, **look) if words else Html()

    def disc(radius: float, **look: object) -> Html:
        return tag("circle", cx=middle, cy=level, r=radius, **look)

    if piece.look in METALS:
        rings = (disc(radius, fill=fill, stroke=edge) for radius in (middle - 1, middle - 4))
        return join(rings, centred(piece.text, level, 17, room=24))
    if piece.look == "slot":
        return box(0, 0, CARD_WIDTH, CARD_HEIGHT, 6, fill=fill, stroke=edge, stroke_dasharray=4)
    parts = [
        box(0, 2, CARD_WIDTH, CARD_HEIGHT, 6, fill="#000", fill_opacity=0.25),
        box(0, 0, CARD_WIDTH, CARD_HEIGHT, 6, fill=fill, stroke=edge, stroke_width=1.5),
    ]
    if piece.look == "back":
        parts += [motif("waves", x, y, 18) for x in (4, 22) for y in range(3, 57, 9)]
        if piece.text:
            parts += [disc(14, fill="#1b2d4e"), centred(piece.text, level, 15, room=24)]
    elif piece.motif:
        parts += [centred(piece.text, 17, 21), motif(piece.motif, middle - 12.5, 30, 25)]
    else:
        high = piece.coins is not None and not piece.heading
        parts += [centred(piece.heading, 10, 10), centred(piece.text, 22 if high else 29, 21)]
    if piece.coins is not None:
        parts += [motif("coin", 5, 43, 12), centred(f"×{piece.coins}", 49, 12, x=30, room=23)]
    if piece.struck:
        parts.append(tag("path", d="M3 3 41 57", stroke="#a3271f", stroke_width=2))
    return join(parts)
