"""What can be said of weighted rows, be they an exact table or a simulated sample."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.exact import DUST, Number, inexact, is_exact
from probtui.math.tables.elimination import sorted_groups


def shares(weights: Array) -> Array:
    return (weights / weights.sum()).astype(float)


def mean(x: Array, weights: Array) -> Number:
    if is_exact(x) and is_exact(weights):
        return Fraction(x.astype(object) @ weights) / weights.sum()
    return float(inexact(x) @ shares(weights))


def central_moment(columns: Sequence[Array], weights: Array) -> Number:
    """The mean product of their deviations: a variance, a covariance or a third moment."""
    if len(columns) == 2 and is_exact(weights) and all(map(is_exact, columns)):
        x, y = (column.astype(object) for column in columns)
        return mean(x * y, weights) - mean(x, weights) * mean(y, weights)
    shifted = [inexact(column - column[weights.argmax()]) for column in columns]
    return mean(np.prod([column - mean(column, weights) for column in shifted], axis=0), weights)


def grouped(columns: Sequence[Array], weights: Array) -> tuple[Array, Array]:
    """The first column's value in each distinct row, in order, and that row's weight."""
    order, starts = sorted_groups(columns, weights.size)
    return columns[0][order[starts]], np.add.reduceat(weights[order], starts)


def quantile(x: Array, weights: Array, q: Number) -> Number:
    """The least value that has at least q of the weight at or below it."""
    values, weights = grouped([x], weights)
    if is_exact(weights) and not isinstance(q, float):
        reached = np.cumsum(weights) * q.denominator >= q.numerator * weights.sum()
    elif q <= 0.5:
        reached = np.cumsum(shares(weights)) >= float(q) * (1 - DUST)
    else:
        reached = np.append(np.cumsum(shares(weights)[::-1])[-2::-1], 0) <= float(1 - q) * (1 + DUST)
    return values.tolist()[int(reached.argmax())]


def modes(x: Array, weights: Array) -> list[Number]:
    values, weights = grouped([x], weights)
    return values[weights >= weights.max() * (1 if is_exact(weights) else 1 - 10 * DUST)].tolist()


def entropy(columns: Sequence[Array], weights: Array) -> float:
    """Of their joint distribution, in nats."""
    chances = np.sort(shares(grouped(columns, weights)[1]))
    rest, most = chances[:-1][chances[:-1] > 0], chances[-1]
    log_most = np.log1p(-rest.sum()) if most > 0.5 else np.log(most)
    return float(-rest @ np.log(rest) - most * log_most) + 0.0
