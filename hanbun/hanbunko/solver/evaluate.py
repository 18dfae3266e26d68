"""What a strategy is worth in the model, and how much a best response would gain on it."""

from dataclasses import dataclass

import numpy as np

from hanbun.hanbunko.solver.model import Array, Model, Profile

STEPS = 250


@dataclass(frozen=True)
class Flow:
    """Each row's chance, given its state, of being played and accepted, or played and doubted."""

    accepted: Array
    doubted: Array
    # From state to state, when the younger becomes the elder.
    passing: Array
    # By state: the chance that the elder stays, and so goes on to a fresh hand.
    staying: Array


def flow(model: Model, profile: Profile) -> Flow:
    reach = model.node_reach(profile.call)[model.node] * profile.split
    doubted = reach * profile.doubt[model.answer]
    accepted, count = reach - doubted, model.states
    passing = np.bincount(model.state * count + model.offer, accepted, count**2).reshape(
        count, count
    )
    passing += np.outer(model.by_state(doubted * model.guilty), model.fresh[1])
    staying = model.by_state(doubted * ~model.guilty)
    return Flow(accepted, doubted, passing, staying)


def elder_points(model: Model, flows: Flow) -> Array:
    return model.by_state(flows.accepted * model.kept + flows.doubted * model.to_elder)


def values(model: Model, flows: Flow, start: Array | None = None, steps: int = STEPS) -> Array:
    """By state and by seat from the elder: own points to come, less the mean of the others'.

    A `start` that is nearly right needs few steps.
    """
    players, states = model.players, np.arange(model.states)
    points = np.zeros((model.states, players))
    points[:, 0] = elder_points(model, flows)
    points[states, model.distance] = model.by_state(flows.doubted * model.to_younger)
    lead = points - (points.sum(axis=1, keepdims=True) - points) / (players - 1)
    from_younger = (np.arange(players) - model.distance[:, None]) % players
    worth: Array = lead if start is None else start
    for _ in range(steps):
        passed = np.take_along_axis(flows.passing @ worth, from_younger, axis=1)
        stayed = flows.staying[:, None] * (model.fresh @ worth)[model.skipped]
        worth = lead + model.discount * (passed + stayed)
    return worth


def frequencies(model: Model, flows: Flow) -> Array:
    """How often each state comes up in a long game."""
    share: Array = model.fresh[1]
    step = flows.passing + flows.staying[:, None] * model.fresh[model.skipped]
    for _ in range(STEPS):
        share = share @ step
    return share


@dataclass(frozen=True)
class Payoffs:
    """By row: the elder's worth if accepted, and what a doubt changes for each side."""

    accepted: Array
    elder_change: Array
    younger_change: Array


def payoffs(model: Model, worth: Array) -> Payoffs:
    others, later = model.players - 1, model.discount * worth
    fresh, distance = model.fresh @ later, model.distance[model.state]
    skipped, behind = model.skipped[model.state], -distance % model.players
    accepted = model.kept + later[model.offer, behind]
    elder = model.to_elder - model.to_younger / others
    elder = elder + np.where(model.guilty, fresh[1, behind], fresh[skipped, 0])
    younger = model.to_younger - model.to_elder / others
    younger = younger + np.where(model.guilty, fresh[1, 0], fresh[skipped, distance])
    accepting = later[model.offer, 0] - model.kept / others
    return Payoffs(accepted, elder - accepted, younger - accepting)


def regrets(model: Model, profile: Profile, pay: Payoffs) -> Array:
    """By state: what the elder and the younger together would gain by best responses this turn."""
    rows = pay.accepted + profile.doubt[model.answer] * pay.elder_change
    best = np.maximum.reduceat(rows, model.node_start)
    best_dealt = best[model.dealt_node]
    if model.one_more:
        best_dealt = np.maximum(best_dealt, model.after_one_more(best))
    elder = np.bincount(
        model.node_state[model.dealt_node], model.dealt_chance * best_dealt, model.states
    )
    reach = model.node_reach(profile.call)[model.node] * profile.split
    gain = np.bincount(model.answer, reach * pay.younger_change)
    missed = np.maximum(gain, 0) - gain * profile.doubt
    answer_state = np.zeros(len(gain), dtype=int)
    answer_state[model.answer] = model.state
    total: Array = (
        elder - model.by_state(reach * rows) + np.bincount(answer_state, missed, model.states)
    )
    return total


def mean_regret(model: Model, profile: Profile) -> float:
    """Points a turn, over states as often as they come up."""
    flows = flow(model, profile)
    by_state = regrets(model, profile, payoffs(model, values(model, flows)))
    return float(frequencies(model, flows) @ by_state)
