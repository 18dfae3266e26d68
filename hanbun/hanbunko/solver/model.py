"""Every turn that can be played from a full deck, as flat arrays.

A node is a state and a hand to split. A row is a node and one split of it.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanbun.core.counting import draws, without
from hanbun.hanbunko.ai.balanced import DISCOUNT, Layout
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.rules import Rules, next_younger, shares

Array = NDArray[Any]


def _splits(hand: Cards, rules: Rules, offers: Mapping[Cards, int]) -> Array:
    """For each split: the offer's number, size and sum, the sum kept, and a doubt's result."""
    rows = []
    for kept in shares(hand):
        offer = without(hand, kept)
        verdict = rules.judge(kept, offer, len(hand) > rules.hand_size)
        result = verdict.guilty, sum(verdict.to_elder), sum(verdict.to_younger)
        rows.append((offers[offer], len(offer), sum(offer), sum(kept), *result))
    return np.array(rows, dtype=np.int32)


@dataclass(frozen=True)
class Profile:
    """Chances: of One More by dealt hand, of each row, and of a doubt by answer."""

    call: Array
    split: Array
    doubt: Array


class Model:
    def __init__(self, players: int, rules: Rules, discount: float = DISCOUNT) -> None:
        one_more, copies = rules.one_more, rules.copies
        self.players, self.rules, self.one_more, self.discount = players, rules, one_more, discount
        self.layout = layout = Layout(players, rules)
        self.states = len(layout.states)
        self.distance = np.array([distance for _, distance in layout.states])
        # For each distance, the chance of each state when the elder has no hand.
        self.fresh = np.zeros((players, self.states))
        for (known, distance), number in layout.states.items():
            if len(known) == 1:
                self.fresh[distance, number] = copies.get(known[0], 0) / sum(copies.values())
        self.skipped = np.array([next_younger(players, 0, d) for d in self.distance])

        nodes: dict[tuple[tuple[Cards, int], Cards], int] = {}
        dealt, fifths = [], []
        for state in layout.states:
            if Counter(state[0]) - Counter(copies):
                continue
            pool, wanted = Counter(copies) - Counter(state[0]), rules.hand_size - len(state[0])
            for drawn, ways in draws(pool, wanted):
                hand, left = ascending(state[0] + drawn), pool - Counter(drawn)
                dealt.append(
                    (nodes.setdefault((state, hand), len(nodes)), ways / comb(pool.total(), wanted))
                )
                for card, count in left.items() if one_more else ():
                    node = nodes.setdefault((state, ascending((*hand, card))), len(nodes))
                    fifths.append((len(dealt) - 1, node, count / left.total()))
        self.dealt_node, self.dealt_chance = (
            np.array(column) for column in zip(*dealt, strict=True)
        )
        edges = np.array(fifths).reshape(-1, 3)
        self.fifth_dealt, self.fifth_node = edges[:, :2].T.astype(int)
        self.fifth_chance = edges[:, 2]

        splits = {hand: _splits(hand, rules, layout.offers) for hand in {h for _, h in nodes}}
        self.node_state = np.array([layout.states[state] for state, _ in nodes])
        self.node_place = np.array([layout.hand(*node) for node in nodes])
        self.node_splits = np.array([len(splits[hand]) for _, hand in nodes])
        self.node_start = np.cumsum(self.node_splits) - self.node_splits
        self.node = np.repeat(np.arange(len(nodes)), self.node_splits)
        self.state = self.node_state[self.node]
        self.called = np.array([len(hand) > rules.hand_size for _, hand in nodes])[self.node]
        columns = np.concatenate([splits[hand] for _, hand in nodes]).T.copy()
        self.offer, self.offer_size, self.offer_sum, self.kept, guilty = columns[:5]
        self.guilty, self.to_elder, self.to_younger = guilty.astype(bool), columns[5], columns[6]
        places = (self.state * 2 + self.called) * len(layout.offers) + self.offer
        self.answer_place, self.answer = np.unique(places, return_inverse=True)
        within = np.arange(len(self.node)) - self.node_start[self.node]
        self.row_place = self.node_place[self.node] * layout.most_splits + within

    def by_node(self, rows: Array) -> Array:
        return np.add.reduceat(rows, self.node_start)

    def by_state(self, rows: Array) -> Array:
        return np.bincount(self.state, rows, self.states)

    def node_reach(self, call: Array) -> Array:
        """Each node's chance, given its state."""
        calling = (self.dealt_chance * call)[self.fifth_dealt] * self.fifth_chance
        reach = np.bincount(self.fifth_node, calling, len(self.node_state)).astype(float)
        reach[self.dealt_node] = self.dealt_chance * (1 - call)
        return reach

    def after_one_more(self, node_values: Array) -> Array:
        worth = node_values[self.fifth_node] * self.fifth_chance
        return np.bincount(self.fifth_dealt, worth, len(self.dealt_node))
