"""The bootstrap of a mean: its interval, and how far chance can move the ends of that interval."""

from functools import reduce

import numpy as np

from probtui.math.distributions.bounded import Beta
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.closeness import FALSE_ALARM
from probtui.math.uncertainty.bootstrap import percentile_interval, resample_indices

RANKS = 2  # Every usual definition of a sample quantile is within this many places of share × repeats


def mean_interval(points: Array, level: float, repeats: int, rng: np.random.Generator) -> tuple[float, float]:
    """The middle share of the means of many resamples."""
    resamples = points[resample_indices(len(points), repeats, rng)]
    return percentile_interval(resamples.mean(axis=1), level)


def plausible_quantiles(points: Array, share: float, repeats: int) -> Array:
    """The limits of a quantile of that many resampled means, each crossed with a chance of at most `FALSE_ALARM`.

    The points must be whole numbers, so that a resample's sum has an exact distribution, by convolution.
    The k-th smallest mean is that distribution's quantile at the k-th smallest of as many uniform numbers,
    which is Beta(k, repeats + 1 − k).
    """
    n, least, rank = len(points), points.min(), round(share * repeats)
    one = np.bincount((points - least).astype(int)) / n
    cdf = np.cumsum(reduce(np.convolve, [one] * n))
    low = Beta(rank - RANKS, repeats + 1 - rank + RANKS).quantile(FALSE_ALARM)
    high = Beta(rank + RANKS, repeats + 1 - rank - RANKS).quantile(1 - FALSE_ALARM)
    return least + np.searchsorted(cdf, [low, high]) / n
