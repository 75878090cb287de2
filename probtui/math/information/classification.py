"""A softmax classifier of points in a plane. Each row of `weights` is one class's (w₁, w₂, b)."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.information.softmax import softmax
from probtui.math.numerics.arrays import Array, floats


def features_of(x: ArrayLike, quadratic: bool) -> Array:
    """φ(x): the input itself, or the square of each coordinate."""
    return floats(x) ** 2 if quadratic else floats(x)


def class_logits(phi: Array, weights: Array) -> Array:
    """Wφ + b: one score for each class."""
    w, b = weights[:, :-1], weights[:, -1]
    return phi @ w.T + b


def class_probabilities(phi: Array, weights: Array) -> Array:
    """P(y|x) for every class y."""
    return softmax(class_logits(phi, weights))


def most_probable(probabilities: Array) -> list[int]:
    """The classes that share first place, up to rounding."""
    return np.flatnonzero(probabilities >= probabilities.max() - 1e-12).tolist()


def boundary_points(points: Array, logits: Array) -> Array:
    """Where the leading class changes between neighbours of a grid, indexed by row and column."""
    leader, found = logits.argmax(axis=-1), []
    for here, there in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        changes = leader[here] != leader[there]
        old, new, index = leader[here][changes], leader[there][changes], np.arange(changes.sum())
        before, after = logits[here][changes], logits[there][changes]
        lead, lag = before[index, old] - before[index, new], after[index, new] - after[index, old]
        start, end = points[here][changes], points[there][changes]
        found.append(start + (lead / (lead + lag))[:, None] * (end - start))
    return np.concatenate(found)
