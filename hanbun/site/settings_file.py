"""Reads `hanbun.toml`, and names everything that is wrong with it."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from os.path import isdir, isfile
from pathlib import Path
from urllib.parse import quote, urlsplit

from hanbun.core.checks import quoted
from hanbun.core.switches import read_switches, setting_word
from hanbun.core.text import MAX_BYTES, is_plain, read_text, tidy
from hanbun.errors import HanbunError
from hanbun.games import GAMES
from hanbun.site import colours
from hanbun.site.colours import Colours
from hanbun.site.errors import SiteError
from hanbun.wording import LANGUAGES

NAME = "hanbun.toml"
MAX_TEXT = 1000
MAX_PICTURE_BYTES = 5_000_000
# What a file of each kind starts with.
_PICTURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8",
    ".jpeg": rb"\xff\xd8",
    ".webp": rb"RIFF....WEBP",
    ".svg": rb".*<svg",
}


@dataclass
class Branding:
    """How a site presents itself. It has no bearing on what the notebooks compute."""

    title: str = ""
    address: str = ""
    logo: Path | None = None
    picture: Path | None = None
    # By language.
    footer: Mapping[str, str] = field(default_factory=dict)
    colours: Colours = field(default_factory=Colours)


@dataclass
class Choices:
    """The file's values. Those that it lacks are empty."""

    branding: Branding = field(default_factory=Branding)
    pages: Sequence[str] = ()
    notebooks: Path | None = None
    games: Sequence[str] = ()
    languages: Sequence[str] = ()
    # As `--switch` takes them.
    switches: Sequence[str] = ()
    cards: Path | None = None
    encoding: str | None = None


def unknown(what: str, name: object, known: Collection[str]) -> str:
    close = get_close_matches(str(name).casefold(), known, 1)
    advice = f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(known)}."
    return f"there is no {what} {quoted(name)}. {advice}"


def base_address(value: object) -> str:
    """With its closing slash."""
    text = _text(value)
    parts = urlsplit(text)
    plain = not re.search(r"[\s?#\\<>\"]", text) and "@" not in parts.netloc
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not plain:
        raise ValueError(f"expected an address such as https://example.org/games/, not {text!r}")
    path = quote(parts.path.removesuffix("/index.html").rstrip("/"), safe="/%@:!$&'()*+,;=")
    return f"{parts.scheme}://{parts.netloc}{path}/"


def _text(value: object) -> str:
    if not isinstance(value, str) or not is_plain(text := tidy(value)) or not text:
        raise ValueError(f"expected some text in quotes, not {quoted(value)}")
    if len(text) > MAX_TEXT:
        raise ValueError(f"that is longer than {MAX_TEXT} characters")
    return text


def _names(what: str, known: Collection[str] | None, value: object) -> list[str]:
    if not isinstance(value, list) or not value:
        raise ValueError(f"expected a list of names in [ ], not {quoted(value)}")
    names = list(map(_text, value))
    if known and (wrong := [unknown(what, name, known) for name in names if name not in known]):
        raise ValueError(" And ".join(wrong))
    return list(dict.fromkeys(names))


def _colour(value: object) -> str:
    if not isinstance(value, str) or not colours.HEX.fullmatch(value.strip()):
        raise ValueError(f'expected a colour such as "#1a6b54", not {quoted(value)}')
    return value.strip()


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.faults: list[str] = []

    @contextmanager
    def _noting(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.faults.append(f"{key}: {error}")

    def _entries(self, value: object, known: Collection[str], key: str) -> dict[str, object]:
        if not isinstance(value, dict):
            raise ValueError(f"expected a table headed [{key}], not {quoted(value)}")
        for name in value:
            if name not in known:
                fault = unknown("key", name, known)
                if key and name in vars(Choices()) | vars(Branding()):
                    fault = f"{name!r} belongs at the top, above any heading in [ ]."
                self.faults.append(f"{key}: {fault}" if key else fault)
        return {name: item for name, item in value.items() if name in known}

    def written(self, table: object) -> Choices:
        readers: dict[str, Callable[[object], object]] = {
            "title": _text,
            "address": base_address,
            "logo": partial(self._picture, _PICTURES),
            "picture": partial(self._picture, (".png", ".jpg", ".jpeg")),
            "footer": self._footer,
            "colours": self._colours,
            "pages": partial(_names, "page", None),
            "notebooks": partial(self._path, "folder", isdir),
            "games": partial(_names, "game", GAMES),
            "languages": partial(_names, "language", LANGUAGES),
            "switches": self._switches,
            "cards": partial(self._path, "file", isfile),
            "encoding": _text,
        }
        written, entries = Choices(), self._entries(table, readers, "")
        for key, value in entries.items():
            with self._noting(key):
                holder = written.branding if key in vars(written.branding) else written
                setattr(holder, key, readers[key](value))
        if "encoding" in entries and "cards" not in entries:
            self.faults.append("encoding: it is that of a card file, which `cards` must name")
        return written

    def _path(self, what: str, exists: Callable[[Path], bool], value: object) -> Path:
        _text(value)  # but a file's name keeps its own spaces
        if not exists(path := self._folder / str(value)):
            raise ValueError(f"there is no {what} {path}")
        return path

    def _picture(self, kinds: Collection[str], value: object) -> Path:
        path = self._path("file", isfile, value)
        if (kind := path.suffix.lower()) not in kinds:
            raise ValueError(f"expected a file ending in {', '.join(kinds)}, not {path.name}")
        if path.stat().st_size > MAX_PICTURE_BYTES:
            raise ValueError(f"{path.name} is larger than {MAX_PICTURE_BYTES // 10**6} MB")
        if not re.match(_PICTURES[kind], path.read_bytes(), re.DOTALL):
            raise ValueError(f"{path.name} isn't the kind of picture that its name says")
        return path

    def _footer(self, value: object) -> dict[str, str]:
        if not isinstance(value, dict):
            return dict.fromkeys(LANGUAGES, _text(value))
        footers = {}
        for language, text in self._entries(value, LANGUAGES, "footer").items():
            with self._noting(f"footer.{language}"):
                footers[language] = _text(text)
        return footers

    def _switches(self, value: object) -> list[str]:
        every = [switch for spec in GAMES.values() for switch in spec.switches]
        known, texts = {switch.name: switch for switch in every}, []
        for name, setting in self._entries(value, known, "switches").items():
            written = setting
            if isinstance(setting, dict):
                written = " ".join(f"{card}x{copies}" for card, copies in setting.items())
            text = f"{name}={written}"
            try:
                read_switches([text], every)
                texts.append(text)
            except HanbunError as error:
                offered = ", ".join(map(setting_word, known[name].settings))
                cause = f"choose from {offered}, not {quoted(setting)}"
                self.faults.append(f"switches.{name}: {error if known[name].read_other else cause}")
        return texts

    def _palette(self, entries: Mapping[str, object], key: str) -> dict[str, str]:
        palette = {}
        for name, value in entries.items():
            with self._noting(f"{key}.{name}"):
                palette[name] = _colour(value)
        return palette

    def _colours(self, value: object) -> Colours:
        light = self._entries(value, (*colours.CHOOSABLE, "dark"), "colours")
        dark = self._entries(light.pop("dark", {}), colours.CHOOSABLE, "colours.dark")
        chosen = Colours(
            {"light": self._palette(light, "colours"), "dark": self._palette(dark, "colours.dark")}
        )
        self.faults += (f"colours: {fault}" for fault in chosen.faults())
        return chosen


def read(path: Path) -> tuple[Choices, list[str]]:
    """The good values, and what is wrong with the rest. Paths start from the file's folder."""
    reader = _Reader(path.parent)
    try:
        with path.open("rb") as file:
            table = tomllib.loads(read_text(file.read(MAX_BYTES + 1), HanbunError, "UTF-8"))
        return reader.written(table), reader.faults
    except OSError as error:
        raise SiteError(f"{error.filename} can't be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise SiteError(f"{path} isn't TOML that can be read: {error}") from error
