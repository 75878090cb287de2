"""Logistic regression on one input, P(y = 1|x) = σ(wx + b), trained by gradient descent."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + exp(−z)), by way of its log, so that no logit overflows."""
    return np.exp(-np.logaddexp(0, -floats(z)))


def log_odds(p: ArrayLike) -> Array:
    """The logit that gives the probability p."""
    return np.log(p) - np.log1p(-floats(p))


def log_loss(z: ArrayLike, y: ArrayLike) -> Array:
    """−log P(y), straight from the logit: P(y) itself may round to 0."""
    against = 1 - 2 * floats(y)  # Turns z into the logit of the wrong label
    return np.logaddexp(0, against * z)  # log(1 + exp(…))


def prediction_error(z: ArrayLike, y: ArrayLike) -> Array:
    """p − y, the slope of the loss in z. Subtracting would lose it when p is nearly 1."""
    against = 1 - 2 * floats(y)
    return against * sigmoid(against * z)


def gradient(x: Array, y: Array, w: float, b: float) -> tuple[float, float]:
    """The slopes of the mean loss in w and in b."""
    errors = prediction_error(w * x + b, y)
    return float((errors * x).sum()) / x.size, float(errors.sum()) / x.size


def descend(x: Array, y: Array, w: float, b: float, rate: float, steps: int) -> Array:
    """(w, b) at the start, and after each step against the gradient."""
    path = [(w, b)]
    for _ in range(steps):
        slope_w, slope_b = gradient(x, y, w, b)
        w, b = w - rate * slope_w, b - rate * slope_b
        path.append((w, b))
    return np.array(path)


def overlap(x: Array, y: Array) -> str:
    """How the two labels lie along x. Only if they are "mixed" is there one best (w, b)."""
    zeros, ones = x[y == 0], x[y == 1]
    if not zeros.size or not ones.size:
        return "one_label"
    if x.min() == x.max():
        return "one_x"
    gap = max(ones.min() - zeros.max(), zeros.min() - ones.max())
    return "separable" if gap > 0 else "touching" if gap == 0 else "mixed"


@np.errstate(all="ignore")
def best_fit(x: Array, y: Array) -> tuple[float, float, float] | None:
    """w, b and the least mean loss, by Newton's method. None if there is no such point, or floats cannot reach it."""
    if overlap(x, y) != "mixed":
        return None
    w, b, z = 0.0, 0.0, np.zeros(x.size)
    for _ in range(200):
        errors, bends = prediction_error(z, y), sigmoid(z) * sigmoid(-z)
        # About this centre, tilting the logits and lifting them do not interfere.
        centre = bends @ x / bends.sum()
        offsets = x - centre
        tilt, lift = -(errors @ offsets) / (bends @ offsets**2), -errors.sum() / bends.sum()
        change, loss = tilt * offsets + lift, log_loss(z, y).mean()
        shares = (one for one in 0.5 ** np.arange(40) if log_loss(z + one * change, y).mean() <= loss + 1e-14)
        if not np.isfinite(change).all() or (share := next(shares, None)) is None:
            return None
        w, b, z = w + share * tilt, b + share * (lift - tilt * centre), z + share * change
        if np.all(np.abs(change) <= 1e-9 * (1 + np.abs(z))):
            return float(w), float(b), float(log_loss(z, y).mean())
    return None
