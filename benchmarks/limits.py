"""Ten times the usual input, and input past each stated limit."""

import time
import tracemalloc
from collections.abc import Callable

import hanbun
from benchmarks.report import report
from hanbun import kemono
from hanbun.core.text import MAX_BYTES
from hanbun.kemono.card_set import from_text
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.records import MAX_CORRECTED_LINES, MAX_LINES, links
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from tests.playouts import finished, playout
from tests.widgets.panels import TOOLS, UIS
from tests.widgets.reader import Reader

HEADER = "kind,name,cost,gives,count\n"


def card_file(times: int) -> str:
    """Every card different, which is the worst case."""
    rows = [f"coin,c{n},,{1 + n % (3 * times)},1" for n in range(21 * times)]
    rows += [f"red,r{n},{1 + n % 6},{1 + n % 4},1" for n in range(9 * times)]
    rows += [f"blue,b{n},{1 + n % 3},{2 + n % 9},1" for n in range(6 * times)]
    return HEADER + "\n".join(rows)


def _cost(what: str, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    tracemalloc.start()
    work()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    report(f"{what} ({megabytes:.1f} MB at peak)", 1000 * seconds, "ms")


def _at_size(times: int) -> None:
    text = card_file(times)
    cards = from_text(text)
    game, stored = kemono.Game.new(3, 1, cards=cards), {"cards:1": text}
    end, positions = finished(game, 1), list(playout(game, 1))
    middle = next(g for g in positions if g.table.settled == end.table.settled // 2)
    seen = links.pack(hanbun.dumps(middle.view(0)))
    table = Reader(CompanionPanel(UIS["kemono"], "en"), link=seen)
    play = Reader(PlayPanel(UIS["kemono"], "en"), link=links.pack(hanbun.dumps(middle)))
    print(f"  {len(cards.every)} cards, {len(end.moves)} moves")
    works: dict[str, Callable[[], object]] = {
        "  read the card file": lambda: from_text.__wrapped__(text),
        "  write and read the record": lambda: hanbun.loads(hanbun.dumps(end)),
        "  advice, halfway": lambda: kemono.advise(middle.view(middle.to_move)),
        "  the lot tool": lambda: Reader(TOOLS["kemono"]["lot"]("en"), dict(stored)),
        "  the card editor": lambda: Reader(EditorPanel("en"), stored),
        "  two companion taps, halfway": lambda: table.tap("undo", "redo"),
        "  two play taps, halfway": lambda: play.tap("pass", "undo"),
    }
    for what, work in works.items():
        _cost(what, work)


def run() -> None:
    for times in (1, 10):
        _at_size(times)
    long, many = "x" * (10 * MAX_BYTES), "hanbun 1\n" + "pass\n" * (MAX_LINES + 1)
    bomb = links.pack(long)
    seat = "hanbun 1\ngame: hanbunko\nplayers: 3\nseat: 1\n"
    position = "position elder 0; younger 1; deck 40\n"
    _cost(
        f"a record of positions, {MAX_CORRECTED_LINES:,} lines long",
        lambda: hanbun.loads(seat + position * (MAX_CORRECTED_LINES - 4)),
    )
    positions = links.pack(seat + position * (MAX_LINES - 5))
    too_much: dict[str, Callable[[], object]] = {
        "a 10 MB card file": lambda: from_text(long),
        "1,001 cards": lambda: from_text(
            HEADER + "".join(f"coin,c{n},,1,1\n" for n in range(1001))
        ),
        "a 10 MB record": lambda: hanbun.loads(long),
        "a record of 10,001 lines": lambda: hanbun.loads(many),
        "a link that unpacks to 10 MB": lambda: links.unpack(bomb),
        "a link of 9,995 positions": lambda: hanbun.loads(links.unpack(positions)),
        "10,000,001 games": lambda: hanbun.simulate("kemono", ["random"] * 2, 10_000_001),
    }
    for what, work in too_much.items():
        start = time.perf_counter()
        try:
            work()
        except hanbun.HanbunError:
            report(f"refused: {what}", 1000 * (time.perf_counter() - start), "ms", 100)
        else:
            raise AssertionError(f"{what} was not refused")
