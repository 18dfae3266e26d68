"""The `hanbun` command: it reads the arguments, calls what does the work, and reports.

The site's modules are imported where they are used, since they are slow to load.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import threading
import warnings
import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hanbun import __version__
from hanbun.core import processes
from hanbun.core.notation import words_of
from hanbun.core.spec import AnySpec
from hanbun.core.switches import read_switches
from hanbun.errors import HanbunError
from hanbun.games import GAMES
from hanbun.simulation import compare, seating, simulate, standings
from hanbun.site.errors import SiteError
from hanbun.wording import LANGUAGES

if TYPE_CHECKING:
    from hanbun.site.settings import Settings

DEFAULT_PORT = 8866
PREVIEW_PORT = 8867
MAX_KERNELS = 25
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
YOUR_NOTEBOOKS = "your notebooks (default: the settings', `hanbun lab`'s copies, or hanbun's)"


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


def _address(text: str) -> str:
    from hanbun.site.settings_file import base_address

    try:
        return base_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hanbun", description="Learn and analyse Hanbunko and Kemono Kanjo."
    )
    parser.add_argument("--version", action="version", version=f"hanbun {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_serve(commands.add_parser("serve", help="serve the app"))
    _add_new(commands.add_parser("new", help="write a small article to start from"))
    _add_lab(commands.add_parser("lab", help="edit your notebooks or copies of ours in JupyterLab"))
    _add_publish(commands.add_parser("publish", help="write the app as a static site"))
    _add_preview(commands.add_parser("preview", help="show the static site, and follow your edits"))
    _add_simulate(commands.add_parser("simulate", help="play many games between bots"))
    return parser


def _add_serve(serve: argparse.ArgumentParser) -> None:
    _add_listening(serve, DEFAULT_PORT)
    serve.add_argument(
        "--host",
        nargs="?",
        const=EVERYWHERE,
        default=LOOPBACK,
        metavar="H",
        help="serve phones on the local network too, or listen on the address H",
    )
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
    _add_site_settings(serve)
    serve.set_defaults(run=_serve)


def _add_new(new: argparse.ArgumentParser) -> None:
    new.add_argument("dir", type=Path, metavar="DIR", help="the article's folder")
    new.add_argument("--language", choices=LANGUAGES, default=LANGUAGES[0], help="default: en")
    new.set_defaults(run=_new)


def _add_lab(lab: argparse.ArgumentParser) -> None:
    about = "where to put the copies (default: hanbun-notebooks)"
    lab.add_argument("dir", nargs="?", type=Path, metavar="DIR", help=about)
    lab.add_argument("--allow-root", action="store_true", help="passed on to JupyterLab")
    lab.set_defaults(run=_lab)


def _add_publish(publish: argparse.ArgumentParser) -> None:
    publish.add_argument("dir", type=Path, metavar="DIR", help="where to write the site")
    _add_site_settings(publish)
    publish.set_defaults(run=_publish)


def _add_preview(preview: argparse.ArgumentParser) -> None:
    preview.add_argument("dir", nargs="?", type=Path, metavar="DIR", help="as --notebooks")
    _add_listening(preview, PREVIEW_PORT)
    _add_site_settings(preview)
    preview.set_defaults(run=_preview)


def _add_listening(command: argparse.ArgumentParser, port: int) -> None:
    command.add_argument("--port", type=_port, default=port, metavar="N", help="0 picks a free one")
    command.add_argument("--no-browser", action="store_true", help="don't open a browser")


def _add_site_settings(command: argparse.ArgumentParser) -> None:
    command.add_argument("--notebooks", type=Path, metavar="DIR", help=YOUR_NOTEBOOKS)
    command.add_argument(
        "--settings",
        type=Path,
        metavar="TOML",
        help="default: hanbun.toml beside the notebooks, or else here. A flag wins over it",
    )
    command.add_argument(
        "--game", action="append", choices=list(GAMES), help="default: all; repeatable"
    )
    command.add_argument(
        "--language", action="append", choices=LANGUAGES, help="default: all; repeatable"
    )
    command.add_argument("--title", help="the site's name")
    command.add_argument(
        "--address",
        type=_address,
        metavar="URL",
        help="where the site will be, for link previews and a sitemap",
    )
    _add_house_rules(command)


def _add_simulate(simulate: argparse.ArgumentParser) -> None:
    styles = (f"{game}: {', '.join(spec.styles)}" for game, spec in GAMES.items())
    simulate.add_argument("game", choices=list(GAMES), metavar="GAME", help=" or ".join(GAMES))
    simulate.add_argument(
        "--bots",
        nargs="+",
        default=["honest"],
        metavar="BOT",
        help=f"one for each player; the last fills the other seats ({'; '.join(styles)})",
    )
    simulate.add_argument("--players", type=int, metavar="N", help="default: the bots, or 3")
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    simulate.add_argument("--seed", default="0", help="default: 0")
    _add_house_rules(simulate)
    simulate.add_argument(
        "--versus",
        action="append",
        nargs="+",
        metavar="NAME=VALUE",
        help="compare with a variant that makes these changes: switches, or cards=CSV; repeatable",
    )
    simulate.add_argument("--format", choices=standings.FORMATS, default="table")
    simulate.add_argument("--workers", type=_positive, metavar="N", help="default: all cores")
    simulate.set_defaults(run=_simulate)


def _add_house_rules(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--switch",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="as in ties=nobody; repeatable",
    )
    command.add_argument("--cards", type=Path, metavar="CSV", help="Kemono Kanjo's real card faces")
    command.add_argument(
        "--encoding",
        metavar="NAME",
        help="of the card file, as in cp1252 (default: told from the file, if it can be)",
    )


def _read_cards(file: Path | None, encoding: str | None) -> object:
    if file is None:
        if encoding is not None:
            sys.exit("hanbun: --encoding is that of a card file. Give the file with --cards.")
        return None
    sets = next(spec.cards for spec in GAMES.values() if spec.cards)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as notices:
        cards = sets.read_file(file, encoding)
    for notice in notices:
        print(f"Warning: {notice.message}", file=sys.stderr)
    return cards


def _open_browser(url: str, options: argparse.Namespace) -> None:
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _serve(options: argparse.Namespace) -> int:
    from hanbun.site import addresses
    from hanbun.site.serve.server import Server
    from hanbun.site.solving import solve_for

    settings = _settings(options)
    solve_for(settings.for_panels, partial(print, flush=True))
    sockets = addresses.listen(options.host, options.port)
    roots = addresses.urls(*sockets[0].getsockname()[:2])
    url, *for_phones = (root + options.base_url[1:] for root in roots)

    def ready() -> None:
        print(f"hanbun is at {url} (Ctrl+C stops it)")
        print(*settings.account, sep="\n")
        if options.host != LOOPBACK:
            print(addresses.invitation(for_phones, sys.stdout.encoding or "utf-8"))
        sys.stdout.flush()
        _open_browser(url, options)

    Server(settings, sockets, ready, options.base_url, options.max_kernels).run()
    return processes.last_line("stopped.", 0)


def _settings(options: argparse.Namespace) -> "Settings":
    from hanbun.site.settings import read_settings
    from hanbun.site.settings_file import Branding, Choices

    flags = Choices(
        Branding(options.title or "", options.address or ""),
        notebooks=options.notebooks,
        games=options.game or (),
        languages=options.language or (),
        switches=options.switch,
        cards=options.cards,
        encoding=options.encoding,
    )
    return read_settings(options.settings, flags, _read_cards)


def _publish(options: argparse.Namespace) -> int:
    from hanbun.site.publish import publish

    publish(options.dir, _settings(options), partial(print, flush=True))
    print("Upload that folder to any host of static files. Opened as files, its pages won't start.")
    print("To try it here, run `hanbun preview` with the same options.")
    return 0


def _as_typed(path: Path) -> str:
    return shlex.quote(str(path)) if os.name == "posix" else subprocess.list2cmdline([path])


def _preview(options: argparse.Namespace) -> int:
    from hanbun.site import addresses
    from hanbun.site.preview import preview

    options.notebooks = options.dir or options.notebooks
    [listener] = addresses.listen(LOOPBACK, options.port)
    url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"

    def ready() -> None:
        print(f"The preview is at {url} (Ctrl+C stops it)", flush=True)
        if options.notebooks:  # `publish` wouldn't look there by itself
            flag = f"--notebooks {_as_typed(options.notebooks)}"
            print(f"To write the site: hanbun publish site {flag}", flush=True)
        _open_browser(url, options)

    with listener:
        preview(partial(_settings, options), listener, ready, partial(print, flush=True))
    return 0


def _simulate(options: argparse.Namespace) -> int:
    def progress(done: int) -> None:
        if sys.stderr.isatty():
            end = "\r" if done < options.games else "\r\033[K"
            print(f"{done} of {options.games} games", end=end, file=sys.stderr, flush=True)

    spec, named = GAMES[options.game], [bot for given in options.bots for bot in words_of(given)]
    bots = seating.filled(options.game, named, options.players)
    rules, cards = usual = _variant(options, [])
    variants = {" ".join(given): _variant(options, given) for given in options.versus or ()}
    for each, _ in (usual, *variants.values()):
        _solve_for_bots(spec, bots, each)
    with processes.workers(options.workers) as pool:
        how = {"games": options.games, "seed": options.seed, "executor": pool, "progress": progress}
        if variants:
            base = " ".join(options.switch) or "usual"
            compared = compare(options.game, bots, {base: usual, **variants}, **how)
            text = standings.of_comparison(compared, options.format)
        else:
            result = simulate(options.game, bots, rules=rules, cards=cards, **how)
            text = standings.of_result(result, bots, options.format)
    if spec.cards and not cards:
        print("These are the made-up cards. Give the real ones with --cards.", file=sys.stderr)
    print(text, end="")
    return 0


def _solve_for_bots(spec: AnySpec, bots: Sequence[object], rules: object) -> None:
    """A shell has no other way to ask for a solution."""
    solutions = spec.adviser and spec.adviser.solutions
    if solutions and any(bot in solutions.styles for bot in bots):
        try:
            solutions.solve(rules, len(bots))
        except ModuleNotFoundError as error:
            sys.exit(f"hanbun: {error}")


def _variant(options: argparse.Namespace, changes: Sequence[str]) -> tuple[object, object]:
    """The rules and cards of `--switch` and `--cards`, with the changes of one `--versus`."""
    spec, mark = GAMES[options.game], "cards="
    files = [Path(change.removeprefix(mark)) for change in changes if change.startswith(mark)]
    switches = [*options.switch, *(change for change in changes if not change.startswith(mark))]
    file = files[-1] if files else options.cards
    cards = None if options.versus and not file else _read_cards(file, options.encoding)
    return spec.rules(**read_switches(switches, spec.switches)), cards


def _new(options: argparse.Namespace) -> int:
    from hanbun.site import starter

    for file in starter.write(options.dir, options.language):
        print(f"Wrote {file}")
    folder = _as_typed(options.dir)
    print(f"To edit it: hanbun lab {folder}\nTo see it as a site: hanbun preview {folder}")
    return 0


def _lab(options: argparse.Namespace) -> int:
    from hanbun.site import lab, notebooks

    folder = options.dir or notebooks.OWN
    if copied := lab.copy_missing(folder):
        print(f"Copied {len(copied)} notebooks to {folder}; any others are kept.", flush=True)
    return lab.run(folder, options.allow_root)


def _run(options: argparse.Namespace) -> int:
    try:
        status: int = options.run(options)
    except BrokenPipeError:
        raise
    except (SiteError, HanbunError, OSError) as error:
        sys.exit(f"hanbun: {error}")
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    return processes.run_command(partial(_run, _parser().parse_args(arguments)))
