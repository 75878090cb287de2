"""SciPy's special functions, combined so that they keep their precision when a parameter is huge."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import quietly
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats

LARGE_SHAPE = 1e5


@quietly
def log_poisson_term(k: ArrayLike, rate: ArrayLike) -> Array:
    """log(rateᵏ e^−rate / k!) for real k ≥ 0: the piece that all densities with factorials are made of.

    Written directly it is a difference of huge numbers when k is large, so Stirling's series takes over there.
    """
    k, rate = floats(k), floats(rate)
    term = special.xlogy(k, rate) - rate - special.gammaln(k + 1)
    if (k >= 50).any():
        stirling = np.log(2 * np.pi * k) / 2 + (1 / 12 - (1 / 360 - 1 / (1260 * k**2)) / k**2) / k
        term = np.where(k < 50, term, -_deviance(k, rate) - stirling)
    return np.where(np.isinf(rate) | np.isinf(k), -np.inf, term)


def _deviance(k: Array, rate: Array) -> Array:
    """k log(k / rate) + rate − k. Near the rate its parts cancel, so there it is a series (Loader, 2000)."""
    ratio = (k - rate) / (k + rate)
    odd_powers = np.polyval(1 / np.arange(17, 2, -2), ratio**2) * ratio**3
    return np.where(np.abs(ratio) < 0.1, (k - rate) * ratio + 2 * k * odd_powers, special.kl_div(k, rate))


@quietly
def log_binomial_term(successes: ArrayLike, failures: ArrayLike, p: ArrayLike, q: ArrayLike) -> Array:
    """log(C(n, successes) p^successes q^failures), where n is their sum and q is 1 − p."""
    n = floats(successes) + floats(failures)
    return log_poisson_term(successes, n * floats(p)) + (
        log_poisson_term(failures, n * floats(q)) - log_poisson_term(n, n)
    )


def digamma_gap(x: float) -> float:
    """log x − ψ(x)."""
    if x < 100:
        return float(np.log(x) - special.psi(x))
    return (1 / 2 + (1 / 12 - (1 / 120 - 1 / (252 * x**2)) / x**2) / x) / x


def trigamma(x: ArrayLike) -> Array:
    """ψ′(x), by twenty steps of its recurrence and then its series. SciPy's would load the whole package."""
    near, far = floats(x)[..., None] + np.arange(20), 1 / (floats(x) + 20)
    return np.sum(near**-2, axis=-1) + far + far**2 / 2 + far**3 * np.polyval([-1 / 30, 1 / 42, -1 / 30, 1 / 6], far**2)


def beta_entropy(a: float, b: float) -> float:
    total = a + b
    gaps = (a - 1) * digamma_gap(a) + (b - 1) * digamma_gap(b) - (total - 2) * digamma_gap(total)
    return float(gaps - log_binomial_term(a, b, a / total, b / total) - np.log(total))


def gamma_tails(shape: ArrayLike, x: ArrayLike) -> tuple[Array, Array]:
    """The probabilities below and above x of a gamma variable with rate 1.

    SciPy cuts its series short for a large shape (3% off at shape 1e7, five SDs below the mean), so there the
    density is integrated instead.
    """
    shape, x = np.broadcast_arrays(floats(shape), floats(x))
    below, above = np.array(special.gammainc(shape, x)), np.array(special.gammaincc(shape, x))
    hard = (shape > LARGE_SHAPE) & (shape / 2 < x) & (x < shape - 4 * np.sqrt(shape))
    if hard.any():
        power, end = shape[hard] - 1, x[hard]
        decay = power - end  # Going down from the end, the density falls by about e for each end / decay
        nodes, weights = np.polynomial.laguerre.laggauss(40)
        shares = nodes[:, None] / decay
        below[hard] = (
            np.exp(log_poisson_term(power, end))
            * end
            / decay
            * (weights @ np.exp(power * (np.log1p(-shares) + shares)))
        )
        above[hard] = 1 - below[hard]
    return below, above
