"""Whether forecasts p of yes-or-no outcomes y mean what they say, and how to score them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.estimation.logistic import prediction_error, sigmoid
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.optimise import solve
from probtui.math.sampling.seeds import generator

SPREAD = 1.5  # The standard deviation of the cases' true logits


class Reliability(NamedTuple):
    """For each bin that is not empty."""

    place: Array  # Which bin it is, from 0
    size: Array
    forecast: Array  # The mean of p
    observed: Array  # The mean of y


def draw_cases(n: int, seed: int) -> tuple[Array, Array]:
    """Each case's true logit, and an outcome drawn with that probability."""
    logits = SPREAD * generator(seed).standard_normal(n)
    return logits, floats(generator(seed, 1).random(n) < sigmoid(logits))


def reliability(p: Array, y: Array, bins: int) -> Reliability:
    """Bins of equal width. Each holds its upper edge, and the first holds 0 too."""
    places = np.searchsorted(np.arange(1, bins) / bins, p)
    used = np.flatnonzero(counts := np.bincount(places))
    forecast, observed = (np.bincount(places, values)[used] / counts[used] for values in (p, y))
    return Reliability(used, counts[used], forecast, observed)


def calibration_error(count: ArrayLike, forecast: ArrayLike, observed: ArrayLike) -> float:
    """ECE: the size of each bin's gap, weighted by its share of the cases."""
    return float(np.average(np.abs(floats(forecast) - floats(observed)), weights=floats(count)))


def brier_score(p: ArrayLike, y: ArrayLike) -> float:
    return float(np.mean((floats(p) - floats(y)) ** 2))


def expected_penalty(report: ArrayLike, chance: ArrayLike, power: int) -> Array:
    """The mean of |report − y| to this power, when y is 1 with this chance. Power 2 is the Brier score."""
    p, r = floats(report), floats(chance)
    return floats(r * (1 - p) ** power + (1 - r) * p**power)


def fitted_temperature(logits: Array, y: Array) -> float | None:
    """The T with the least log loss. None if the loss falls all the way to T = 0, or to T = ∞."""
    margins = logits * (2 * y - 1)  # Positive where the model leans the right way
    if margins.min() >= 0 or margins.sum() <= 0:
        return None
    # The loss's slope in 1/T only rises, so it is 0 just once.
    factor = solve(
        lambda factor: float(prediction_error(factor * logits, y) @ logits), 1 / float(np.abs(logits).mean())
    )
    return None if factor is None else 1 / factor
