"""The `hanbun` command."""

import argparse
import errno
import os
import re
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hanbun.errors import HanbunError
from hanbun.records import NOTATIONS
from hanbun.site import shelf
from hanbun.wording import LANGUAGES

GAMES = tuple(NOTATIONS)
DEFAULT_PORT = 8866
MAX_KERNELS = 25
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def _base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, flags=re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError(f"expected a path such as /games/, not {text!r}")
    return "/" + "".join(f"{part}/" for part in parts)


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
    serve.add_argument(
        "--base-url", type=_base_url, default="/", metavar="PATH", help="serve under this path"
    )
    serve.add_argument(
        "--max-kernels",
        type=_positive,
        default=MAX_KERNELS,
        metavar="N",
        help=f"open pages at once (default: {MAX_KERNELS})",
    )
    serve.set_defaults(run=_serve)

    lab = commands.add_parser("lab", help="open editable copies of the notebooks in JupyterLab")
    lab.add_argument("dir", nargs="?", type=Path, default=Path("hanbun-notebooks"), metavar="DIR")
    lab.set_defaults(run=_lab)

    publish = commands.add_parser("publish", help="write the app as a static site")
    publish.add_argument("dir", type=Path, metavar="DIR")
    publish.add_argument("--game", action="append", choices=GAMES, help="default: all; repeatable")
    publish.add_argument(
        "--language", action="append", choices=LANGUAGES, help="default: all; repeatable"
    )
    publish.add_argument("--title", default="hanbun", help="the site's name")
    publish.add_argument(
        "--switch",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="as in ties=nobody; repeatable",
    )
    publish.add_argument("--cards", type=Path, metavar="CSV", help="Kemono Kanjo's real card faces")
    publish.add_argument(
        "--notebooks", type=Path, metavar="DIR", help="notebooks edited with `hanbun lab`"
    )
    publish.set_defaults(run=_publish)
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
    roots = addresses.urls(*sockets[0].getsockname()[:2])
    url, *for_phones = (root + options.base_url[1:] for root in roots)

    def ready() -> None:
        print(f"hanbun is at {url} (Ctrl+C stops it)")
        if options.host != LOOPBACK:
            print(addresses.invitation(for_phones))
        sys.stdout.flush()
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    Server(shelf.shipped(), sockets, ready, options.base_url, options.max_kernels).run()
    return 0


def _publish(options: argparse.Namespace) -> int:
    from hanbun.site.publish.build import publish
    from hanbun.site.publish.errors import PublishError
    from hanbun.site.publish.options import house_for

    games = list(dict.fromkeys(options.game or GAMES))
    languages = list(dict.fromkeys(options.language or LANGUAGES))
    try:
        house = house_for(games, options.switch, options.cards)
        notebooks = options.notebooks or shelf.shipped()
        publish(options.dir, notebooks, languages, options.title, house, partial(print, flush=True))
    except (PublishError, HanbunError, OSError) as error:
        sys.exit(f"hanbun: {error}")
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
