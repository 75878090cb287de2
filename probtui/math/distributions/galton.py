"""The binomial distribution as a Galton board, and the Gaussian that stands in for it."""

import math

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array
from probtui.math.tables.counting import combinations

MOST_COUNTS = 120


def route_chance(n: int, p: float, k: int) -> float:
    """Of one particular route through n rows, with k bounces to the right."""
    return p**k * (1 - p) ** (n - k)


def bin_chance(n: int, p: float, k: int) -> float:
    """All routes into bin k are equally likely, so count them. For a huge n, `Binomial` works in logs instead."""
    return combinations(n, k) * route_chance(n, p, k)


def bounces(n: int, p: float, balls: int, rng: np.random.Generator) -> Array:
    """One row of n Bernoulli draws for each ball: true is a bounce to the right. A row's sum is the ball's bin."""
    # Drawn a row of pegs at a time, so that a taller board extends the same routes.
    return (rng.random((n, balls)) < p).T


def matching_gaussian(count: Binomial) -> Normal | None:
    """With the same mean and variance. A count that is certain has none."""
    return Normal(count.mean, math.sqrt(count.variance)) if count.variance else None


def gaussian_at_most(count: Binomial, k: int, corrected: bool = True) -> float | None:
    """About P(X ≤ k). The bar of k reaches to k + ½, so that is where the area should stop."""
    bell = matching_gaussian(count)
    return float(bell.cdf(k + 0.5 if corrected else k)) if bell else None


def likely_counts(count: Distribution, first: int, last: int) -> Array:
    """From `first` to `last` if those hold nearly all the probability; otherwise evenly spaced around the mean."""
    mean, reach = count.mean or 0, 4 * (count.sd or 0)
    if min(mean + reach, count.support[1]) > last:
        first, last = max(math.floor(mean - max(reach, 2)), 0), math.ceil(mean + max(reach, 2))
    return np.arange(first, last + 1, math.ceil((last - first + 1) / MOST_COUNTS))
