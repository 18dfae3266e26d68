"""Runs under Pyodide at build time: compiles ahead what readers' browsers will import."""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

# Unless a cell imports one of these, readers start without it. The first comes when a file is
# opened, and the rest need processes, a terminal or sockets.
LEFT_OUT = (
    "charset_normalizer",
    "multiprocessing",
    "_pyrepl",
    "wsgiref",
    "xmlrpc",
    "smtplib",
    "imaplib",
    "ftplib",
    "pdb",
)


def _compiled(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    hash_based_and_unchecked = (1).to_bytes(4, "little")
    return MAGIC_NUMBER + hash_based_and_unchecked + source_hash(source) + marshal.dumps(code)


def rewrite(source: str, target: str, everything: bool) -> None:
    """Copy a zip, with bytecode in place of every module, or of those now imported."""
    loaded = {name.replace(".", "/") for name in sys.modules}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(Path(target), "w") as new:
        for name in old.namelist():
            data, module = old.read(name), name.removesuffix(".py").removesuffix("/__init__")
            if (package := module.partition("/")[0]) in LEFT_OUT and package not in loaded:
                continue
            if name.endswith(".py") and (everything or module in loaded):
                name, data = f"{name}c", _compiled(name, data)
            # A fixed date, so that the same input keeps its file name and stays cached.
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
