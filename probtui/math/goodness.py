"""How well a distribution describes sorted data."""

import math

import numpy as np

from probtui.math.arrays import Array
from probtui.math.distributions import Distribution

MOST_CHECKED = 4000  # Order statistics; skipping between them moves a gap by under 0.0003
NEGLIGIBLE_GAP = 0.01
TOO_UNLIKELY = 1e-3


def log_likelihood(model: Distribution, x: Array) -> float:
    if model.discrete:
        values, counts = np.unique(x, return_counts=True)
        return float(counts @ model.log_density(values))
    return float(sum(model.log_density(x[start : start + 65_536]).sum() for start in range(0, x.size, 65_536)))


def aic(log_likelihood: float, parameters: int) -> float:
    return 2 * parameters - 2 * log_likelihood


def spread_ranks(size: int, most: int) -> Array:
    """Up to about `most` positions in sorted data, evenly spread but including all of both ends."""
    ends = np.arange(min(size, most // 10))
    return np.unique(
        np.concatenate([ends, np.linspace(0, size - 1, min(size, most)).round().astype(int), size - 1 - ends])
    )


def largest_gap(model: Distribution, x: Array) -> float:
    """The Kolmogorov–Smirnov distance, not counting the steps that rounding a measurement makes."""
    values = np.unique(x[spread_ranks(x.size, MOST_CHECKED)])
    below, up_to = (np.searchsorted(x, values, side) / x.size for side in ("left", "right"))
    if model.discrete:
        return float(np.abs(np.concatenate([up_to - model.cdf(values), below - model.cdf(values - 1)])).max())
    half_unit = np.diff(values).min() / 2 if (up_to - below).max() > 1.5 / x.size else 0
    return float(max((up_to - model.cdf(values + half_unit)).max(), (model.cdf(values - half_unit) - below).max(), 0))


def allowed_gap(size: int, critical: float) -> float:
    return max(critical / math.sqrt(size), NEGLIGIBLE_GAP)


def unexplained_extreme(model: Distribution, x: Array) -> float | None:
    """The largest or smallest value, if a sample of this size from the model would hardly ever reach it."""
    chances = {float(x[-1]): float(model.survival(x[-1] - model.discrete)), float(x[0]): float(model.cdf(x[0]))}
    surprising = [
        value for value, chance in chances.items() if x.size * chance < TOO_UNLIKELY and value not in model.support
    ]
    return min(surprising, key=chances.__getitem__, default=None)


def count_above(x: Array, threshold: float) -> int:
    return int(x.size - np.searchsorted(x, threshold, "right"))


def expected_above(model: Distribution, size: int, threshold: float) -> float:
    return size * float(model.survival(threshold))


def quantile_pairs(model: Distribution, x: Array, most: int = 400) -> tuple[Array, Array]:
    """A QQ plot: the model's quantile at (rank − ½) / n, and the observation of that rank."""
    ranks = spread_ranks(x.size, most)
    return model.quantile((ranks + 0.5) / x.size), x[ranks]


def sorted_quantiles(x: Array, q: Array) -> Array:
    """Linear interpolation between order statistics: type 7 of Hyndman and Fan, numpy's default."""
    position = q * (x.size - 1)
    lower = np.floor(position).astype(int)
    return x[lower] + (position - lower) * (x[np.minimum(lower + 1, x.size - 1)] - x[lower])


def binned_density(x: Array, edges: Array) -> Array:
    """A histogram of sorted data, without a pass over it."""
    reached = np.append(np.searchsorted(x, edges[:-1]), np.searchsorted(x, edges[-1], "right"))
    return np.diff(reached) / (x.size * np.diff(edges))
