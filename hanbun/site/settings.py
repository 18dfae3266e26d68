"""What a publisher asks for: the settings file, with the command line's flags over it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hanbun.core.switches import read_switches
from hanbun.games import GAMES, MOVED_PAGES
from hanbun.site import notebooks, settings_file
from hanbun.site.errors import SiteError
from hanbun.site.settings_file import Branding, Choices
from hanbun.widgets.runtime.site_settings import SiteSettings
from hanbun.wording import LANGUAGES

# From a card file and its encoding, if either is given, to the cards.
ReadCards = Callable[[Path | None, str | None], object]


@dataclass(frozen=True)
class Settings:
    notebooks: Path
    # The file of each page, by its `LANGUAGE/NAME.ipynb` and in order. It may be one of hanbun's.
    files: Mapping[Path, Path]
    languages: Sequence[str]
    for_panels: SiteSettings
    branding: Branding
    # The pages' names, if the publisher has listed them.
    order: Sequence[str]
    # The files that all this was read from.
    inputs: Sequence[Path]
    # What was read and what was passed over, in lines for the publisher.
    account: Sequence[str]


def settings_for(games: Sequence[str], switches: Sequence[str], cards: object) -> SiteSettings:
    chosen = read_switches(switches, (switch for game in games for switch in GAMES[game].switches))
    for spec in (GAMES[game] for game in games):
        # Refuses more rounds than the cards allow.
        spec.deal(spec.players[0], 0, spec.rules_with(chosen), cards if spec.cards else None)
    card_sets = next((spec.cards for spec in GAMES.values() if cards and spec.cards), None)
    return SiteSettings(games, chosen, card_sets.to_text(cards) if card_sets else "")


def _has_notebooks(folder: Path) -> bool:
    return bool(notebooks.pages(folder) or notebooks.loose(folder))


def _files(folder: Path, language: str = LANGUAGES[0]) -> dict[Path, Path]:
    """A folder without languages' folders is all in this language."""
    if pages := notebooks.pages(folder):
        return {page: folder / page for page in pages}
    return {Path(language, file.name): file for file in notebooks.loose(folder)}


def _written(file: Path | None, folder: Path | None, usual: Path) -> tuple[Choices, Path]:
    """The file's values, and the notebooks' folder."""
    written, faults = settings_file.read(file) if file else (Choices(), [])
    beside = file.parent if file and _has_notebooks(file.parent) else None
    folder = folder or written.notebooks or beside or usual
    if folder.is_file():
        raise SiteError(f"{folder} is a file. Name the folder that holds your notebooks.")
    if not _has_notebooks(folder):
        raise SiteError(f"there is no notebook in {folder}. `hanbun lab` copies hanbun's there.")
    names = {page.stem for place in (folder, notebooks.shipped()) for page in _files(place)}
    moved = {old: new for old, new in MOVED_PAGES.items() if old not in names}
    written = replace(written, pages=[moved.get(name, name) for name in written.pages])
    faults += (
        f"pages: {settings_file.unknown('page', name, sorted(names))}"
        for name in written.pages
        if name not in names
    )
    if faults:
        raise SiteError("\n  ".join([f"{file} needs mending:", *faults]))
    return written, folder


def _account(file: Path | None, folder: Path, order: Sequence[str]) -> Iterator[str]:
    whose = "hanbun's notebooks" if folder == notebooks.shipped() else folder.resolve()
    yield f"Building from {whose}, with {f'the settings in {file}' if file else 'no settings file'}"
    pages = notebooks.pages(folder)
    for stray in notebooks.loose(folder) if pages else ():
        yield f"Leaving out {stray.name}: a page belongs in a language's folder, such as en/"
    ours = {page.stem for page in notebooks.pages(notebooks.shipped())}
    unlisted = {page.stem for page in _files(folder)} - {*ours, *order}
    for name in sorted(unlisted) if order else ():
        yield f"Leaving out {name}.ipynb: `pages` doesn't list it"


def read_settings(file: Path | None, flags: Choices, read_cards: ReadCards) -> Settings:
    copies = notebooks.OWN if not file and _has_notebooks(notebooks.OWN) else None
    places = filter(None, [flags.notebooks or copies, Path()])
    file = file or next(filter(Path.is_file, (x / settings_file.NAME for x in places)), None)
    written, folder = _written(file, flags.notebooks, copies or notebooks.shipped())
    listed = [game for game in map(notebooks.game_of, written.pages) if game]
    games = list(dict.fromkeys(flags.games or written.games or listed or GAMES))
    asked = list(dict.fromkeys(flags.languages or written.languages))

    own = _files(folder, (asked or LANGUAGES)[0])
    every = _files(notebooks.shipped()) | own
    # A flag may ask for a game of which the list has no page, and then gets them all.
    unlisted = set(flags.games) - set(listed)

    def is_wanted(page: Path) -> bool:
        game = notebooks.game_of(page.stem)
        chosen = page in own and (not written.pages or game in unlisted or page.stem == "index")
        return game in (None, *games) and (chosen or page.stem in written.pages)

    wanted = set(filter(is_wanted, every))
    languages = asked or [x for x in LANGUAGES if any(page.parts[0] == x for page in wanted)]
    wanted = {page for page in wanted if page.parts[0] in languages}
    if not wanted:
        raise SiteError(f"{folder} has no page for the games and languages that you chose.")
    wanted |= {Path(language, "index.ipynb") for language in languages}
    rank = {name: number for number, name in enumerate(written.pages)}
    in_order = sorted(wanted, key=lambda page: (rank.get(page.stem, len(rank)), page))
    left_out = {page.stem for page in every} - {page.stem for page in wanted}

    in_play = {switch.name for game in games for switch in GAMES[game].switches}
    switches = [text for text in written.switches if text.partition("=")[0] in in_play]
    # The file's encoding is that of the file's cards.
    encoding = flags.encoding or (None if flags.cards else written.encoding)
    cards = read_cards(flags.cards or written.cards, encoding)
    settings = settings_for(games, [*switches, *flags.switches], cards)
    title, address = flags.branding.title, flags.branding.address
    branding = written.branding
    return Settings(
        folder,
        {page: every[page] for page in in_order},
        languages,
        replace(settings, left_out=sorted(left_out)),
        replace(branding, title=title or branding.title, address=address or branding.address),
        written.pages,
        list(filter(None, [file, branding.logo, flags.cards or written.cards])),
        list(_account(file, folder, written.pages)),
    )
