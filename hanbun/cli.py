"""The `hanbun` command."""

import argparse
import errno
import os
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from hanbun.site import shelf

DEFAULT_PORT = 8866
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hanbun", description="Learn and analyse Hanbunko and Kemono Kanjo."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve the app")
    serve.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, metavar="N", help="0 picks a free one"
    )
    serve.add_argument(
        "--host",
        nargs="?",
        const=EVERYWHERE,
        default=LOOPBACK,
        metavar="H",
        help="serve phones on the local network too, or listen on the address H",
    )
    serve.add_argument("--no-browser", action="store_true", help="don't open a browser")
    serve.set_defaults(run=_serve)

    lab = commands.add_parser("lab", help="open editable copies of the notebooks in JupyterLab")
    lab.add_argument("dir", nargs="?", type=Path, default=Path("hanbun-notebooks"), metavar="DIR")
    lab.set_defaults(run=_lab)
    return parser


def _serve(options: argparse.Namespace) -> int:
    # Imported here, since Voila takes a second to load and `--help` shouldn't.
    from tornado.netutil import bind_sockets

    from hanbun.site import addresses
    from hanbun.site.server import Server

    try:
        sockets = bind_sockets(options.port, options.host)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"hanbun: port {options.port} is in use. Choose another with --port.")
        sys.exit(f"hanbun: can't listen on {options.host}, port {options.port}: {error}")
    url, *for_phones = addresses.urls(*sockets[0].getsockname()[:2])

    def ready() -> None:
        print(f"hanbun is at {url} (Ctrl+C stops it)")
        if options.host != LOOPBACK:
            print(addresses.invitation(for_phones))
        sys.stdout.flush()
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    Server(shelf.shipped(), sockets, ready).run()
    return 0


def _lab(options: argparse.Namespace) -> int:
    try:
        copied = shelf.copy_missing(options.dir)
    except OSError as error:
        sys.exit(f"hanbun: can't copy the notebooks to {options.dir}: {error.strerror}")
    print(
        f"Copied {len(copied)} notebooks to {options.dir}; any already there are kept.", flush=True
    )
    return _run_in_foreground([sys.executable, "-m", "jupyterlab", str(options.dir.resolve())])


def _run_in_foreground(command: list[str]) -> int:
    if os.name == "posix":  # become the command, so that signals reach it
        os.execv(command[0], command)
    return subprocess.call(command)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    status: int = options.run(options)
    return status
