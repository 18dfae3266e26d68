"""What programs can observe of the public interface. `data/released.json` holds the answers."""

import inspect
from collections import namedtuple
from functools import partial
from pathlib import Path
from zlib import crc32

import hanbun
from hanbun import hanbunko, kemono
from hanbun.widgets import Book

CARDS = Path(__file__).parent / "data" / "formats" / "cards-1.csv"
STYLES = {
    hanbunko: ("random", "honest", "greedy", "suspicious", "balanced", "expert"),
    kemono: ("random", "honest", "greedy", "suspicious"),
}
PANELS = ("contents", "components", "first_game", "quiz", "play", "companion", "records")


def _name(package):
    return package.__name__.removeprefix("hanbun.")


def _refusal(action):
    try:
        action()
    except hanbun.HanbunError as error:
        return f"{type(error).__module__}.{error!r} {error.rule}"
    raise AssertionError("it was not refused")


def _bot_game(package, style):
    game = package.Game.new(3, seed=11)
    bots = [package.bot(name, seed=seat) for seat, name in enumerate((style, "honest", "greedy"))]
    while not game.over:
        game = game.play(bots[game.to_move](game.view(game.to_move)))
    records = hanbun.dumps(game, names=["Aki"]) + hanbun.dumps(game.view(1))
    return game, game.view(1), game.ending, game.winners, crc32(records.encode())


def _opening(package):
    game = package.Game.new(3, seed="seven")
    view = game.view(0)
    return game, view, view.hand, game.legal_moves(), game.rules, crc32(str(game.moves).encode())


def _advice(package):
    choices = package.advise(package.Game.new(3, seed=7).view(0)).choices
    if package is hanbunko:
        return [(str(c.move), round(c.worth, 6), c.mix, c.win) for c in choices]
    # These worths are sampled from models of the rivals, which may improve.
    return str(choices[0].move), sorted((str(c.move), c.win) for c in choices)


def _refusals(package):
    game = package.Game.new(3, seed=7)
    actions = (
        partial(package.Game.new, 9),
        partial(package.Game.new, 3, rules="usual"),
        partial(game.play, "dance"),
        partial(game.play, "doubt" if package is hanbunko else "done"),
        partial(package.advise, game),
        partial(hanbun.dumps, "game"),
        partial(hanbun.loads, "hanbun 1\ngame: chess"),
        partial(hanbun.simulate, "chess", ["honest"] * 3),
        partial(Book(_name(package)).odds, "none"),
        partial(Book(_name(package)).strategy, "none"),
        partial(Book(_name(package)).switch, "none"),
    )
    return [_refusal(action) for action in actions]


def _counts(result):
    """What a program can read from a result. How it prints is wording, which may improve."""
    tally = namedtuple("Tally", "games wins points")
    bots, seats = (
        tuple(tally(each.games, each.wins, each.points) for each in tallies)
        for tallies in (result.bots, result.seats)
    )
    return namedtuple("Result", "bots seats turns")(bots, seats, result.turns)


def _simulation(package):
    bots = ["greedy", partial(package.bot, "honest"), "random"]
    result = hanbun.simulate(_name(package), bots, games=6, seed=1)
    first, second, _ = result.seats
    return _counts(result), result.bots[0].share, first.interval, second.mean_points


def _panels(package):
    book = Book(_name(package), "ja")
    return [getattr(book, method)() for method in PANELS]


def _odds():
    elders = ("random", hanbunko.Cheater(0.5))
    return (
        elders,
        dict(hanbunko.sum_distribution(2, known=[3], gone=[11])),
        hanbunko.even_split_chance(4, known=[3]),
        [hanbunko.doubt_odds([3, 4], known=[3], elder=elder).guilty for elder in elders],
        kemono.bid_odds(["3+", "6"], rivals=[["1", "6"], {"4": 1, None: 3}], minimum=3),
    )


def _own_cards():
    cards, rules = kemono.CardSet.read(CARDS), kemono.Rules(ties="nobody", rounds=1)
    return (
        cards,
        _counts(hanbun.simulate("kemono", ["greedy", "honest"], 4, cards=cards, rules=rules)),
        _refusal(partial(hanbun.simulate, "hanbunko", ["honest"] * 3, cards=cards)),
        Book("kemono").card_editor(),
        _refusal(Book("hanbunko").card_editor),
    )


OBSERVATIONS = {
    **{
        f"{_name(package)} {observe.__name__[1:]}": partial(observe, package)
        for package in STYLES
        for observe in (_opening, _advice, _refusals, _simulation, _panels)
    },
    **{
        f"{_name(package)} {style} bot": partial(_bot_game, package, style)
        for package, styles in STYLES.items()
        for style in styles
    },
    "odds": _odds,
    "own cards": _own_cards,
}


def parameters():
    """Each public function's and class's parameters, by its dotted name."""
    public = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (hanbun, hanbunko, kemono)
        for name in module.__all__
    }
    for name in ("hanbun.hanbunko.Game", "hanbun.kemono.Game"):
        public[f"{name}.new"] = public.pop(name).new
    return {
        name: [f"{p.name} {p.kind.name}" for p in inspect.signature(thing).parameters.values()]
        for name, thing in public.items()
        if inspect.isfunction(thing) or inspect.ismethod(thing) or name.endswith("Rules")
    }
