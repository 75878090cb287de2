"""Families whose parameters are arrays, because they depend on other variables."""

from __future__ import annotations  # Or they would load numpy.random

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.distributions.bounded import Beta, Uniform
from probtui.math.distributions.positive import Exponential, FisherF, Gamma, LogNormal, Pareto, Weibull, chi_squared
from probtui.math.distributions.real_line import Cauchy, Laplace, Logistic, Normal, StudentT
from probtui.math.distributions.terms import log_binomial_term, log_poisson_term
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.effort import TooLarge
from probtui.math.tables.elimination import sorted_groups

MOST_SHAPES = 5000


class Standard(NamedTuple):
    """A continuous family as location + scale × a member that has only shapes."""

    make: Callable[..., Distribution]
    sampler: str  # Of numpy's generator, for that member
    split: Callable[..., tuple[tuple[Array, ...], Array | float, Array | float]]  # The shapes, location and scale


def _located(location: Array, scale: Array) -> tuple[tuple[()], Array, Array]:
    return (), location, scale


def _shaped(*shapes: Array) -> tuple[tuple[Array, ...], float, float]:
    return shapes, 0.0, 1.0


CONTINUOUS = {
    "uniform": Standard(Uniform, "uniform", lambda low, high: ((), low, high - low)),
    "normal": Standard(Normal, "normal", _located),
    "laplace": Standard(Laplace, "laplace", _located),
    "logistic": Standard(Logistic, "logistic", _located),
    "cauchy": Standard(Cauchy, "standard_cauchy", _located),
    "exponential": Standard(Exponential, "exponential", lambda rate: ((), 0.0, 1 / rate)),
    "gamma": Standard(Gamma, "gamma", lambda shape, rate: ((shape,), 0.0, 1 / rate)),
    "lognormal": Standard(lambda sigma: LogNormal(0, sigma), "", lambda mu, sigma: ((sigma,), 0.0, np.exp(mu))),
    "weibull": Standard(Weibull, "weibull", lambda shape, scale: ((shape,), 0.0, scale)),
    "pareto": Standard(Pareto, "pareto", lambda shape, scale: ((shape,), 0.0, scale)),
    "beta": Standard(Beta, "beta", _shaped),
    "student_t": Standard(StudentT, "standard_t", _shaped),
    "chi_squared": Standard(chi_squared, "chisquare", _shaped),
    "f": Standard(FisherF, "f", _shaped),
}


def _is_count(n: Array) -> Array:
    return (n >= 0) & (n % 1 == 0)


def _log_failures(k: Array, r: Array, p: Array) -> Array:
    return np.log(r / (r + k)) + log_binomial_term(r, k, p, 1 - p)


def _log_hypergeometric(k: Array, population: Array, successes: Array, draws: Array) -> Array:
    p = draws / population
    taken = log_binomial_term(k, successes - k, p, 1 - p)
    others = log_binomial_term(draws - k, population - successes - draws + k, p, 1 - p)
    return taken + others - log_binomial_term(draws, population - draws, p, 1 - p)


class Counts(NamedTuple):
    is_valid: Callable[..., Array]
    support: Callable[..., tuple[Array | float, Array | float]]
    log_mass: Callable[..., Array]
    sample: Callable[..., Array]  # Given a generator, the parameters as floats and a size


DISCRETE = {
    "bernoulli": Counts(
        lambda p: (p >= 0) & (p <= 1),
        lambda p: (0, 1),
        lambda k, p: np.where(k == 1, np.log(p), np.log1p(-p)),
        lambda rng, p, size: rng.random(size) < p,
    ),
    "binomial": Counts(
        lambda n, p: _is_count(n) & (p >= 0) & (p <= 1),
        lambda n, p: (0, n),
        lambda k, n, p: log_binomial_term(k, n - k, p, 1 - p),
        lambda rng, n, p, size: rng.binomial(n.astype(np.int64), p, size),
    ),
    "poisson": Counts(
        lambda rate: rate >= 0,
        lambda rate: (0, np.inf),
        log_poisson_term,
        lambda rng, rate, size: rng.poisson(np.minimum(rate, 1e18), size),
    ),
    "geometric": Counts(
        lambda p: (p > 0) & (p <= 1),
        lambda p: (1, np.inf),
        lambda k, p: _log_failures(k - 1, np.ones(1), p),
        lambda rng, p, size: rng.geometric(p, size),
    ),
    "negative_binomial": Counts(
        lambda r, p: (r > 0) & (p > 0) & (p <= 1),
        lambda r, p: (0, np.inf),
        _log_failures,
        lambda rng, r, p, size: rng.poisson(np.minimum(rng.gamma(r, (1 - p) / p, size), 1e18)),
    ),
    "discrete_uniform": Counts(
        lambda low, high: (low % 1 == 0) & _is_count(high - low),
        lambda low, high: (low, high),
        lambda k, low, high: -np.log(high - low + 1),
        lambda rng, low, high, size: low + np.floor(rng.random(size) * (high - low + 1)),
    ),
    "hypergeometric": Counts(
        lambda total, good, draws: _is_count(good) & _is_count(draws) & _is_count(total - np.maximum(good, draws)),
        lambda total, good, draws: (np.maximum(draws + good - total, 0), np.minimum(good, draws)),
        _log_hypergeometric,
        lambda rng, total, good, draws, size: rng.hypergeometric(
            *(x.astype(int) for x in (good, total - good, draws)), size
        ),
    ),
}


@quietly
def are_valid(family: str, parameters: Sequence[Array]) -> Array:
    if family in DISCRETE:
        return DISCRETE[family].is_valid(*parameters)
    shapes, location, scale = CONTINUOUS[family].split(*parameters)
    is_valid = np.isfinite(location)
    for positive in (scale, *shapes):
        is_valid = is_valid & (positive > 0) & np.isfinite(positive)
    return is_valid


@quietly
def standard_log_density(family: str, shapes: Sequence[Array], z: Array) -> Array:
    make = CONTINUOUS[family].make
    if all(shape.size == 1 for shape in shapes):
        values = [shape.item() for shape in shapes]
        return make(*values).log_density(z) if all(0 < x < np.inf for x in values) else np.full(z.shape, np.nan)
    z, *shapes = np.broadcast_arrays(z, *shapes)
    order, starts = sorted_groups(shapes, z.size)
    if starts.size > MOST_SHAPES:
        raise TooLarge
    result = np.empty(z.size)
    for rows in np.split(order, starts[1:]):
        result[rows] = standard_log_density(family, [shape[rows[:1]] for shape in shapes], z[rows])
    return result


@quietly
def log_density(family: str, parameters: Sequence[Array], x: Array) -> Array:
    if family in DISCRETE:
        low, high = DISCRETE[family].support(*parameters)
        return np.where((low <= x) & (x <= high) & (x % 1 == 0), DISCRETE[family].log_mass(x, *parameters), -np.inf)
    shapes, location, scale = CONTINUOUS[family].split(*parameters)
    return standard_log_density(family, shapes, (x - location) / scale) - np.log(scale)


@quietly
def sample(family: str, parameters: Sequence[Array], size: int, rng: np.random.Generator) -> Array:
    if family in DISCRETE:
        return floats(DISCRETE[family].sample(rng, *parameters, size))
    shapes, location, scale = CONTINUOUS[family].split(*parameters)
    if family == "lognormal":
        return scale * rng.lognormal(0, shapes[0], size)
    return location + scale * (getattr(rng, CONTINUOUS[family].sampler)(*shapes, size=size) + (family == "pareto"))
