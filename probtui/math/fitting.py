"""Maximum-likelihood fits of the named families. Each gives its parameters, or None if it cannot fit the data."""

import math
from collections.abc import Callable

import numpy as np

from probtui.math import special
from probtui.math.arrays import Array
from probtui.math.distributions import Binomial
from probtui.math.distributions.terms import digamma_gap
from probtui.math.likelihood import fit_bernoulli, fit_gaussian, fit_laplace
from probtui.math.moments import sample_mean, sample_variance

Parameters = tuple[float, ...] | None


def solve(rising: Callable[[float], float], guess: float) -> float | None:
    """The positive root of an increasing function, by the Illinois method on a log scale."""
    near = far = math.log(guess)
    at_near = at_far = rising(guess)
    step = -0.1 if at_near > 0 else 0.1
    while at_near * at_far > 0:
        if abs(step) > 60:
            return None
        near, at_near, far, step = far, at_far, far + step, 2 * step
        at_far = rising(math.exp(far))
    for _ in range(100):
        if at_far == 0 or abs(far - near) < 1e-13:
            break
        middle = far - at_far * (far - near) / (at_far - at_near)
        if abs(middle - far) < 1e-14:
            break
        at_middle = rising(math.exp(middle))
        near, at_near = (far, at_far) if at_middle * at_far < 0 else (near, at_near / 2)
        far, at_far = middle, at_middle
    return math.exp(far)


# Each function takes the data sorted, with at least two different values.


def normal(x: Array) -> Parameters:
    return fit_gaussian(x)


def laplace(x: Array) -> Parameters:
    return fit_laplace(x)


def uniform(x: Array) -> Parameters:
    return float(x[0]), float(x[-1])


def lognormal(x: Array) -> Parameters:
    return normal(np.log(x)) if x[0] > 0 else None


def exponential(x: Array) -> Parameters:
    return (1 / sample_mean(x),) if x[0] >= 0 else None


def pareto(x: Array) -> Parameters:
    return (1 / float(np.mean(np.log(x / x[0]))), float(x[0])) if x[0] > 0 else None


def gamma(x: Array) -> Parameters:
    if x[0] <= 0:
        return None
    mean = sample_mean(x)
    gap = float(np.mean((x / mean - 1) - np.log(x / mean)))  # The log of the mean less the mean of the logs
    shape = solve(lambda shape: gap - digamma_gap(shape), 0.5 / gap) if gap > 0 else None
    return None if shape is None else (shape, shape / mean)


def weibull(x: Array) -> Parameters:
    if x[0] <= 0:
        return None
    logs = np.log(x / x[-1])  # Never positive, so no power overflows
    mean_log = float(logs.mean())

    def score(shape: float) -> float:
        powers = np.exp(shape * logs)
        return float(powers @ logs / powers.sum()) - mean_log - 1 / shape

    shape = solve(score, 1.28 / float(logs.std()))
    return None if shape is None else (shape, float(x[-1] * np.mean(np.exp(shape * logs)) ** (1 / shape)))


def beta(x: Array) -> Parameters:
    if x[0] <= 0 or x[-1] >= 1:
        return None
    logs = np.array([np.log(x).mean(), np.log1p(-x).mean()])
    mean = sample_mean(x)
    shapes = np.array([mean, 1 - mean]) * (mean * (1 - mean) / sample_variance(x) - 1)
    for _ in range(100):  # Newton's method; the log-likelihood is concave
        slope = logs - special.digamma(shapes) + special.digamma(shapes.sum())
        curvature = np.diag(special.polygamma(1, shapes)) - special.polygamma(1, shapes.sum())
        step = np.linalg.lstsq(curvature, slope)[0]
        shapes = np.maximum(shapes + step, shapes / 4)
        if (np.abs(step) < 1e-10 * shapes).all():
            return float(shapes[0]), float(shapes[1])
    return None


def bernoulli(x: Array) -> Parameters:
    ones = int(np.count_nonzero(x))
    share = fit_bernoulli(ones, x.size - ones) if x[-1] == 1 else None
    return None if share is None else (share,)


def poisson(x: Array) -> Parameters:
    return (sample_mean(x),)


def geometric(x: Array) -> Parameters:
    return (1 / sample_mean(x),) if x[0] >= 1 else None


def discrete_uniform(x: Array) -> Parameters:
    return (int(x[0]), int(x[-1])) if x[-1] > 1 else None


def negative_binomial(x: Array) -> Parameters:
    mean, variance = sample_mean(x), sample_variance(x)
    if variance <= mean:  # The likelihood then rises all the way to the Poisson limit
        return None
    values, counts = np.unique(x, return_counts=True)

    def score(r: float) -> float:
        return math.log1p(mean / r) - float(counts @ (special.digamma(values + r) - special.digamma(r))) / x.size

    r = solve(score, mean**2 / (variance - mean))
    return None if r is None else (r, r / (r + mean))


def binomial(x: Array) -> Parameters:
    mean = sample_mean(x)
    if sample_variance(x) >= mean or x[-1] <= 1:
        return None
    values, counts = np.unique(x, return_counts=True)

    def improves(n: int) -> bool:
        return bool(
            counts @ (Binomial(n + 1, mean / (n + 1)).log_density(values) - Binomial(n, mean / n).log_density(values))
            > 0
        )

    low = high = int(x[-1])
    while improves(high) and high < 10**9:
        low, high = high + 1, 2 * high
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if improves(middle) else (low, middle)
    return low, mean / low


CONTINUOUS = (normal, laplace, lognormal, exponential, gamma, weibull, uniform, pareto, beta)
DISCRETE = (bernoulli, poisson, geometric, negative_binomial, binomial, discrete_uniform)
