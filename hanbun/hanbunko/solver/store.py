"""Rounds a solved strategy into a table, and reads one back to measure it."""

import json
import zlib
from itertools import product

import numpy as np

from hanbun.hanbunko.ai.balanced import DOUBT_SCALE, ELDER_SCALE, Strategy
from hanbun.hanbunko.solver import evaluate
from hanbun.hanbunko.solver.model import Array, Model, Profile

RARE = 0.002


def _whole_splits(model: Model, split: Array) -> Array:
    """Rounds the running total, so that each hand's chances still add up exactly."""
    total = np.cumsum(split)
    running = np.rint((total - (total - split)[model.node_start][model.node]) * ELDER_SCALE)
    whole: Array = np.diff(running, prepend=0)
    whole[model.node_start] = running[model.node_start]
    return whole


def profile_of(model: Model, strategy: Strategy) -> Profile:
    high, low = np.frombuffer(strategy.doubts, np.uint8).astype(int).reshape(2, -1)
    return Profile(
        np.frombuffer(strategy.calls, np.uint8)[model.node_place[model.dealt_node]] / ELDER_SCALE,
        np.frombuffer(strategy.splits, np.uint8)[model.row_place] / ELDER_SCALE,
        (high * 256 + low)[model.answer_place] / DOUBT_SCALE,
    )


def table(model: Model, solved: Profile) -> bytes:
    layout = model.layout
    call, doubt = np.rint(solved.call * ELDER_SCALE), np.rint(solved.doubt * DOUBT_SCALE)
    split = _whole_splits(model, solved.split)
    calls, splits = (
        np.zeros(layout.hands, np.uint8),
        np.zeros(layout.hands * layout.most_splits, np.uint8),
    )
    doubts = np.zeros((2, layout.answers), np.uint8)
    calls[model.node_place[model.dealt_node]] = call
    splits[model.row_place] = split
    doubts[:, model.answer_place] = np.divmod(doubt, 256)
    # Every figure describes the table as it is shipped, after rounding.
    facts = _facts(model, Profile(call / ELDER_SCALE, split / ELDER_SCALE, doubt / DOUBT_SCALE))
    header = json.dumps(facts, separators=(",", ":")).encode()
    return zlib.compress(header + b"\n" + calls.tobytes() + splits.tobytes() + doubts.tobytes(), 9)


def _curve(keys: Array, weights: Array, chances: Array) -> list[tuple[int, float]]:
    """The mean chance for each key that isn't rare."""
    totals, sums = np.bincount(keys, weights), np.bincount(keys, weights * chances)
    return [(int(k), round(float(sums[k] / totals[k]), 3)) for k in np.flatnonzero(totals > RARE)]


def _facts(model: Model, profile: Profile) -> dict[str, object]:
    flows, rules = evaluate.flow(model, profile), model.rules
    often = evaluate.frequencies(model, flows)[model.state]
    accepted, doubted = often * flows.accepted, often * flows.doubted
    results = {
        "accepted": (accepted, model.kept, model.offer_sum),
        "guilty": (doubted * model.guilty, model.to_elder, model.to_younger),
        "innocent": (doubted * ~model.guilty, model.to_elder, model.to_younger),
    }
    outcomes = []
    for called, size, result in product((False, True), range(1, rules.hand_size + 1), results):
        weights, *points = results[result]
        weights = weights * (model.called == called) * (model.offer_size == size)
        if (chance := weights.sum()) > 0:
            means = (round(float(weights @ column / chance), 2) for column in points)
            outcomes.append([called, size, result, float(f"{chance:.4g}"), *means])
    played, hidden = accepted + doubted, rules.hand_size + model.called - model.offer_size
    mean_points = accepted @ model.kept + doubted @ model.to_elder
    square = accepted @ model.kept**2 + doubted @ model.to_elder**2
    safe = np.maximum.reduceat(model.kept * ~model.guilty, model.node_start)
    dealt = often[model.node_start][model.dealt_node] * model.dealt_chance
    figures = {
        "regret": evaluate.mean_regret(model, profile),
        "calls": played @ model.called,
        "cheats": played @ model.guilty,
        "doubts": doubted.sum(),
        "turn_points": mean_points,
        "turn_variance": square - mean_points**2,
        # How much more a card that is scored unshown is worth than an average one.
        "hidden_bonus": accepted @ model.kept / ((accepted @ hidden) or 1)
        - sum(rules.deck) / len(rules.deck),
    }
    return {
        "values": evaluate.values(model, flows).round(2).tolist(),
        "turn_points": evaluate.elder_points(model, flows).round(1).tolist(),
        "outcomes": outcomes,
        "curves": {
            "cheats": _curve(model.offer_sum, played, model.guilty),
            "doubts": _curve(model.offer_sum, played, profile.doubt[model.answer]),
            "calls": _curve(safe[model.dealt_node], dealt, profile.call),
        },
        "figures": {name: round(float(figure), 5) for name, figure in figures.items()},
    }
