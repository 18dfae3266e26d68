"""The companion's menu: a new game, counts-only mode, the record, and the saved games."""

from dataclasses import replace
from typing import Any

from hanbun.kemono.card_set import UNENTERED
from hanbun.kemono.ui import own_cards
from hanbun.widgets.panels.companion import followed_games
from hanbun.widgets.panels.companion.followed_games import Followed
from hanbun.widgets.panels.companion.screen import LISTED, Locker, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, setup_fields, table_words
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, fold_out, row, yes_no
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Saving
from hanbun.wording import Seat, Words


def menu(words: Words, locker: Locker, address: str, screen: Screen, view: Any) -> Child:
    followed = screen.game
    names = followed_games.read_header(followed.header).names

    def count_only(on: bool) -> Saving[Screen]:
        changed = locker.change(screen, counts_only=on)
        return Saving(replace(screen, game=changed.state.game), changed.saves)

    def reveal(private: bool) -> Screen:
        return replace(screen, private=private)

    link = files.sharing(words, address, view, names, screen.private, reveal)
    label = words("table.counts-only")
    return (
        row(button("back", screen.closed, words("table.back")), key="back")
        if followed.entries
        else None,
        _new_game(words, locker, screen, view),
        choice("counts", label, yes_no(words), followed.counts_only, count_only),
        fold_out("share", words("table.share"), link) if followed.entries else None,
        files.unsaved_warning(words),
        _saved_games(words, locker, screen),
        tag("p.small", tag("a", words("table.backup"), href=page_link("records", "backup"))),
    )


def _new_game(words: Words, locker: Locker, screen: Screen, view: Any) -> Child:
    course, followed, setup = locker.course, screen.game, screen.setup
    assert setup

    def begin() -> Screen | Saving[Screen]:
        header = locker.header(setup.checked())
        if not followed.entries and not followed.undone:  # there is nothing to keep
            return locker.change(screen, header=header)
        return Screen(stamped(Followed(header, counts_only=followed.counts_only)))

    def amend() -> Saving[Screen]:
        header = setup.checked().header(course, getattr(view, "cards", UNENTERED))
        return locker.change(screen, header=header, undone=())

    cards = None
    if course.name == "kemono":
        which = "own" if own_cards.text(locker.stored) else "unentered"
        link = tag("a", words("kemono.own-cards"), href=page_link("kemono-cards"))
        cards = tag("p.small", words(f"kemono.table.cards-{which}"), " ", link)
    # Names and switches can change under a game. Its taps mean something else from another seat.
    now = Setup.of(course, followed.header)
    amends = (
        followed.entries and setup != now and (setup.players, setup.seat) == (now.players, now.seat)
    )
    return (
        setup_fields(course, words, setup, lambda changed: replace(screen, setup=changed)),
        cards,
        row(
            button("amend", amend, words("table.amend")) if amends else None,
            button("new", begin, words("table.begin"), style="button.primary"),
            key="begin",
        ),
    )


def _saved_games(words: Words, locker: Locker, screen: Screen) -> Child:
    games = followed_games.newest_first(locker.course.name, locker.stored)
    listed = [game for number, game in enumerate(games) if number < screen.listed or not game[1]]
    more = button(
        "more", lambda: replace(screen, listed=screen.listed + LISTED), words("table.more")
    )
    lines = [_saved_game(words, locker, screen, *game) for game in listed]
    title = words("table.saved", games=len(games))
    return (
        fold_out("saved", title, lines, row(more) if len(listed) < len(games) else None)
        if games
        else None
    )


def _saved_game(
    words: Words, locker: Locker, screen: Screen, key: str, followed: Followed | None
) -> Html:
    if followed and (view := followed_games.last_view(locker.course.name, followed)):
        which = "current" if followed == screen.game else "over" if view.over else "unfinished"
        facts = {"players": tuple(map(Seat, range(view.players))), "turns": view.table.settled}
        text = table_words(words, followed.header)(f"table.saved-{which}", **facts)
        action = button(f"open:{key}", lambda: Screen(followed), words("table.open"))
    else:
        text = words("files.unreadable")
        action = files.download(words("files.download-raw"), "unreadable.txt", locker.stored[key])
    delete = button(f"delete:{key}", lambda: Saving(screen, {key: None}), words("table.delete"))
    # Deleting can't be undone, so it lies behind a fold.
    actions = row(action, fold_out("delete", words("table.delete") + "…", delete))
    return tag(
        "div.saved", tag("p", text), None if followed == screen.game else actions, data_key=key
    )
