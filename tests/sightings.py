"""What a player at a real table would enter, worked out from a game that the engine played."""

from dataclasses import replace

from hanbun import hanbunko, kemono
from hanbun.core.counting import without
from hanbun.hanbunko import events as h
from hanbun.hanbunko.tally import Tally
from hanbun.kemono import events as k
from hanbun.kemono.faces import face_of


def hanbunko_entries(before, event):
    match event:
        case h.Shown(card):
            return [str(card)]
        case h.Drew(cards=cards):
            return [] if before.over else list(map(str, cards))
        case h.Offered(cards):
            return list(map(str, cards))
        case h.Doubted(kept):
            return ["doubt", *map(str, without(kept, before.kept_on(before.table.turn)))]
        case h.PilesTurned():
            return pile_entries(before, before.after(event))
    return ["one more" if event == h.CalledOneMore() else "accept"]


def pile_entries(before, after, by_cards=False):
    """Each pile that the seat can't add up by itself, clockwise."""
    entries = ["by cards"] if by_cards and not before.winners else []
    for seat in before.seats_around:
        if before.scores[seat] is not None:
            continue
        if by_cards:
            pile = before.table.piles[seat].shown + after.table.turned[seat]
            entries += map(str, without(pile, before.known_cards(seat)))
            continue
        total, tally = after.scores[seat], Tally(before)
        for entry in entries:
            tally = tally.enter(entry)
        for digit in str(total):
            tally = tally.enter(digit)
        entries += [*str(total), *(["enter total"] if tally.typed else [])]
    return entries


def kemono_entries(before, event, entered):
    table = before.table
    match event:
        case k.Turned(card) if entered:
            return [f"{type(card).__name__.lower()} {card.name}"]
        case k.Turned(card):
            return face_of(card).replace("+", "x+").split("x")
        case k.BidPlaced(_, value):
            return [f"bid {value}" if value else "bid"]
        case k.Bought(name):
            return [f"buy {name if entered else face_of(table.for_sale(name))}"]
        case k.DoneBuying():
            return ["done"] if len(table.legal_moves()) > 1 else []
        case k.BidsShown(bids):
            unknown = (s for s, bid in enumerate(bids) if bid and s != before.seat)
            return [f"shows {bids[seat]}" for seat in unknown if len(set(table.hands[seat])) > 1]
    return ["pass"]


def sightings(view, entered=True):
    """For each event that a seat saw: its view before and after, and what it would enter."""
    before = view.at_start()
    for event in view.history:
        if isinstance(view, hanbunko.View):
            entries = hanbunko_entries(before, event)
        else:
            assert isinstance(view, kemono.View)
            entries = kemono_entries(before, event, entered)
        after = before.after(event)
        yield before, after, entries
        before = after


def public_taps(end, seat):
    """What a group would enter for a whole game, on a phone that counts from `seat`."""
    for before, after, entries in sightings(end.view(seat), entered=False):
        match event := after.history[-1]:
            case h.Drew():
                continue
            case h.Doubted(kept):
                entries = ["doubt", *map(str, without(kept, before.table.turn.deduced))]
            case h.PilesTurned():
                entries = pile_entries(before.public(), after)
            case k.BidPlaced():
                entries = ["bid"]
            case k.BidsShown():
                entries = kemono_entries(replace(before, seat=None), event, entered=False)
        yield from entries
