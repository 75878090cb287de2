"""From logits to a categorical distribution, and its place in the simplex. Classes lie along the last axis."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats

# The one-hot distributions of three classes, as the corners of a triangle with sides of length 1.
CORNERS = np.array([[0.5, np.sqrt(3) / 2], [0.0, 0.0], [1.0, 0.0]])


def softmax(logits: ArrayLike, temperature: ArrayLike = 1.0) -> Array:
    """Make every score positive, then divide by the total."""
    z = floats(logits)
    # A shift changes nothing, and this one keeps exp from overflowing.
    z = z - z.max(axis=-1, keepdims=True)
    weights = np.exp(z / floats(temperature))
    return weights / weights.sum(axis=-1, keepdims=True)


def softmax_loss(logits: ArrayLike, target: int, temperature: float = 1.0) -> float:
    """−log p[target], straight from the logits: p itself may round to 0."""
    z = floats(logits)
    gaps = (z - z[target]) / temperature
    return float(np.logaddexp.reduce(gaps))  # log Σ exp(gaps)


def exponentials(logits: ArrayLike, temperature: float) -> tuple[Array, float]:
    """exp((z − shift)/T) and the shift, which is 0 unless the results would be too large or small to read."""
    z = floats(logits)
    shift = float(z.max()) if abs(z.max()) > 6 * temperature else 0.0
    return np.exp((z - shift) / temperature), shift


def simplex_point(probabilities: ArrayLike) -> Array:
    """The mean of the corners, weighted by two or three probabilities."""
    p = floats(probabilities)
    return p @ CORNERS[: p.shape[-1]]


def cooling_path(logits: ArrayLike) -> Array:
    """The points of the simplex that two or three logits pass through as T falls from ∞ to 0."""
    gaps = np.max(logits) - floats(logits)
    if not gaps.any():
        return simplex_point(softmax([gaps]))
    gaps = gaps / gaps.max()
    coldest = max(gaps[gaps > 0].min(), 1e-300) / 10
    return simplex_point(softmax(-gaps, np.geomspace(100, coldest, 80)[:, None]))
