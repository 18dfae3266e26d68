"""How well Kemono Kanjo's expert can be read: by a twin, and by a rival who knows its mix."""

from dataclasses import replace
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

from hanbun import kemono
from hanbun.core.advice import ranked
from hanbun.kemono.ai.bid_codes import NO_BID, code, taker
from hanbun.kemono.cards import worth
from hanbun.kemono.events import BidPlaced, Passed
from hanbun.kemono.moves import Bid
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Action, Phase
from hanbun.simulation import Match, interval

TWIN_GAMES, DUELS = 12, 80
MOST_FORETOLD = 0.7

_advised = {}


def advice_on(view):
    """Remembered, since the reader asks what the expert asks. The table holds all that counts."""
    key = view.seat, view.table
    if key not in _advised:
        _advised[key] = kemono.advise(view, adapt=True)
    return _advised[key]


def mixed(view):
    return {choice.move: choice.mix for choice in advice_on(view).choices if choice.mix}


def unmixed(view):
    """Always the move of most merit, until the last two rounds' equilibrium."""
    advice = advice_on(view)
    return {ranked(advice.choices)[0].move: 1} if advice.error is None else mixed(view)


def playing(policy):
    def entrant(seed):
        chance = Random(seed)

        def bot(view):
            mix = policy(view)
            return chance.choices(list(mix), list(mix.values()))[0]

        return bot

    return entrant


def _bid(move):
    return code(move.value) if isinstance(move, Bid) else NO_BID


def _foreseen(view, move, policy):
    """The rival's bids with their chances, if this seat makes this move. It sees no hidden card."""
    theirs = replace(view.public(), seat=1 - view.seat)
    action = view.table.round.actions[theirs.seat]
    if action is None:
        mix = policy(theirs.after(BidPlaced(view.seat) if isinstance(move, Bid) else Passed()))
    elif action is Action.BID:
        before = theirs.at_start().after_all(theirs.history[:-1])
        mix = {m: chance for m, chance in policy(before).items() if isinstance(m, Bid)}
    else:
        return [(NO_BID, 1)]
    return [(_bid(m), chance / sum(mix.values())) for m, chance in mix.items()]


def reader_of(policy):
    """The best response in each auction to a rival's exact mix. The advice values later rounds."""

    def respond(view):
        advice, table = advice_on(view), view.table
        if advice.error is not None or table.phase is Phase.BUY:
            return mixed(view)
        lot, minimum = worth(table.round.lot), table.round.minimum

        def value(move):
            return advice.later[move] + sum(
                chance
                * {0: lot, 1: -lot, None: 0}[taker([_bid(move), bid], minimum, table.rules.ties)]
                for bid, chance in _foreseen(view, move, policy)
            )

        moves = (choice.move for choice in advice.choices)
        sensible = (m for m in moves if not isinstance(m, Bid) or meets(m.value, minimum))
        return {max(sensible, key=value): 1}

    return respond


def _mean(values):
    return f"{fmean(values):+.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


def _share(games):
    """A share of decisions, and its 95% margin. Games are independent, and decisions are not."""
    share = sum(map(sum, games)) / sum(map(len, games))
    errors = [sum(game) - share * len(game) for game in games]
    return share, 1.96 * stdev(errors) * sqrt(len(games)) / sum(map(len, games))


def twins(players):
    """A twin draws from the same mix, so it makes each move as often as the expert does."""
    choices, bids = [], []
    for number in range(TWIN_GAMES):
        choices.append([])
        bids.append([])
        games = list(Match("kemono", (playing(mixed),) * players).positions(number))
        for game, after in pairwise(games):
            if len(game.legal_moves()) > 1:
                mix, move = mixed(game.view(game.to_move)), after.moves[-1]
                choices[-1].append(mix[move])
                bids[-1] += [mix[move]] * isinstance(move, Bid)
    for name, foretold in (("choices", choices), ("face-down bids", bids)):
        share, margin = _share(foretold)
        verdict = "met" if share <= MOST_FORETOLD else "MISSED"
        what = f"{players} players: a twin foretells, of {sum(map(len, foretold))} {name}"
        print(f"  {what:<58}{share:.0%} ± {margin:.0%}  {verdict}: {MOST_FORETOLD:.0%}", flush=True)


def duel(name, expert, rival):
    """The expert's lead in each game. Every duel has the same deals."""
    match, leads, wins = Match("kemono", (playing(expert), playing(rival))), [], 0
    for number in range(DUELS):
        ours, theirs = match.play(range(number, number + 1)).bots
        leads.append(ours.points - theirs.points)
        wins += ours.share
    low, high = interval(wins / DUELS, DUELS)
    figures = f"wins {wins / DUELS:.0%} ({low:.0%}-{high:.0%}), lead {_mean(leads)}"
    print(f"  {name:<58}{figures}", flush=True)
    return leads


def run() -> None:
    for players in kemono.rules.PLAYERS:
        twins(players)
    plain = duel("unmixed, against its reader", unmixed, reader_of(unmixed))
    varied = duel("mixed, against its reader", mixed, reader_of(mixed))
    saved = [with_mix - without for with_mix, without in zip(varied, plain, strict=True)]
    print(f"  {'points that mixing saves':<58}{_mean(saved)}")
    duel("mixed, against unmixed", mixed, unmixed)
