"""Markov chains: `matrix[i, j]` is the probability of moving from state i to state j, and distributions are rows."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats, normalised


def transition_matrix(weights: ArrayLike) -> Array:
    """Each row is a distribution of its own."""
    weights = floats(weights)
    return weights / weights.sum(axis=1, keepdims=True)


def after_steps(start: Array, matrix: Array, steps: int) -> Array:
    """p Tⁿ. Normalising again removes the rounding that many steps pile up."""
    return normalised(start @ np.linalg.matrix_power(matrix, steps))


def closed_classes(matrix: Array) -> list[list[int]]:
    """The sets of states that all reach each other and that can never be left. There is always at least one."""
    size = len(matrix)
    reaches = np.linalg.matrix_power((matrix > 0) | np.eye(size, dtype=bool), size)
    recurrent = [state for state in range(size) if reaches[reaches[state], state].all()]
    classes = {tuple(np.flatnonzero(reaches[state]).tolist()) for state in recurrent}
    return sorted(map(list, classes))


def period(matrix: Array, state: int) -> int:
    """The greatest common divisor of the numbers of steps in which the state can return to itself."""
    possible, returns = matrix[state] > 0, []
    for steps in range(1, 3 * len(matrix)):  # Long enough to reach any loop, go round it and come back
        if possible[state]:
            returns.append(steps)
        possible = possible @ (matrix > 0)
    return int(np.gcd.reduce(returns))


def stationary(matrix: Array) -> Array | None:
    """The π with π T = π."""
    closed, *others = closed_classes(matrix)
    if others:
        return None  # Each closed class has its own, and every mixture of those is stationary too.
    shares = np.zeros(len(matrix))  # States that can be left for good end up empty
    shares[closed] = balance(matrix[np.ix_(closed, closed)])
    return shares


def balance(matrix: Array) -> Array:
    """The shares at which each state's inflow equals its outflow, if all states reach each other.

    This is the method of Grassmann, Taksar and Heyman. It never subtracts, so rare moves keep their digits.
    """
    if len(matrix) == 1:
        return np.ones(1)
    # Leave out the last state, and pass on whatever enters it to where it would go next.
    into, out = matrix[:-1, -1], matrix[-1, :-1]
    rest = balance(matrix[:-1, :-1] + np.outer(into, normalised(out)))
    return normalised(np.append(rest, rest @ into / out.sum()))


def distance(p: Array, q: Array) -> float:
    """The share of the probability that must move to turn p into q: their total variation distance."""
    return float(np.abs(p - q).sum() / 2)
