"""The companion's menu: a new game, counts-only mode, the record, and the saved games."""

from dataclasses import replace

from hanbun.core.position import AnyView
from hanbun.widgets.panels.companion import followed_games
from hanbun.widgets.panels.companion.followed_games import Followed
from hanbun.widgets.panels.companion.screen import LISTED, SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, header_words, setup_fields
from hanbun.widgets.panels.take_away import take_away
from hanbun.widgets.parts import files, own_cards
from hanbun.widgets.parts.controls import choice, fold_out, row, yes_no
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Saving
from hanbun.wording import Seat, Words


def menu(
    words: Words, saved_games: SavedGames, address: str, screen: Screen, view: AnyView
) -> Child:
    followed = screen.game
    names = followed_games.read_seat(followed.header)[1]

    def count_only(on: bool) -> Saving[Screen]:
        changed = saved_games.change(screen, replace(screen.game, counts_only=on))
        return Saving(replace(screen, game=changed.state.game), changed.saves)

    def reveal(private: bool) -> Screen:
        return replace(screen, private=private)

    link = files.sharing(words, address, view, names, screen.private, reveal)
    seen = view if screen.private or view.over else view.public()
    picture = row(take_away(header_words(words, followed.header), seen), key="picture")
    label = words("companion.counts-only")
    return (
        row(button("back", screen.closed, words("companion.back")), key="back")
        if followed.entries
        else None,
        _new_game(words, saved_games, screen, view),
        choice("counts", label, yes_no(words), followed.counts_only, count_only),
        fold_out("share", words("companion.share"), link, picture) if followed.entries else None,
        files.unsaved_warning(words),
        _saved_games(words, saved_games, screen),
        tag("p.small", tag("a", words("companion.backup"), href=page_link("records", "backup"))),
    )


def _new_game(words: Words, saved_games: SavedGames, screen: Screen, view: AnyView) -> Child:
    spec, followed, setup = saved_games.spec, screen.game, screen.setup
    assert setup

    def begin() -> Screen | Saving[Screen]:
        header = saved_games.header(setup.checked())
        if not followed.entries and not followed.undone:  # there is nothing to keep
            return saved_games.change(screen, replace(screen.game, header=header))
        return Screen(stamped(Followed(header, counts_only=followed.counts_only)))

    def amend() -> Saving[Screen]:
        header = setup.checked().header(spec, spec.cards and spec.cards.of_view(view))
        return saved_games.change(screen, replace(screen.game, header=header, undone=()))

    cards = None
    if spec.cards:
        which = "own" if own_cards.text(spec, saved_games.stored) else "unentered"
        text = words(f"{spec.name}.companion.cards-{which}")
        cards = tag("p.small", text, " ", own_cards.editor_link(spec, words))
    # Names and switches can change under a game. Its taps mean something else from another seat.
    now = Setup.of(spec, followed.header)
    amends = (
        followed.entries and setup != now and (setup.players, setup.seat) == (now.players, now.seat)
    )
    return (
        setup_fields(spec, words, setup, lambda changed: replace(screen, setup=changed)),
        cards,
        row(
            button("amend", amend, words("companion.amend")) if amends else None,
            button("new", begin, words("companion.begin"), style="button.primary"),
            key="begin",
        ),
    )


def _saved_games(words: Words, saved_games: SavedGames, screen: Screen) -> Child:
    games = followed_games.newest_first(saved_games.spec.name, saved_games.stored)
    listed = [game for number, game in enumerate(games) if number < screen.listed or not game[1]]
    more = button(
        "more", lambda: replace(screen, listed=screen.listed + LISTED), words("companion.more")
    )
    lines = [_saved_game(words, saved_games, screen, *game) for game in listed]
    title = words("companion.saved", games=len(games))
    return (
        fold_out("saved", title, lines, row(more) if len(listed) < len(games) else None)
        if games
        else None
    )


def _saved_game(
    words: Words, saved_games: SavedGames, screen: Screen, key: str, followed: Followed | None
) -> Html:
    if followed and (view := followed_games.last_view(saved_games.spec.name, followed)):
        which = "current" if followed == screen.game else "over" if view.over else "unfinished"
        facts = {"players": tuple(map(Seat, range(view.players))), "turns": view.table.settled}
        text = tag("p", header_words(words, followed.header)(f"companion.saved-{which}", **facts))
        action = button(f"open:{key}", lambda: Screen(followed), words("companion.open"))
    else:
        text, action = files.unreadable(words, saved_games.stored[key]), None
    delete = button(f"delete:{key}", lambda: Saving(screen, {key: None}), words("companion.delete"))
    # Deleting can't be undone, so it lies behind a fold.
    actions = row(action, fold_out("delete", words("companion.delete") + "…", delete))
    return tag("div.saved", text, None if followed == screen.game else actions, data_key=key)
