"""Whether a sample could be from a distribution, by the inequality of Dvoretzky, Kiefer and Wolfowitz."""

import math
from collections.abc import Callable

import numpy as np

from probtui.math.numerics.arrays import Array

FALSE_ALARM = 1e-8  # For one sample, of any distribution


def allowed_gap(n: int) -> float:
    return math.sqrt(math.log(2 / FALSE_ALARM) / (2 * n))


def cdf_gap(sample: Array, cdf: Callable[[Array], Array]) -> float:
    """The furthest that the sample's CDF strays. A value within rounding of a jump counts as on it."""
    x = np.sort(sample)
    nudge, shares = 1e-9 * (np.abs(x) + np.ptp(x)) + 1e-300, np.arange(x.size + 1) / x.size
    return float(max((shares[1:] - cdf(x + nudge)).max(), (cdf(x - nudge) - shares[:-1]).max()))


def gap_between(one: Array, other: Array) -> float:
    ordered = np.sort(other)
    return cdf_gap(one, lambda x: np.searchsorted(ordered, x, side="right") / ordered.size)
