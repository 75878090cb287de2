"""Long products of probabilities in real floating point, and their logs."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import quietly
from probtui.math.numerics.arrays import Array, floats

# Even float64 is 0 after this many halvings.
LONGEST_FALL = 1075
TINY = 1e-300  # Below this a float has lost digits, or is 0
LARGEST_LOG = 700  # Beyond this, exp leaves the range of a float


@quietly
def running_product(p: float, n: int, precision: str) -> Array:
    """1, p, p × p, … up to n factors, rounded after every step."""
    factors = np.full(n + 1, p, dtype=precision)
    factors[0] = 1
    return np.cumprod(factors)


@quietly
def log_sum(p: float, n: int) -> float:
    """The log of that product, found without ever forming it."""
    return float(np.sum(np.log(np.full(n, p))))


@quietly
def negative_log_likelihood(probabilities: ArrayLike) -> float:
    """From the probability that the model gave to each observation."""
    return float(-np.sum(np.log(probabilities)))


def first_underflow(p: float, precision: str) -> int | None:
    """How many factors it takes to round a positive product to 0.

    Above ½ it never happens: the smallest number times p rounds back up to itself.
    """
    zeros = np.flatnonzero(running_product(p, LONGEST_FALL, precision) == 0)
    return int(zeros[0]) if zeros.size and p > 0 else None


def digits_left(product: float, precision: str) -> int:
    """Near 0 a float is a whole multiple of the smallest one, so it has only as many digits as that multiple."""
    limits = np.finfo(precision)
    multiple = min(product, float(limits.smallest_normal)) / float(limits.smallest_subnormal)
    return len(str(round(multiple)))


@quietly
def logs(products: ArrayLike) -> Array:
    """In float64 whatever the products' precision; −∞ for 0."""
    return np.log(floats(products))


def scientific(log_value: float) -> tuple[float, int]:
    """Three leading digits and the power of ten of exp(log_value), which may be too small for any float."""
    exponent, fraction = divmod(log_value / math.log(10), 1)
    mantissa = round(10**fraction, 2)
    return (1.0, int(exponent) + 1) if mantissa == 10 else (mantissa, int(exponent))


@quietly
def exp(log_value: float) -> float:
    """0 or ∞ beyond the range of a float, where `math.exp` would raise."""
    return float(np.exp(log_value))


@quietly
def condition_of(product: float, p: float, precision: str) -> str:
    """What has become of a stored product of factors p."""
    if product == 0:
        return "dead" if p else "impossible"
    if product >= float(np.finfo(precision).smallest_normal):
        return "healthy"
    stored = np.dtype(precision).type
    return "stuck" if stored(product) * stored(p) == stored(product) else "fading"
