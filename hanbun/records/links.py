"""A record packed into the fragment of a link, which browsers never send to a server."""

import base64
import zlib

from hanbun.core.text import MAX_BYTES, read_text
from hanbun.errors import RecordError

PREFIX = "record="
VERSION = "1"


def pack(record: str) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(record.encode(), 9)).decode()
    return f"{PREFIX}{VERSION}.{packed.rstrip('=')}"


def unpack(fragment: str) -> str:
    version, _, packed = read_text(fragment, RecordError).removeprefix(PREFIX).partition(".")
    if version != VERSION and version.isdecimal():
        raise RecordError("newer", version=version[:9], known=VERSION)
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise RecordError("broken-link") from error
    if len(data) <= MAX_BYTES and not inflater.eof:
        raise RecordError("broken-link")
    return read_text(data, RecordError, "utf-8")
