"""Reading text as people really type and save it."""

import codecs
import re
import unicodedata

from hanbun.errors import HanbunError

MAX_BYTES = 1_000_000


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


def read_text(source: bytes | str, error: type[HanbunError]) -> str:
    """Decode a file or paste in UTF-8, UTF-16 or Shift_JIS, with `\\n` for every line end."""
    size = len(source)
    if isinstance(source, str) and size <= MAX_BYTES:
        size = len(source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise error("too-big", megabytes=MAX_BYTES // 1_000_000)
    text = source if isinstance(source, str) else _decode(source)
    if text is None or any(char == "\0" or "\ud800" <= char <= "\udfff" for char in set(text)):
        raise error("encoding")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        # Without a mark, the zero halves of ASCII characters give the byte order away.
        little = data[1::2].count(0) > data[::2].count(0)
        encodings = ["utf-16-le" if little else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp932"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
