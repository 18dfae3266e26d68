"""charset_normalizer, which a reader downloads only on opening a file."""

import io
import zipfile
from importlib.metadata import distribution
from importlib.resources import files

PACKAGE = "charset_normalizer"


def added_to(archive: bytes = b"") -> bytes:
    """A zip, with the installed package's Python in it. Its compiled speed-ups are optional."""
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a") as packed:
        for file in sorted(files(PACKAGE).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".py"):
                # A fixed date, so that the same input keeps its file name and stays cached.
                entry = zipfile.ZipInfo(f"{PACKAGE}/{file.name}")
                packed.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def notice() -> str:
    installed = distribution(PACKAGE)
    licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
    address = "https://github.com/jawah/charset_normalizer"
    return f"{PACKAGE} {installed.version} ({address}), under the MIT licence:\n\n{licence or ''}"
