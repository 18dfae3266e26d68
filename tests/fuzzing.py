"""Damages good input and feeds it to each reader. The tests run a little, the benchmarks a lot."""

import base64
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import hanbun
from hanbun.kemono.card_set import from_text
from hanbun.records import links
from hanbun.widgets.runtime.host import Host
from tests.widgets.panels import every_panel
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parent / "data/formats"
RECORDS = [path.read_text(encoding="utf-8") for path in sorted(FORMATS.glob("record-*"))]
CARD_FILES = [
    path.read_text(encoding="utf-8")
    for path in (
        FORMATS / "cards-1.csv",
        Path(hanbun.__file__).parent / "kemono/stand-in-cards.csv",
    )
]
SCRAPS = [
    *["", " ", "\n", "\r", "\t", ",", ";", ":", '"', "#", "+", "-1", "0", "1", "3", "11", "999"],
    *[
        "9" * 5000,
        "3.0",
        "1e9",
        "²",
        "٣",
        "３＋",
        "\0",
        "\ufeff",
        "\u202e",
        "\ud800",
        "{}",
        "<b>",
        "=1",
    ],
    *["position", "crosswise", "doubt", "pass", "buy", "seat: 0", "rounds: 1", "expert", "ズル"],
    *["```", "> ", " # why", "hanbun 1", "Total", "Qty", "(", "|", "cp1252"],
]
ODD_VALUES = [None, True, -1, 0, 1, 2, 4, 7, 99, 10**9, 0.5, "", "x", "1", [], [0], [-1], [[]], {}]


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        joint = chance.choice(["\n", "\n", " ", ",", ""])
        parts = (text.split(joint) if joint else list(text)) or [""]
        at, scrap = chance.randrange(len(parts)), chance.choice(parts)
        new = chance.choice([scrap, chance.choice(SCRAPS)])
        parts[at : at + chance.choice([0, 1, 1, 5])] = [new] * chance.choice([0, 1, 1, 2])
        text = joint.join(parts)
    return text


def encoded(text, chance):
    data = bytearray(text.encode(chance.choice(["utf-8", "utf-16", "cp932"]), "replace"))
    if data and chance.random() < 0.3:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def forged(value, chance):
    """JSON with one part changed."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = forged(value[key], chance)
        return value
    if isinstance(value, list) and value:
        return chance.choice([value[1:], value[:-1], value * 2])
    if isinstance(value, str) and chance.random() < 0.7:
        return damaged(value, chance)
    alike = [odd for odd in ODD_VALUES if type(odd) is type(value)]
    return chance.choice(alike if value is not None and chance.random() < 0.8 else ODD_VALUES)


def records(chance):
    text = damaged(chance.choice(RECORDS), chance)
    with suppress(hanbun.HanbunError):
        position = hanbun.loads(chance.choice([text, encoded(text, chance)]))
        _reads_back(position)


def _reads_back(position):
    try:
        assert hanbun.loads(hanbun.dumps(position)) == position
    except hanbun.HanbunError as error:
        raise AssertionError("a record that was written can't be read") from error


def card_files(chance):
    text = damaged(chance.choice(CARD_FILES), chance)
    with suppress(hanbun.HanbunError):
        cards = from_text(chance.choice([text, encoded(text, chance)]))
        _reads_back(hanbun.kemono.Game.new(2, 1, cards=cards))


def shared_links(chance):
    with suppress(hanbun.HanbunError):
        hanbun.loads(links.unpack(damaged(links.pack(chance.choice(RECORDS)), chance)))


@cache
def _panels():
    """By kind, so that the many lessons don't crowd out the rest."""
    kinds = {}
    for panel in (*every_panel("en"), *every_panel("ja")):
        kinds.setdefault(type(panel), []).append(panel)
    return list(kinds.values())


def _opened(chance):
    panel = chance.choice(chance.choice(_panels()))
    record = (
        damaged(chance.choice(RECORDS), chance) if chance.random() < 0.3 else chance.choice(RECORDS)
    )
    link = links.pack(record.encode(errors="replace").decode()) if chance.random() < 0.5 else ""
    stored = {"cards:1": chance.choice(CARD_FILES)} if chance.random() < 0.3 else {}
    return Reader(panel, stored, link=link, address="http://here/")


def _use(reader, chance, taps):
    for _ in range(taps):
        name, text = chance.choice(reader.taps or [""]), chance.choice([*RECORDS, *CARD_FILES])
        if name == "file":
            value = base64.b64encode(encoded(damaged(text, chance), chance)).decode()
        else:
            value = damaged(text, chance) if name == "paste" else chance.choice(SCRAPS)
        kind = "later" if chance.random() < 0.1 else "tap"
        reader.send({"kind": kind, "name": name, "value": value})
        json.dumps(reader.frame, ensure_ascii=False).encode()
    return reader


def saved_state(chance):
    reader = _use(_opened(chance), chance, chance.randint(0, 8))
    state, stored = json.loads(reader.frame["state"]), dict(reader.stored)
    if stored and chance.random() < 0.4:
        key, state = chance.choice(sorted(stored)), None
        text = stored[key]
        is_json = text.startswith("{")
        stored[key] = (
            json.dumps(forged(json.loads(text), chance)) if is_json else damaged(text, chance)
        )
    else:
        state["state"] = forged(state["state"], chance)
    _use(
        Reader(reader.host.panel, stored, state=json.dumps(state), address="http://here/"),
        chance,
        6,
    )


def widget_messages(chance):
    reader = _use(_opened(chance), chance, 25)
    message = {
        "kind": chance.choice(["open", "tap", "stored"]),
        "name": "undo",
        "stored": {"a": "b"},
    }
    json.dumps(Host(reader.host.panel).receive(forged(message, chance)))


TARGETS = (records, card_files, shared_links, saved_state, widget_messages)
