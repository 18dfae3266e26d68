"""Reading text as people really type and save it."""

import math
import re
import unicodedata
from itertools import islice

from hanbun.core import checks
from hanbun.errors import HanbunError

MAX_BYTES = 1_000_000
# What Excel saves in, on a Japanese and on a Western Windows.
CODE_PAGES = {"cp932": "Shift_JIS", "cp1252": "Windows-1252"}
# "utf_16" alone is tried only on a file with a byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", *CODE_PAGES]
# The line that opens a mail's signature, once tidied.
SIGNATURE = "--"
_FENCE = re.compile(r"^[> \t]*(```+|~~~+) ?[\w-]*[ \t]*$", re.MULTILINE)


def tidy(text: str) -> str:
    """Drop invisible marks and stray spaces."""
    visible = "".join(char for char in text if char not in "\ufeff\u200b\u200e\u200f\u2060")
    return " ".join(visible.split())


def is_plain(text: str) -> bool:
    """Free of control characters, and of the marks that reorder the text around a name."""
    return not re.search("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", text)


def fold(text: str) -> str:
    """The form in which two spellings compare equal: any case, width or spacing."""
    return tidy(unicodedata.normalize("NFKC", text).casefold())


def read_text(source: bytes | str, error: type[HanbunError], encoding: str | None = None) -> str:
    """A file or paste as text, with `\\n` for every line end."""
    size = len(source)
    if isinstance(source, str) and size <= MAX_BYTES:
        size = len(source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise error("too-big", megabytes=MAX_BYTES // 1_000_000)
    if isinstance(source, str):
        text = source
    else:
        text = _decode(source, error) if encoding is None else _decode_as(source, error, encoding)
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in set(text)):
        raise error("encoding")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def without_fences(text: str) -> str:
    """Text from a chat, with the lines of its code fence left blank."""
    return _FENCE.sub("", text)


def readings(data: bytes) -> dict[str, str]:
    """The text that the bytes may be, by encoding. With two, only a person can say which."""
    # Imported here, so that a browser fetches it only when a file is opened.
    from charset_normalizer import from_bytes

    ranked = from_bytes(
        data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    found = {match.encoding: str(match) for match in ranked if "\0" not in str(match)}
    # The ranking goes by likeness to prose, and a few names are too little to trust it with.
    names = ["utf_8"] if "utf_8" in found else [name for name in CODE_PAGES if name in found]
    return {name: found[name] for name in names or islice(found, 1)}


def is_ambiguous(data: bytes) -> bool:
    return len(data) <= MAX_BYTES and len(readings(data)) > 1


def telling_words(text: str) -> str:
    """The first few words that aren't ASCII, by which a person can tell a reading from another."""
    words = (word[0] for word in re.finditer(r"[^\s,;:|\"]+", text) if not word[0].isascii())
    return ", ".join(word[:20] for word in islice(words, 3))


def _decode(data: bytes, error: type[HanbunError]) -> str:
    found = readings(data)
    if len(found) > 1:
        raise error("two-readings", **{name: telling_words(text) for name, text in found.items()})
    if not found:
        raise error("encoding")
    return next(iter(found.values()))


def _decode_as(data: bytes, error: type[HanbunError], encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as fault:
        raise error("not-in-encoding", encoding=encoding) from fault
    except (LookupError, TypeError, ValueError) as fault:
        raise error("no-such-encoding", given=checks.quoted(encoding)) from fault
