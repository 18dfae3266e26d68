"""What holds in any position that a table can reach, or that someone can set by hand."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hanbun
from hanbun import kemono
from hanbun.core.notation import write_fields
from hanbun.kemono.card_set import UNENTERED, stand_in
from hanbun.kemono.cards import BUNS, Coin, Red
from hanbun.kemono.companion import Companion
from hanbun.kemono.faces import face_of
from hanbun.kemono.odds import HABITS, fate_odds, lot_worth, rival_model
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Action, Phase
from hanbun.teaching import review
from hanbun.wording import LANGUAGES, Words
from tests.playouts import seeds

TURNING = {Phase.RED: "red", Phase.COIN: "coin", Phase.BLUE: "blue"}


def any_position(view, chance):
    """Any line that the box allows, whether or not a game could lead to it."""
    box, seats = stand_in(), range(view.players)
    round_ = chance.randint(1, view.table.rounds)
    coins, reds, blues = (chance.sample(p, len(p)) for p in (box.coins, box.reds, box.blues))

    def taken(pile, most):
        return [pile.pop() for _ in range(chance.randint(0, min(most, len(pile))))]

    fields = {"round": [round_], "market": map(face_of, taken(blues, 2))}
    for seat in seats:
        bought = [blue.value for blue in taken(blues, 1)]
        fields[f"hand{seat}"] = chance.sample(BUNS, chance.randint(0, 6)) + bought
        fields[f"purse{seat}"] = map(face_of, taken(coins, 6))
    fields["gone-red"] = map(face_of, taken(reds, round_ - 1))
    fields["gone-coin"] = map(face_of, taken(coins, 4))
    fields["coin-pile"] = [chance.randint(0, len(coins))]
    fields["blue-pile"] = [chance.randint(0, len(blues))]
    return f"position {write_fields({name: tuple(map(str, v)) for name, v in fields.items()})}"


def any_entry(tracker, chance):
    view, table = tracker.view, tracker.view.table
    if kind := TURNING.get(table.phase):
        if view.cards.entered:
            pile = getattr(view.cards, f"{kind}s")
            return f"{kind} {chance.choice(view.unseen(type(pile[0]))).name}"
        return f"{kind} {face_of(chance.choice(getattr(stand_in(), f'{kind}s')))}"
    if table.phase is Phase.SHOW:
        return f"shows {chance.choice(table.hands[len(tracker.shown)])}"
    move = str(chance.choice(table.legal_moves()))
    return "bid" if move.startswith("bid") and table.actor != view.seat else move


def followed(view, seed, fixes):
    """Each tracker of a game that is entered at random, and set by hand now and then."""
    chance, tracker = Random(seed), Companion(view)
    while not tracker.view.over:
        fix = fixes and chance.random() < 0.08
        fixes -= fix
        tracker = tracker.enter(any_position(view, chance) if fix else any_entry(tracker, chance))
        yield tracker


starts = st.builds(
    kemono.View.new,
    st.integers(2, 4),
    st.integers(0, 1),
    st.sampled_from([UNENTERED, stand_in()]),
    st.builds(kemono.Rules, st.sampled_from(["next", "nobody"]), st.sampled_from([None, 2, 3])),
)


@pytest.mark.slow
@settings(max_examples=40)
@given(starts, seeds, st.integers(0, 3))
def test_every_decision_gets_advice_and_odds_and_is_reviewed(start, seed, fixes):
    views = [tracker.view for tracker in followed(start, seed, fixes)]
    decisions = list(review.decisions(SPEC.adviser, views[-1]))
    assert all(view in views for view, _ in decisions)
    for view, move in decisions:
        judged, table = review.judge(SPEC.adviser, view, move), view.table
        choices = judged.advice.choices
        assert sorted(str(c.move) for c in choices) == sorted(map(str, view.legal_moves()))
        assert all(abs(c.worth) <= 100 and -1e-9 <= (c.win or 0) <= 1 + 1e-9 for c in choices)
        assert all(Words(language).say(judged.advice.sentences) for language in LANGUAGES)
        assert judged.loss.size >= 0
        assert kemono.bot("expert", 1)(view) in view.legal_moves()

        minimum, habit = table.round.minimum, HABITS[seed % len(HABITS)]
        rivals = [
            rival_model(hand, minimum, habit, int(action is Action.BID))
            for seat, (hand, action) in enumerate(
                zip(table.hands, table.round.actions, strict=True)
            )
            if seat != view.seat
        ]
        odds = fate_odds(view.hand, rivals, minimum, table.rules.ties)
        assert [sum(fates.values()) for fates in odds.values()] == [1] * len(set(view.hand))
        sizes = [red.coins for red in view.unseen(Red)]
        assert sum(lot_worth(view.unseen(Coin), sizes).values()) == 1
    lines = review.scores_over_time(SPEC.adviser, [views[-1]] * start.players)
    assert tuple(line[-1] for line in lines) == views[-1].scores
    assert hanbun.loads(hanbun.dumps(views[-1])) == views[-1]


@settings(max_examples=25)
@given(starts, seeds, st.integers(0, 3))
def test_a_public_record_is_the_same_whichever_card_lies_face_down(start, seed, fixes):
    chance = Random(seed)
    trackers = list(followed(start, seed, fixes))
    deciding = [t for t in trackers if t.deciding and len(set(t.view.hand)) > 1]
    deciding = [t for t in deciding if t.view.table.phase is Phase.ACT]
    for tracker in chance.sample(deciding, min(len(deciding), 2)):
        hand = tracker.view.hand
        twins = [tracker.enter(f"bid {card}") for card in (hand[0], hand[-1])]
        if twins[0].view.table.settled > tracker.view.table.settled:
            continue  # nobody else had bid, so the card was shown at once
        assert hanbun.dumps(twins[0].view) != hanbun.dumps(twins[1].view)
        assert len({hanbun.dumps(twin.view.public()) for twin in twins}) == 1
        twins = [twin.enter(f"position {write_fields(twin.position())}") for twin in twins]
        for _ in range(40):
            if not twins[0].view.over:
                entry = any_entry(twins[0], chance)
                twins = [twin.enter(entry) for twin in twins]
            assert twins[0].view.public() == twins[1].view.public()
        (record,) = {hanbun.dumps(twin.view.public()) for twin in twins}
        assert hanbun.loads(record).table == twins[0].view.table
