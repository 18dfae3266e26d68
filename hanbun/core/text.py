"""Reading text as people really type and save it."""

import math
import re
import unicodedata

from hanbun.core import checks
from hanbun.errors import HanbunError

MAX_BYTES = 1_000_000
# "utf_16" alone is tried only on a file with a byte-order mark.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932"]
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
    try:
        text = source if isinstance(source, str) else _decode(source, encoding)
    except UnicodeError as fault:
        raise error("not-in-encoding", encoding=encoding) from fault
    except (LookupError, TypeError, ValueError) as fault:
        raise error("no-such-encoding", given=checks.quoted(encoding)) from fault
    if text is None or any(char == "\0" or "\ud800" <= char <= "\udfff" for char in set(text)):
        raise error("encoding")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def without_fences(text: str) -> str:
    """Text from a chat, with the lines of its code fence left blank."""
    return _FENCE.sub("", text)


def likely_encoding(data: bytes) -> str | None:
    # Imported here, so that a browser fetches it only when a file is opened.
    from charset_normalizer import from_bytes

    # It judges by likeness to prose, which only the opening words of a table or a record have.
    best = from_bytes(
        data,
        steps=1,
        chunk_size=128,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return None if best is None else best.encoding


def _decode(data: bytes, encoding: str | None) -> str | None:
    encoding = likely_encoding(data) if encoding is None else encoding
    return None if encoding is None else data.decode(encoding)
