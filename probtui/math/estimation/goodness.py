"""How well a distribution describes sorted data."""

import math
from dataclasses import dataclass

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.estimation.rounding import Rounded
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array

MOST_CHECKED = 4000  # Different values; skipping between them moves a gap by under 0.0003
NEGLIGIBLE_GAP = 0.01
TOO_UNLIKELY = 1e-3
MOST_BINS, FEWEST_EXPECTED = 20, 4
NEGLIGIBLE_DIVERGENCE = 0.005  # In nats


@dataclass(frozen=True)
class Misfit:
    """A range in which the data and a model disagree most."""

    low: float
    high: float
    observed: int
    expected: float


def aic(log_likelihood: float, parameters: int) -> float:
    return 2 * parameters - 2 * log_likelihood


def spread_ranks(size: int, most: int) -> Array:
    """Up to about `most` positions in sorted data, evenly spread but including all of both ends."""
    ends = np.arange(min(size, most // 10))
    return np.unique(
        np.concatenate([ends, np.linspace(0, size - 1, min(size, most)).round().astype(int), size - 1 - ends])
    )


def largest_gap(model: Distribution, data: Rounded) -> float:
    """The Kolmogorov–Smirnov distance, measured at the intervals' ends, where the data's CDF is known."""
    reached = data.reached
    at = np.unique(np.searchsorted(reached, spread_ranks(data.size, MOST_CHECKED), "right"))
    before, after = (reached[at] - data.counts[at]) / data.size, reached[at] / data.size
    return float(np.abs([model.cdf(data.low[at]) - before, model.cdf(data.high[at]) - after]).max())


def allowed_gap(size: int, critical: float) -> float:
    return max(critical / math.sqrt(size), NEGLIGIBLE_GAP)


def unexplained_extreme(model: Distribution, data: Rounded) -> float | None:
    """The largest or smallest value, if a sample of this size from the model would hardly ever reach it."""
    least, most = data.values[[0, -1]].tolist()
    chances = {most: float(model.survival(data.low[-1])), least: float(model.cdf(data.high[0]))}
    surprising = [x for x, chance in chances.items() if data.size * chance < TOO_UNLIKELY and x not in model.support]
    return min(surprising, key=chances.__getitem__, default=None)


def unexplained_range(model: Distribution, data: Rounded) -> Misfit | None:
    """A G-test on bins of about equal probability. It sees holes and heaps that hardly move a CDF."""
    bins = min(max(data.size // 5, 2), MOST_BINS)
    edges, reached = [-math.inf], [0.0]
    candidates = np.unique(data.edges_near(model.quantile(np.arange(1, bins) / bins) + model.discrete / 2))
    for edge, expected in zip(candidates.tolist(), (data.size * model.cdf(candidates)).tolist(), strict=True):
        if reached[-1] + FEWEST_EXPECTED <= expected <= data.size - FEWEST_EXPECTED:
            edges, reached = [*edges, edge], [*reached, expected]
    edges.append(math.inf)
    below = np.append(0, data.reached)[np.searchsorted(data.values, edges)]
    seen, due = np.diff(below), np.diff([*reached, data.size])
    terms = special.kl_div(seen, due)
    if terms.sum() < NEGLIGIBLE_DIVERGENCE * data.size or special.chdtrc(seen.size - 1, 2 * terms.sum()) > TOO_UNLIKELY:
        return None
    worst = int(terms.argmax())
    return Misfit(edges[worst], edges[worst + 1], int(seen[worst]), float(due[worst]))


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
