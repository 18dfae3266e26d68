"""Seats a scene's players round a table, and writes the document."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from hanbun.core import checks
from hanbun.core.display import words_in
from hanbun.core.position import AnyView
from hanbun.core.text import is_plain, tidy
from hanbun.errors import SetupError
from hanbun.widgets.parts.faces import look_of
from hanbun.widgets.parts.felt import rivals
from hanbun.widgets.parts.svg import shapes
from hanbun.widgets.parts.svg.scene import Piece, Player, Scene, Zone
from hanbun.widgets.parts.svg.shapes import CARD_HEIGHT, CREAM, INK, box, moved, text
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.wording import Phrase, Seat, Words

WIDTH, MARGIN, GAP = 440, 18, 8
INNER = WIDTH - 2 * MARGIN
HALF = (INNER - GAP) / 2
# A longer name is cut short.
LONGEST_NAME = 40
FONTS = "'Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic', 'Segoe UI', sans-serif"
CLOTH, DEEP_CLOTH, WOOD, BRASS, SOFT = "#2f6a50", "#275943", "#a9733f", "#f0c648", "#655a50"


class Svg(str):
    """An SVG document's text. As a cell's value, it shows as the picture."""

    description = ""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        source = f"data:image/svg+xml,{quote(self, safe=' /=:,')}"
        look = {"width": WIDTH, "style": "max-width:100%;height:auto"}
        return tag("img", src=source, alt=self.description, **look).text


@dataclass(frozen=True)
class Block:
    """Something drawn from (0, 0), and what goes behind it once its row's height is known."""

    width: float
    height: float
    content: Html
    ground: Callable[[float], Html] = lambda height: Html()


def _lines(
    words: str, x: float, y: float, size: int, room: float, fill: str, **look: object
) -> tuple[Html, float]:
    """Wrapped text whose top is at `y`, and the level of its foot."""
    lines, step = list(shapes.wrapped(words, size, room)), round(1.3 * size)
    drawn = (text(line, x, y + size + n * step, size, fill, **look) for n, line in enumerate(lines))
    return join(drawn), y + step * len(lines)


def _player(view: AnyView, words: Words, seat: int, player: Player) -> Block:
    left, room = 44, HALF - 50
    name, y = _lines(words.say(Seat(seat)), left, 7, 14, room, INK, font_weight="bold")
    badge, y = _lines(player.badge, left, y, 12, room, "#ad3d1b", font_weight="bold")
    parts = [shapes.motif(look_of(words, seat), 7, 8, 30), name, badge]
    for line in (*player.lines, *player.tallies):
        said, y = _lines(line, left, y, 12, room, SOFT)
        parts.append(said)
    if player.piece:
        parts.append(moved(shapes.drawn(player.piece), 7, 41, 0.7))
        y = max(y, 41 + 0.7 * CARD_HEIGHT)
    ring = BRASS if seat == view.to_move or player.won else "none"
    ground = partial(box, 0, 0, HALF, rx=10, fill=CREAM, stroke=ring, stroke_width=4)
    return Block(HALF, max(y + 8, 46), join(parts), ground)


def _zone(zone: Zone, width: float) -> Block:
    room = width - GAP
    rows: list[list[int]] = [[]]
    label, y = _lines(zone.heading, width / 2, 6, 12, room, CREAM, text_anchor="middle")
    steps = [shapes.width_of(piece) + 6 for piece in zone.pieces]
    for index, step in enumerate(steps):
        if sum(steps[n] for n in rows[-1]) + step > room + 6:
            rows.append([])
        rows[-1].append(index)
    parts = [label]
    for row in rows:
        x = (width - sum(steps[n] for n in row) + 6) / 2
        for index in row:
            parts.append(moved(shapes.drawn(zone.pieces[index]), x, y + 5))
            x += steps[index]
        y += CARD_HEIGHT + 8
    return Block(width, y + 8, join(parts), partial(box, 0, 0, width, rx=10, fill=DEEP_CLOTH))


def _zones(zones: Sequence[Zone]) -> list[Block]:
    unit = (INNER - GAP * (len(zones) - 1)) / sum(zone.span for zone in zones)
    return [_zone(zone, unit * zone.span) for zone in zones]


def _remark(words: str, size: int, fill: str, **look: object) -> list[Block]:
    said, y = _lines(words, INNER / 2, 0, size, INNER, fill, text_anchor="middle", **look)
    return [Block(INNER, y, said)] if words else []


def _rows(view: AnyView, words: Words, scene: Scene) -> Iterable[Sequence[Block]]:
    def seated(*seats: int) -> list[Block]:
        return [_player(view, words, seat, scene.players[seat]) for seat in seats]

    # Clockwise from the viewer at the foot: up the left side, and down the right.
    around = rivals(view)
    if len(around) > 2:
        yield seated(*around[1:-1])
    yield seated(*dict.fromkeys([around[0], around[-1]]))
    yield from map(_zones, scene.rows)
    yield _remark(scene.banner, 13, BRASS, font_weight="bold")
    yield seated(view.seat)
    yield _zones([scene.hand]) if scene.hand else []
    yield _remark(scene.footnote, 11, CREAM)


def _face(words: Words, piece: Piece) -> str:
    face = f"{piece.heading} {piece.text or '?'}".strip()
    return face if piece.coins is None else words("shown.with-coins", face=face, coins=piece.coins)


def _described(words: Words, scene: Scene) -> str:
    """The picture in words, for a screen reader."""
    said = [
        f"{words.say(Seat(seat))}: {', '.join(filter(None, [p.badge, *p.lines, *p.tallies]))}"
        for seat, p in enumerate(scene.players)
    ]
    for zone in filter(None, [*(zone for row in scene.rows for zone in row), scene.hand]):
        faces = (_face(words, piece) for piece in zone.pieces if piece.look != "slot")
        said.append(f"{zone.heading}: {', '.join(faces) or words('nothing')}")
    return "; ".join(filter(None, [*said, scene.banner, scene.footnote]))


def _names(given: Iterable[str], players: int) -> tuple[str | Phrase, ...]:
    names = ["" if name is None else tidy(str(name)) for name in checks.items_of(given, "names")]
    if len(names) > players:
        raise SetupError("too-many-names", players=players)
    for name in names:
        if not is_plain(name) or {*name} & {"\ufffe", "\uffff"}:  # XML can't hold these
            raise SetupError("not-plain", given=checks.quoted(name))
    cut = [name[: LONGEST_NAME - 1] + "…" if name[LONGEST_NAME:] else name for name in names]
    cut += [""] * (players - len(cut))
    return tuple(name or Phrase("seat", number=seat) for seat, name in enumerate(cut))


def document(
    describe: Callable[[AnyView, Words], Scene], view: AnyView, names: Iterable[str], language: str
) -> Svg:
    words = Words(words_in(language).language, _names(names, view.players))
    return worded_document(describe(view, words), view, words)


def worded_document(scene: Scene, view: AnyView, words: Words) -> Svg:
    """With the players called what a page calls them."""
    parts, y = [], float(MARGIN)
    for row in filter(None, _rows(view, words, scene)):
        height = max(block.height for block in row)
        x = (WIDTH - sum(block.width + GAP for block in row) + GAP) / 2
        for block in row:
            parts.append(moved(join(block.ground(height), block.content), x, y))
            x += block.width + GAP
        y += height + GAP
    height, description = round(y - GAP + MARGIN), _described(words, scene)
    picture = tag(
        "svg",
        tag("title", words("shown.seen-by", who=Seat(view.seat))),
        tag("desc", description),
        box(3, 3, WIDTH - 6, height - 6, 22, fill=CLOTH, stroke=WOOD, stroke_width=6),
        parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        font_family=FONTS,
        **{"xml:lang": words.language},
    )
    svg = Svg(picture.text)
    svg.description = description
    return svg
