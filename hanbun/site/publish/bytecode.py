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
# No panel uses these, so unless a cell imports one, only a page with stock widgets downloads it.
FOR_CALLBACKS = (
    "_pydatetime",
    "_pyio",
    "bdb",
    "configparser",
    "ctypes",
    "doctest",
    "email",
    "http",
    "mailbox",
    "optparse",
    "pickletools",
    "plistlib",
    "profile",
    "pstats",
    "pydoc",
    "socketserver",
    "tarfile",
    "trace",
    "unittest",
    "xml",
)


def _compiled(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    hash_based_and_unchecked = (1).to_bytes(4, "little")
    return MAGIC_NUMBER + hash_based_and_unchecked + source_hash(source) + marshal.dumps(code)


def _module(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__")


def _loaded() -> set[str]:
    return {name.replace(".", "/") for name in sys.modules}


def _add(archive: zipfile.ZipFile, name: str, data: bytes, compiled: bool) -> None:
    if compiled and name.endswith(".py"):
        name, data = f"{name}c", _compiled(name, data)
    # A fixed date, so that the same input keeps its file name and stays cached.
    archive.writestr(zipfile.ZipInfo(name), data, archive.compression, 9)


def rewrite(source: str, target: str, everything: bool, deflate: bool) -> None:
    """Copy a zip, with bytecode in place of every module, or of those now imported."""
    loaded = _loaded()
    unwanted = {*LEFT_OUT, *FOR_CALLBACKS} - loaded
    method = zipfile.ZIP_DEFLATED if deflate else zipfile.ZIP_STORED
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(Path(target), "w", method) as new:
        for name in old.namelist():
            if (package := _module(name).partition("/")[0]) not in unwanted:
                # The codecs are mostly comments.
                compiled = everything or _module(name) in loaded or package == "encodings"
                _add(new, name, old.read(name), compiled)


def supplement(target: str, library: str, compiled_library: str) -> None:
    """Add to a zip those of a library's packages that stock widgets may need and it lacks."""
    loaded = _loaded()
    with zipfile.ZipFile(compiled_library) as compiled:
        ready = {_module(name[:-1]) for name in compiled.namelist() if name.endswith(".pyc")}
    wanted = {*loaded, *FOR_CALLBACKS} - ready
    with (
        zipfile.ZipFile(library) as old,
        zipfile.ZipFile(Path(target), "a", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            if _module(name).partition("/")[0] in wanted and not name.endswith("/"):
                _add(new, name, old.read(name), _module(name) in loaded)
