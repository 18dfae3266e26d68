"""What a publisher asks for: the settings file, with the command line's flags over it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hanbun.core.switches import read_switches
from hanbun.games import GAMES
from hanbun.site.pages import notebooks
from hanbun.site.publish import settings_file
from hanbun.site.publish.colours import Colours
from hanbun.site.publish.errors import PublishError
from hanbun.site.publish.settings_file import Written
from hanbun.widgets.runtime.site_settings import SiteSettings
from hanbun.wording import LANGUAGES

# From a card file and its encoding, if either is given, to the cards.
ReadCards = Callable[[Path | None, str | None], object]


@dataclass(frozen=True)
class Publication:
    notebooks: Path
    languages: Sequence[str]
    settings: SiteSettings
    title: str = "hanbun"
    address: str = ""
    logo: Path | None = None
    picture: Path | None = None
    footer: Mapping[str, str] = field(default_factory=dict)
    colours: Colours = field(default_factory=Colours)
    # The pages' names, if the publisher has listed them.
    order: Sequence[str] = ()
    # The files that all this was read from.
    inputs: Sequence[Path] = ()


def settings_for(games: Sequence[str], switches: Sequence[str], cards: object) -> SiteSettings:
    chosen = read_switches(switches, (switch for game in games for switch in GAMES[game].switches))
    for spec in GAMES.values() if cards else ():
        if spec.cards:
            own = {s.name: chosen[s.name] for s in spec.switches if s.name in chosen}
            spec.deal(spec.players[0], 0, spec.rules(**own), cards)  # refuses too few cards
            return SiteSettings(games, chosen, spec.cards.to_text(cards))
    return SiteSettings(games, chosen)


def _written(file: Path | None, folder: Path | None) -> tuple[Written, Path, set[str]]:
    """The file's values, the notebooks' folder, and the names of the pages in it."""
    if not file and folder and (folder / settings_file.NAME).is_file():
        file = folder / settings_file.NAME
    written, faults = settings_file.read(file) if file else (Written(), [])
    beside = file.parent if file and notebooks.pages(file.parent) else None
    folder = folder or written.notebooks or beside or notebooks.shipped()
    names = {page.stem for page in notebooks.pages(folder)}
    faults += (
        f"pages: {settings_file.unknown('page', name, sorted(names))}"
        for name in written.pages
        if name not in names
    )
    if faults:
        raise PublishError("\n  ".join([f"{file} needs mending:", *faults]))
    return written, folder, names


def publication(file: Path | None, flags: Written, read_cards: ReadCards) -> Publication:
    written, folder, names = _written(file, flags.notebooks)
    listed = [game for game in map(notebooks.game_of, written.pages) if game]
    games = list(dict.fromkeys(flags.games or written.games or listed or GAMES))
    # A flag may ask for a game of which the list has no page, and then gets them all.
    unlisted = set(flags.games) - set(listed)
    kept = {"index", *(written.pages or names)}
    kept |= {name for name in names if notebooks.game_of(name) in unlisted}
    kept -= {name for name in names if notebooks.game_of(name) not in (None, *games)}

    in_play = {switch.name for game in games for switch in GAMES[game].switches}
    switches = [text for text in written.switches if text.partition("=")[0] in in_play]
    # The file's encoding is that of the file's cards.
    encoding = flags.encoding or (None if flags.cards else written.encoding)
    cards = read_cards(flags.cards or written.cards, encoding)
    settings = settings_for(games, [*switches, *flags.switches], cards)
    return Publication(
        folder,
        list(dict.fromkeys(flags.languages or written.languages or LANGUAGES)),
        replace(settings, left_out=sorted(names - kept)),
        (written.title or Publication.title) if flags.title is None else flags.title,
        flags.address or written.address,
        written.logo,
        written.picture,
        written.footer,
        written.colours,
        written.pages,
        list(filter(None, [file, written.logo, flags.cards or written.cards])),
    )
