"""Maximum-likelihood fits of the named families, to data with at least two different values."""

import math
from collections.abc import Callable

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.bounded import Beta
from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.positive import Exponential, Gamma, LogNormal, Pareto, Weibull
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.distributions.terms import digamma_gap, trigamma
from probtui.math.estimation.rounding import Rounded, log_masses
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.optimise import maximise, solve

Parameters = tuple[float, ...]
MOST_INTERVALS = 200
FINE = 1e-3  # Rounding this much finer than the spread moves an estimate by under a part in a million


class NoFit(Exception):
    """Its argument names the reason."""


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise NoFit(reason)


def _mean(data: Rounded, x: Array) -> float:
    return float(x[0] + data.counts @ (x - x[0]) / data.size)


def _moments(data: Rounded, x: Array) -> tuple[float, float]:
    mean = _mean(data, x)
    return mean, float(data.counts @ (x - mean) ** 2 / data.size)


def _root(rising: Callable[[float], float], guess: float) -> float:
    if (root := solve(rising, guess)) is None:
        raise NoFit("unsettled")
    return root


def _positive(data: Rounded) -> Array:
    """The values, with a rounded 0 moved inside its interval."""
    _require(data.values[0] >= 0, "negative")
    _require(data.high[0] > 0, "zero")
    return np.maximum(data.values, data.high[0] / 2 * (data.values[0] == 0))


def _refined(data: Rounded, make: Callable[..., Distribution], start: Parameters, located: bool = False) -> Parameters:
    """From the estimates for exact values to those for intervals. Parameters are positive, but for a location."""
    _require(data.step == 0 or data.low[-1] > data.high[0] + 0.1 * (data.high[0] - data.low[0]), "two_values")
    first, last = make(*start).support
    room = min(data.spread, 100 * (data.values[0] - first), 100 * (last - data.values[-1]))
    if data.step == 0 or (data.step is not None and data.step < FINE * room):
        return start
    cells = data.merged(MOST_INTERVALS)

    def parameters(free: Array) -> Parameters:
        return tuple(float(one if located and not index else np.exp(one)) for index, one in enumerate(free))

    def log_likelihood(free: Array) -> float:
        model = make(*parameters(np.clip(free, [-1e300 if located else -300, -300][: free.size], None)))
        logs = log_masses(model, cells.low, cells.high)
        if (lost := ~np.isfinite(logs)).any():  # Far out, a tail may underflow
            logs[lost] = model.log_density(cells.values[lost]) + np.log(cells.high - cells.low)[lost]
        return float(cells.counts @ logs)

    free = np.array([one if located and not index else math.log(one) for index, one in enumerate(start)])
    best = maximise(
        log_likelihood, free, np.array([start[-1] if located else 1, 1][: free.size]) / math.sqrt(data.size)
    )
    if best is None:
        raise NoFit("unsettled")
    return parameters(best)


def normal(data: Rounded) -> Parameters:
    mean, variance = _moments(data, data.values)
    return _refined(data, Normal, (mean, math.sqrt(variance)), located=True)


def laplace(data: Rounded) -> Parameters:
    middle = np.searchsorted(data.reached, [(data.size - 1) // 2, data.size // 2], "right")
    median = float(data.values[middle].mean())
    return _refined(data, Laplace, (median, _mean(data, np.abs(data.values - median))), located=True)


def uniform(data: Rounded) -> Parameters:
    """Each end lies as far into its interval as that interval's count asks for."""
    inner, widths, ends = data.low[-1] - data.high[0], data.high[[0, -1]] - data.low[[0, -1]], data.counts[[0, -1]]
    _require(inner > 0.1 * widths[0], "two_values")
    options = (
        (inner + widths[full].sum()) / (data.size - ends[~full].sum())
        for full in np.array([[True, True], [True, False], [False, True], [False, False]])
        if data.size > ends[~full].sum()
    )
    reach = np.minimum(widths, ends * min(options))
    return float(data.high[0] - reach[0]), float(data.low[-1] + reach[1])


def lognormal(data: Rounded) -> Parameters:
    mean, variance = _moments(data, np.log(_positive(data)))
    return _refined(data, LogNormal, (mean, math.sqrt(variance)), located=True)


def exponential(data: Rounded) -> Parameters:
    _require(data.values[0] >= 0, "negative")
    return _refined(data, Exponential, (1 / _mean(data, data.values),))


def pareto(data: Rounded) -> Parameters:
    def scale(shape: float) -> float:
        """As far into the first interval as its count asks for."""
        return float(max(data.low[0], data.high[0] * (1 - data.counts[0] / data.size) ** (1 / shape), 1e-300))

    x = _positive(data)
    start = (1 / _mean(data, np.log(x / x[0])),)
    (shape,) = _refined(data, lambda shape: Pareto(shape, scale(shape)), start)
    return shape, scale(shape)


def gamma(data: Rounded) -> Parameters:
    ratios = (x := _positive(data)) / (mean := _mean(data, x))
    gap = (
        float(data.counts @ (ratios - 1 - np.log(ratios))) / data.size
    )  # The log of the mean less the mean of the logs
    _require(gap > 0, "unsettled")
    shape = _root(lambda shape: gap - digamma_gap(shape), 0.5 / gap)
    shape, mean = _refined(data, lambda shape, mean: Gamma(shape, shape / mean), (shape, mean))
    return shape, shape / mean


def weibull(data: Rounded) -> Parameters:
    logs = np.log((x := _positive(data)) / x[-1])  # Never positive, so no power overflows
    mean_log, variance = _moments(data, logs)

    def score(shape: float) -> float:
        powers = data.counts * np.exp(shape * logs)
        return float(powers @ logs / powers.sum()) - mean_log - 1 / shape

    shape = _root(score, 1.28 / math.sqrt(variance))
    return _refined(data, Weibull, (shape, float(x[-1] * _mean(data, np.exp(shape * logs)) ** (1 / shape))))


def beta(data: Rounded) -> Parameters:
    _require(data.values[0] >= 0 and data.values[-1] <= 1 and data.low[-1] < 1, "beyond_one")
    x = np.minimum(_positive(data), (1 + data.low[-1]) / 2 if data.values[-1] == 1 else 1)
    logs, (mean, variance) = np.array([_mean(data, np.log(x)), _mean(data, np.log1p(-x))]), _moments(data, x)
    shapes = np.array([mean, 1 - mean]) * (mean * (1 - mean) / variance - 1)
    for _ in range(100):  # Newton's method; the log-likelihood is concave
        terms = np.append(shapes, shapes.sum())
        slopes, bends = special.psi(terms), trigamma(terms)
        step = np.linalg.lstsq(np.diag(bends[:2]) - bends[2], logs - slopes[:2] + slopes[2])[0]
        shapes = np.maximum(shapes + step, shapes / 4)
        if (np.abs(step) < 1e-9 * shapes).all():
            return _refined(data, Beta, (float(shapes[0]), float(shapes[1])))
    raise NoFit("unsettled")


def _counts(data: Rounded) -> tuple[float, float]:
    """Their mean and variance."""
    _require(data.values[0] >= 0, "negative")
    return _moments(data, data.values)


def bernoulli(data: Rounded) -> Parameters:
    _require(data.values.tolist() == [0, 1], "not_binary")
    return (_counts(data)[0],)


def poisson(data: Rounded) -> Parameters:
    return (_counts(data)[0],)


def geometric(data: Rounded) -> Parameters:
    mean = _counts(data)[0]
    _require(data.values[0] >= 1, "zero")
    return (1 / mean,)


def discrete_uniform(data: Rounded) -> Parameters:
    _require(data.values.tolist() != [0, 1], "binary")
    return int(data.values[0]), int(data.values[-1])


def negative_binomial(data: Rounded) -> Parameters:
    mean, variance = _counts(data)
    _require(variance > mean, "narrow")  # The likelihood then rises all the way to the Poisson limit

    def score(r: float) -> float:
        return math.log1p(mean / r) - _mean(data, special.psi(data.values + r) - special.psi(r))

    r = _root(score, mean**2 / (variance - mean))
    return r, r / (r + mean)


def binomial(data: Rounded) -> Parameters:
    mean, variance = _counts(data)
    _require(data.values[-1] > 1, "binary")
    _require(variance < mean, "wide")

    def improves(n: int) -> bool:
        more, fewer = (data.log_likelihood(Binomial(trials, mean / trials)) for trials in (n + 1, n))
        return more > fewer

    low = high = int(data.values[-1])
    while improves(high) and high < 10**9:
        low, high = high + 1, 2 * high
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if improves(middle) else (low, middle)
    return low, mean / low


CONTINUOUS = (normal, laplace, lognormal, exponential, gamma, weibull, uniform, pareto, beta)
DISCRETE = (bernoulli, poisson, geometric, negative_binomial, binomial, discrete_uniform)
