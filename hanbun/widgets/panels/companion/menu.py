"""The companion's menu: a new game, counts-only mode, the record, and the saved games."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hanbun.core.position import AnyView
from hanbun.widgets.panels.companion import saved_game
from hanbun.widgets.panels.companion.saved_game import SavedGame
from hanbun.widgets.panels.companion.screen import LISTED, SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, game_words, setup_fields
from hanbun.widgets.panels.take_away import take_away
from hanbun.widgets.parts import files, gate, own_cards
from hanbun.widgets.parts.controls import choice, fold_out, row, yes_no
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Saving
from hanbun.wording import Phrase, Seat, Words


def menu(
    words: Words, saved_games: SavedGames, address: str, screen: Screen, view: AnyView
) -> Child:
    saved = screen.game

    def count_only(on: bool) -> Saving[Screen]:
        changed = saved_games.change(screen, replace(screen.game, counts_only=on))
        return Saving(replace(screen, game=changed.state.game), changed.saves)

    label = words("companion.counts-only")
    return (
        row(button("back", screen.closed, words("companion.back")), key="back")
        if saved.entries
        else None,
        _new_game(words, saved_games, screen, view),
        choice("counts", label, yes_no(words), saved.counts_only, count_only)
        if saved.seated and screen.setup and screen.setup.seated
        else None,
        _sharing(words, address, screen, view) if saved.entries else None,
        files.unsaved_warning(words),
        _saved_games(words, saved_games, screen),
        tag("p.small", tag("a", words("companion.backup"), href=page_link("records", "backup"))),
    )


def _sharing(words: Words, address: str, screen: Screen, view: AnyView) -> Child:
    saved, called = screen.game, game_words(words, screen.game)
    shared, names = Gate.of(view, screen.private), saved_game.read_seat(saved.header)[1]
    if not saved.seated:  # nothing hidden was entered, and nobody is "you"
        shared = Gate.of_example(view)
        names = tuple(called.say(Seat(seat)) for seat in range(view.players))
    review = gate.carry_to("records", "review", words("game.review"), view, names)
    return fold_out(
        "share",
        words("companion.share"),
        shared.question(words, lambda private: replace(screen, private=private)),
        gate.download(words, shared, names),
        gate.link(words("files.link"), address, "records", shared, names),
        row(review if address else None, take_away(called, shared), key="ways"),
    )


def _new_game(words: Words, saved_games: SavedGames, screen: Screen, view: AnyView) -> Child:
    spec, saved, setup = saved_games.spec, screen.game, screen.setup
    assert setup

    def begin() -> Screen | Saving[Screen]:
        header = saved_games.header(setup.checked())
        if saved.entries or saved.undone:
            new = SavedGame(header, counts_only=saved.counts_only, seated=setup.seated)
            return Screen(stamped(new))
        # There is no game to keep, and the evening goes on while the players stay the same.
        earlier = saved.earlier if setup.players == view.players else ()
        new = replace(saved, header=header, seated=setup.seated, earlier=earlier)
        return saved_games.change(screen, new)

    def amend() -> Saving[Screen]:
        header = setup.checked().header(spec, spec.cards and spec.cards.of_view(view))
        return saved_games.change(screen, replace(screen.game, header=header, undone=()))

    cards = None
    if spec.cards:
        which = "own" if own_cards.text(spec, saved_games.stored) else "unentered"
        text = words(f"{spec.name}.companion.cards-{which}")
        cards = tag("p.small", text, " ", own_cards.editor_link(spec, words))
    # Names and switches can change under a game. Its taps mean something else from another seat.
    now = Setup.of(spec, saved)
    same_table = replace(setup, names=now.names, settings=now.settings) == now
    amends = saved.entries and setup != now and same_table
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
    games = saved_game.newest_first(saved_games.spec.name, saved_games.stored)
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
    words: Words, saved_games: SavedGames, screen: Screen, key: str, saved: SavedGame | None
) -> Html:
    if saved and (view := saved_game.last_view(saved_games.spec.name, saved)):
        text = _summary(game_words(words, saved), screen, saved, view)
        action = button(f"open:{key}", lambda: Screen(saved), words("companion.open"))
    else:
        text, action = files.unreadable(words, saved_games.stored[key]), None
    delete = button(f"delete:{key}", lambda: Saving(screen, {key: None}), words("companion.delete"))
    # Deleting can't be undone, so it lies behind a fold.
    actions = row(action, fold_out("delete", words("companion.delete") + "…", delete))
    return tag("div.saved", text, None if saved == screen.game else actions, data_key=key)


def _summary(words: Words, screen: Screen, saved: SavedGame, view: AnyView) -> Html:
    which = "current" if saved == screen.game else "over" if view.over else "unfinished"
    scores = (view.public() if screen.hidden else view).scores
    players = tuple(
        Phrase("companion.saved-score", who=Seat(seat), points="?" if points is None else points)
        for seat, points in enumerate(scores)
    )
    stage = words(f"companion.saved-{which}", turns=view.table.settled)
    return tag(
        "p",
        _date(saved.changed),
        " ",
        stage,
        " ",
        words("list.comma").join(map(words.say, players)),
    )


def _date(milliseconds: int) -> Child:
    """The browser words it again, in the reader's own time zone."""
    try:
        moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)
    except OverflowError:
        return None
    return tag("time", f"{moment:%Y-%m-%d %H:%M} UTC", datetime=f"{moment:%Y-%m-%dT%H:%MZ}")
