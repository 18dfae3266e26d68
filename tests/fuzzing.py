"""Feeds each reader disguised, spoiled and randomly damaged input, and checks what it does.

A disguise must change nothing. A spoiled line must be refused by its number. Damaged input must be
refused in words, with nothing changed, or be read as something that can be saved and read again.
Each target returns whether each of its inputs was read. The tests run a few, the benchmarks many.
"""

import base64
import json
import re
from functools import cache
from pathlib import Path

import hanbun
from hanbun.core.text import is_ambiguous
from hanbun.kemono import card_file
from hanbun.kemono.card_set import from_text
from hanbun.records import links, read
from hanbun.widgets.runtime.panel import worded
from hanbun.wording import Words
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
JAPANESE = re.compile("[ぁ-んァ-ン]")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~"))}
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


def as_saved(lines, chance):
    """The same lines, as any program might write them."""
    text = chance.choice(["\n", "\r\n", "\r"]).join(lines)
    encoding = chance.choice([None, None, "utf-8", "utf-8-sig", "utf-16", "cp932"])
    data = text.encode(encoding) if encoding else text
    # An owner would be asked which of its two readings is meant.
    return text if encoding == "cp932" and is_ambiguous(data) else data


def disguised_record(text, chance):
    """With what `docs/formats.md` says is ignored."""
    quote, lines = chance.choice(["", "> ", "  "]), []
    for line in text.splitlines():
        # A name keeps its spelling.
        if not line.startswith(("name:", "card:", "hanbun", "game:")):
            spellings = [line.upper(), line.translate(FULL_WIDTH), line.replace(" ", "  ")]
            line = chance.choice([line, f"{line} # why", *spellings])
        lines += [quote + line, *chance.choice([[], [], [], [""], ["# a remark"]])]
    return chance.choice([lines, ["```", *lines, "```"], ["Here is our game.", *lines]])


def disguised_cards(text, chance):
    header, *rows = (line.split(",") for line in text.splitlines())
    order, separator = chance.sample(range(len(header)), len(header)), chance.choice(",;\t")
    table = [[*map(chance.choice([str, str.upper]), header)], *chance.sample(rows, len(rows))]
    pad = chance.choice(["{}", " {} ", '"{}"'])
    lines = [separator.join(pad.format(row[column]) for column in order) for row in table]
    return [*chance.choice([[], ["Our box", ""]]), *lines, *chance.choice([[], ["", "Total"]])]


def _attempt(reader, source, refusal_type):
    """What was read and `None`, or `None` and the refusal, which must be fit to show."""
    try:
        return reader(source), None
    except refusal_type as refusal:
        english, japanese = (worded(Words(language), refusal) for language in ("en", "ja"))
        assert JAPANESE.search(japanese)
        assert 0 < len(english) < 500
        assert english != japanese
        return None, refusal


def _reads_back(position):
    assert hanbun.loads(hanbun.dumps(position)) == position


def records(chance):
    clean = chance.choice(RECORDS)
    lines = disguised_record(clean, chance)
    assert read(as_saved(lines, chance)) == read(clean)

    lines = clean.splitlines()
    at = chance.randint(lines.index("") + 1, len(lines))
    lines.insert(at, chance.choice(["dance", "keep 12", "bid 1000", "buy the moon"]))
    _, refusal = _attempt(read, as_saved(lines, chance), hanbun.RecordError)
    assert refusal.phrase.facts["line"] == at + 1

    text = damaged(clean, chance)
    source = chance.choice([text, encoded(text, chance)])
    position, refusal = _attempt(hanbun.loads, source, (hanbun.RecordError, hanbun.CardFileError))
    if not refusal:
        _reads_back(position)
    return [not refusal]


def card_files(chance):
    clean = chance.choice(CARD_FILES)
    assert from_text(as_saved(disguised_cards(clean, chance), chance)) == from_text(clean)

    rows = [line.split(",") for line in clean.splitlines()]
    at, column = chance.randrange(1, len(rows)), chance.choice(["cost", "gives", "count"])
    rows[at][rows[0].index(column)] = chance.choice(["x", "-1", "2.5", "1e9", "９" * 7])
    _, refusal = _attempt(from_text, as_saved(map(",".join, rows), chance), hanbun.CardFileError)
    assert (refusal.phrase.facts["row"], refusal.phrase.facts["column"]) == (at + 1, column)

    text = damaged(clean, chance)
    source = chance.choice([text, encoded(text, chance)])
    cards, refusal = _attempt(from_text, source, hanbun.CardFileError)
    if not refusal:
        assert from_text(card_file.write(cards.every)) == cards
        _reads_back(hanbun.kemono.Game.new(2, 1, cards=cards))
    return [not refusal]


def shared_links(chance):
    """A link holds a checksum, so no damage may turn it into another record."""
    clean = chance.choice(RECORDS)
    link = links.pack(clean)
    assert links.unpack(link + chance.choice(["", "=", "==", " ", "\n"])) == clean
    cut_short = link[: chance.randrange(len(link))]
    assert _attempt(links.unpack, cut_short, hanbun.RecordError)[1]
    text, refusal = _attempt(links.unpack, damaged(link, chance), hanbun.RecordError)
    assert refusal or text == clean
    return [not refusal]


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


def _send(reader, message):
    """Whether the message was taken. One that isn't must leave the panel and storage alone."""
    host, stored = reader.host, dict(reader.stored)
    before = host.state, host.drawing.text, dict(host.panel.stored)
    frame = host.receive(message)
    json.dumps(frame, ensure_ascii=False).encode()
    if frame is not None and "refusal" not in frame:
        saved = {**stored, **frame.get("saves", {})}
        reader.stored = {key: text for key, text in saved.items() if text is not None}
        reader.frame = frame
        return True
    assert (host.state, host.drawing.text, host.panel.stored) == before
    if frame is not None:
        assert frame["refusal"]
        assert host.panel.words.language == "en" or JAPANESE.search(frame["refusal"])
        assert not frame.get("saves")
    return False


def _use(reader, chance, taps):
    """Taps at random, and more often where a control takes a file or a paste."""
    taken = []
    for _ in range(taps):
        names = reader.taps or [""]
        [name] = chance.choices(names, [5 if n in ("file", "paste") else 1 for n in names])
        text = damaged(chance.choice([*RECORDS, *CARD_FILES]), chance)
        if name == "file":
            value = base64.b64encode(encoded(text, chance)).decode()
        else:
            value = text if name == "paste" else chance.choice(SCRAPS)
        kind = "later" if chance.random() < 0.1 else "tap"
        taken.append(_send(reader, {"kind": kind, "name": name, "value": value}))
    return taken


def saved_state(chance):
    """Damaged state counts as refused where the panel opens as it would have without it."""
    reader = _opened(chance)
    _use(reader, chance, chance.randint(1, 8))
    state, stored = reader.frame["state"], reader.stored

    def reopened(stored, state=""):
        opened = Reader(reader.host.panel, dict(stored), state=state, address="http://here/")
        assert opened.stored == stored, "opening a page must overwrite nothing"
        return opened

    respelled = json.dumps(json.loads(state), indent=1, sort_keys=True)
    assert reopened(stored, respelled).host.state == reopened(stored, state).host.state

    if stored and chance.random() < 0.4:
        key = chance.choice(sorted(stored))
        text = stored.pop(key)
        without_it = reopened(stored).host.state
        is_json = text.startswith("{")
        text = json.dumps(forged(json.loads(text), chance)) if is_json else damaged(text, chance)
        opened = reopened(stored | {key: text})
    else:
        without_it, saved = reopened(stored).host.state, json.loads(state)
        opened = reopened(stored, json.dumps(saved | {"state": forged(saved["state"], chance)}))
    was_read = opened.host.state != without_it
    _use(opened, chance, 6)
    return [was_read]


def widget_messages(chance):
    reader = _opened(chance)
    taken = _use(reader, chance, 25)
    kind = chance.choice(["open", "tap", "stored"])
    message = {"kind": kind, "name": "undo", "stored": {"a": "b"}}
    return [*taken, _send(reader, forged(message, chance))]


# The least share of its damaged inputs that each target must read, and must refuse. Short of
# either, the damage is too heavy or too light to put both sides to the test.
TARGETS = {
    records: (0.03, 0.5),
    card_files: (0.1, 0.5),
    shared_links: (0.1, 0.5),
    saved_state: (0.1, 0.3),
    widget_messages: (0.5, 0.02),
}
