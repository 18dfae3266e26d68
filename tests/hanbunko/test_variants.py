"""Games, odds and records under other numbers, beside brute force that has rules of its own."""

import pickle
import textwrap
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import hanbun
from hanbun import hanbunko
from hanbun.core.counting import without
from hanbun.core.switches import read_switches, write_switches
from hanbun.hanbunko import Cheater, Game, Rules, situation
from hanbun.hanbunko.companion import Companion
from hanbun.hanbunko.odds import safe_keep_after_one_more
from hanbun.hanbunko.record import write_event
from hanbun.hanbunko.rules import PLAYERS, SWITCHES
from hanbun.records import links

PLAIN_BOTS = ("random", "honest", "greedy", "suspicious", "thumb")
FEW_VALUES = {1: 20, 2: 20, 3: 20, 7: 8}


@st.composite
def variants(draw):
    values = draw(st.sets(st.integers(0, 15), min_size=2, max_size=12))
    deck = [*values, *draw(st.lists(st.sampled_from(sorted(values)), min_size=18, max_size=60))]
    return Rules(
        one_more=draw(st.integers(0, 3)) < 3,
        signal=draw(st.sampled_from(["uncovered", "drawn"])),
        last_hand=draw(st.sampled_from(["lost", "scored"])),
        one_more_limit=draw(st.integers(1, 20)),
        hand_size=draw(st.integers(3, 5)),
        copies=Counter(deck),
    )


seeds = st.integers(0, 10**6)


def every_split(hand):
    for mine in product((True, False), repeat=len(hand)):
        if any(mine) and not all(mine):
            kept = tuple(sorted(card for card, keep in zip(hand, mine, strict=True) if keep))
            yield kept, tuple(sorted(without(hand, kept)))


def guilty(kept, offer, limit):
    """`limit` is `None` unless One More was called."""
    return sum(kept) > sum(offer) or (limit is not None and sum(kept) >= limit)


def half(share):
    return max((sum(a) for a, b in every_split(share) if sum(a) <= sum(b)), default=0)


def chances(outcomes):
    counts = Counter(outcomes)
    return {key: Fraction(count, counts.total()) for key, count in counts.items()}


def dealt(rules, seed, known):
    """Known cards, a pool of nine that is small enough to list, and the gone cards."""
    deck = Random(seed).sample(rules.deck, len(rules.deck))
    return deck[:known], deck[known : known + 9], deck[known + 9 :]


@given(variants(), seeds, st.booleans(), st.integers(0, 2))
def test_sums_and_even_splits_agree_with_brute_force(rules, seed, called, seen):
    size, (known, pool, gone) = rules.hand_size + called, dealt(rules, seed, seen)
    hands = [(*known, *drawn) for drawn in combinations(pool, size - seen)]
    even = [any(sum(a) == sum(b) for a, b in every_split(hand)) for hand in hands]
    assert hanbunko.sum_distribution(size, known, gone, rules=rules) == chances(map(sum, hands))
    assert hanbunko.even_split_chance(size, known, gone, rules=rules) == chances(even).get(True, 0)


@given(variants(), seeds)
def test_the_safe_share_after_one_more_agrees_with_brute_force(rules, seed):
    hand, pool, gone = dealt(rules, seed, rules.hand_size)

    def safest(card):
        splits = every_split((*hand, card))
        return max((sum(a) for a, b in splits if not guilty(a, b, rules.one_more_limit)), default=0)

    assert safe_keep_after_one_more(hand, gone, rules=rules) == chances(map(safest, pool))


def splits_of(hand, limit, rate):
    """Each split with its chance: from an elder who cheats at `rate`, or else splits at random."""
    every = list(every_split(hand))
    cheats = [split for split in every if guilty(*split, limit)]
    fair = [split for split in every if split not in cheats]
    if rate is None or not fair:
        return [(split, Fraction(1, len(every))) for split in every]
    best = [split for split in fair if sum(split[0]) == max(sum(kept) for kept, _ in fair)]
    rate = rate if cheats else Fraction()
    return [(s, rate / len(cheats)) for s in cheats] + [(s, (1 - rate) / len(best)) for s in best]


@given(variants(), seeds, st.booleans(), st.integers(0, 2), st.sampled_from([None, Fraction(1, 3)]))
def test_doubt_odds_agree_with_brute_force(rules, seed, called, seen, rate):
    size, (known, pool, gone) = rules.hand_size + called, dealt(rules, seed, seen)
    limit, behind = rules.one_more_limit if called else None, defaultdict(Counter)
    for drawn, ways in Counter(combinations(sorted(pool), size - seen)).items():
        for (kept, offer), chance in splits_of((*known, *drawn), limit, rate):
            behind[offer][kept] += ways * chance
    offer = Random(seed).choice(sorted(behind))
    shares = {kept: weight / behind[offer].total() for kept, weight in behind[offer].items()}
    elder = "random" if rate is None else Cheater(rate)
    odds = hanbunko.doubt_odds(offer, known, gone, called, elder, rules=rules)
    assert odds.shares == shares
    assert odds.guilty == sum(p for kept, p in shares.items() if guilty(kept, offer, limit))


@given(variants(), seeds, st.booleans())
def test_the_parts_agree_with_brute_force(rules, seed, called):
    hand = Random(seed).sample(rules.deck, rules.hand_size + called)
    limit = rules.one_more_limit if called else None
    assert sorted(hanbunko.splits(hand)) == sorted(set(every_split(hand)))
    for kept, offer in hanbunko.splits(hand):
        assert hanbunko.is_guilty(kept, offer, called, rules) == guilty(kept, offer, limit)
        assert sum(hanbunko.halve(kept)) == half(kept)


def played(rules, players, seed):
    chance = Random(seed)
    bots = [hanbunko.bot(chance.choice(PLAIN_BOTS), seed) for _ in range(players)]
    game = Game.new(players, seed, rules=rules)
    while not game.over:
        game = game.play(bots[game.to_move](game.view(game.to_move)))
    return game


@given(variants(), st.sampled_from(PLAYERS), seeds)
def test_a_whole_game_scores_as_its_numbers_say(rules, players, seed):
    game = played(rules, players, seed)
    deck, hand, scores = list(game.deck), [], [0] * players
    assert Counter(deck) == rules.copies
    for turn in game.table.past:
        while deck and len(hand) < rules.hand_size + turn.one_more:
            hand.append(deck.pop(0))
        assert turn.size == len(hand)
        kept, limit = without(hand, turn.offer), rules.one_more_limit if turn.one_more else None
        caught = turn.verdict and guilty(kept, turn.offer, limit)
        scores[turn.elder] += half(kept) if caught else sum(kept)
        if turn.verdict:
            scores[turn.younger] += sum(turn.offer) if caught else half(turn.offer)
        hand = [] if turn.verdict else list(turn.offer)
    last = game.table.turn
    if last.offer:
        scores[last.younger] += sum(hand)
    elif game.ending is hanbunko.Ending.LAST_SEAT_DREW and rules.last_hand == "scored":
        scores[last.elder] += sum(hand)
    assert game.scores == tuple(scores)


@given(variants(), st.sampled_from(PLAYERS), seeds)
def test_a_variant_survives_a_record_a_link_and_the_companion(rules, players, seed):
    game = played(rules, players, seed)
    view = game.view(seed % players)
    for position in (game, view):
        assert hanbun.loads(links.unpack(links.pack(hanbun.dumps(position)))) == position
    companion = Companion(view.at_start())
    for event in view.history:
        companion = companion.enter(write_event(event))
    assert companion.view == view
    assert view.svg().startswith("<svg")


@given(variants(), seeds, st.booleans())
def test_a_situation_follows_the_numbers(rules, seed, called):
    assume(rules.one_more or not called)
    hand = Random(seed).sample(rules.deck, rules.hand_size + called)
    view = situation(3, hand=hand, rules=rules)
    assert (view.table.turn.one_more, view.table.deck) == (called, len(rules.deck) - len(hand))
    assert Counter(view.unseen()) == Counter(without(rules.deck, hand))


@given(variants())
def test_rules_survive_being_typed_printed_and_sent_to_a_worker(rules):
    typed = Rules(**read_switches(write_switches(rules, SWITCHES), SWITCHES))
    copies = [typed, eval(repr(rules)), pickle.loads(pickle.dumps(rules))]
    assert {rules, *copies} == {rules}


def test_rules_keep_their_own_copy_of_the_deck():
    copies = {7: 8, 11: 0, 1: 20}
    rules = Rules(copies=copies)
    copies[1] = 30
    assert list(rules.copies.items()) == [(1, 20), (7, 8)]
    assert Rules(copies=Counter(hanbunko.DECK)) == Rules()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand_size": 6}, "size of a hand must be a whole number from 3 to 5, not 6"),
        ({"hand_size": "4"}, "from 3 to 5, not '4'"),
        ({"one_more_limit": 0}, "limit must be a whole number from 1 to 99, not 0"),
        ({"one_more_limit": True}, "not True"),
        ({"copies": {11: 0}}, "size of the deck must be a whole number from 20 to 200, not 0"),
        ({"copies": {1: 150, 2: 51}}, "from 20 to 200, not 201"),
        ({"copies": {-1: 30}}, "value must be a whole number from 0 to 99, not -1"),
        ({"copies": {1: 30, 2: -1}}, "number of copies .* not -1"),
        ({"copies": {0: 30}}, "nobody could score"),
        ({"copies": dict.fromkeys(range(13), 4)}, "at most 12 different values, not 13"),
        ({"copies": [1] * 30}, "copies must be a dict"),
    ],
)
def test_numbers_that_cannot_be_played_are_refused_with_the_cause(changes, cause):
    with pytest.raises(hanbun.SetupError, match=cause):
        Rules(**changes)


def test_a_card_of_another_deck_is_refused_with_this_decks_values():
    with pytest.raises(hanbun.ImpossibleCardsError, match="The values are 1, 2, 3 and 7"):
        hanbunko.doubt_odds([11], rules=Rules(copies=FEW_VALUES))


def header(rules):
    return hanbun.dumps(hanbunko.View.new(3, 0, rules)).splitlines()[4:]


def test_a_record_names_only_the_numbers_that_differ():
    usual = ["one_more: yes", "signal: uncovered", "last_hand: lost"]
    assert header(Rules()) == usual
    changed = Rules(one_more_limit=8, copies=FEW_VALUES)
    assert header(changed) == [*usual, "one_more_limit: 8", "copies: 1x20 2x20 3x20 7x8"]


def test_a_deck_that_a_mail_has_wrapped_is_read_whole():
    game = Game.new(3, 1, rules=Rules(copies=dict.fromkeys(range(10, 22), 10)))
    wrapped = (textwrap.fill(line, 60) for line in hanbun.dumps(game).splitlines())
    assert hanbun.loads("\n".join(wrapped)) == game


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7x8", "7x9", "Line 8: The deck must hold 69 cards, not 68"),
        ("7x8", "7-8", "Line 7: '7-8' can't be read"),
        ("7x8", "7x4 7x4", "Line 7: .* copies of 7 twice"),
    ],
)
def test_a_record_with_a_wrong_deck_is_refused(old, new, cause):
    record = hanbun.dumps(Game.new(3, 1, rules=Rules(copies=FEW_VALUES)))
    with pytest.raises(hanbun.RecordError, match=cause):
        hanbun.loads(record.replace(old, new))


def test_a_deck_may_name_only_its_top():
    one, same, other = (Game.new(3, seed, deck=[11, 11, 0]).deck for seed in (1, 1, 2))
    assert one[:3] == other[:3] == (11, 11, 0)
    assert one == same != other
    assert tuple(sorted(one)) == hanbunko.DECK


def test_where_no_share_is_safe_an_honest_elder_keeps_its_lowest_card():
    view = situation(3, hand=[8, 8, 8, 11, 11], rules=Rules(one_more_limit=8))
    for style in ("honest", "suspicious"):
        assert str(hanbunko.bot(style)(view)) == "keep 8"
