"""Runs under Pyodide at build time: compiles ahead what readers' browsers will import."""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

# Modules that only some taps reach, so that running the cells doesn't import them.
LATER = ("encodings/cp932", "encodings/utf_16", "encodings/utf_16_le", "encodings/utf_16_be")
# These need processes, a terminal or sockets. Unless a cell imports one, readers don't download it.
UNUSABLE = (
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
    loaded = {name.replace(".", "/") for name in sys.modules}.union(LATER)
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(Path(target), "w") as new:
        for name in old.namelist():
            data, module = old.read(name), name.removesuffix(".py").removesuffix("/__init__")
            if (package := module.partition("/")[0]) in UNUSABLE and package not in loaded:
                continue
            if name.endswith(".py") and (everything or module in loaded):
                name, data = f"{name}c", _compiled(name, data)
            # A fixed date, so that the same input keeps its file name and stays cached.
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
