"""Solves a small zero-sum game by the simplex method."""

from collections.abc import Sequence

TINY = 1e-9


def equilibrium(payoffs: Sequence[Sequence[float]]) -> tuple[list[float], list[float]]:
    """The mix of rows, whose player wants the payoff high, and the mix of columns."""
    height, width = len(payoffs), len(payoffs[0])
    least, most = min(map(min, payoffs)), max(map(max, payoffs))
    # With every payoff positive, the columns' mix is the largest y that has Ay <= 1, scaled.
    rows = [
        [1 + (x - least) / (most - least or 1) for x in row] + [i == j for j in range(height)] + [1]
        for i, row in enumerate(payoffs)
    ]
    costs = [-1.0] * width + [0.0] * (height + 1)
    basis = list(range(width, width + height))
    # Bland's rule, which can't cycle: the lowest variable enters, and the lowest leaves.
    while (entering := next((j for j, c in enumerate(costs[:-1]) if c < -TINY), None)) is not None:
        limits = (
            (row[-1] / row[entering], basis[i], i)
            for i, row in enumerate(rows)
            if row[entering] > TINY
        )
        *_, leaving = min(limits)
        pivot = [x / rows[leaving][entering] for x in rows[leaving]]
        *rows, costs = (
            [x - row[entering] * p for x, p in zip(row, pivot, strict=True)]
            for row in (*rows, costs)
        )
        rows[leaving], basis[leaving] = pivot, entering
    columns = [rows[basis.index(j)][-1] if j in basis else 0 for j in range(width)]
    return _scaled(costs[width:-1]), _scaled(columns)


def _scaled(weights: Sequence[float]) -> list[float]:
    kept = [weight if weight > TINY else 0 for weight in weights]
    return [weight / sum(kept) for weight in kept]
