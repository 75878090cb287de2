"""The member of a family that is most like a given distribution: the one with its mean and variance."""

import math
from collections.abc import Callable

from probtui.math.distributions.base import Distribution

QUARTILE_OF_NORMAL = 0.6744897501960817
MANY = 100  # Stands for a parameter that would have to be infinite


def _binomial(mean: float, variance: float) -> tuple[float, float]:
    trials = round(mean**2 / (mean - variance)) if variance < mean * (1 - 1e-9) else round(MANY * max(mean, 1))
    trials = max(trials, math.ceil(mean))
    return trials, mean / trials


def _negative_binomial(mean: float, variance: float) -> tuple[float, float]:
    successes = mean**2 / (variance - mean) if variance > mean * (1 + 1e-9) else MANY
    return successes, successes / (successes + mean)


def _hypergeometric(mean: float, variance: float) -> tuple[float, float, float]:
    draws, chance = _binomial(mean, variance)
    return 10 * draws, round(10 * draws * chance), draws


def _discrete_uniform(mean: float, variance: float) -> tuple[float, float]:
    reach = (math.sqrt(12 * variance + 1) - 1) / 2
    return round(mean - reach), round(mean + reach)


def _lognormal(mean: float, variance: float) -> tuple[float, float]:
    spread = math.log1p(variance / mean**2)
    return math.log(mean) - spread / 2, math.sqrt(spread)


def _beta(mean: float, variance: float) -> tuple[float, float]:
    total = mean * (1 - mean) / variance - 1
    return mean * total, (1 - mean) * total


def _fisher(mean: float, variance: float) -> tuple[float, float]:
    second = 2 * mean / (mean - 1)
    return 2 * (second - 2) / (variance * (second - 4) / mean**2 - 2), second


def _weibull(mean: float, variance: float) -> tuple[float, float]:
    low, high = 0.02, 1e4  # Its spread falls as its shape grows
    for _ in range(50):
        shape = math.sqrt(low * high)
        is_wider = math.lgamma(1 + 2 / shape) - 2 * math.lgamma(1 + 1 / shape) > math.log1p(variance / mean**2)
        low, high = (shape, high) if is_wider else (low, shape)
    return shape, mean / math.gamma(1 + 1 / shape)


def _pareto(mean: float, variance: float) -> tuple[float, float]:
    shape = 1 + math.sqrt(1 + mean**2 / variance)
    return shape, mean * (shape - 1) / shape


FROM_MOMENTS: dict[str, Callable[[float, float], tuple[float, ...]]] = {
    "bernoulli": lambda mean, _: (mean,),
    "binomial": _binomial,
    "geometric": lambda mean, _: (1 / mean,),
    "negative_binomial": _negative_binomial,
    "hypergeometric": _hypergeometric,
    "poisson": lambda mean, _: (mean,),
    "discrete_uniform": _discrete_uniform,
    "uniform": lambda mean, variance: (mean - math.sqrt(3 * variance), mean + math.sqrt(3 * variance)),
    "normal": lambda mean, variance: (mean, math.sqrt(variance)),
    "lognormal": _lognormal,
    "laplace": lambda mean, variance: (mean, math.sqrt(variance / 2)),
    "exponential": lambda mean, _: (1 / mean,),
    "gamma": lambda mean, variance: (mean**2 / variance, mean / variance),
    "beta": _beta,
    "student_t": lambda _, variance: (2 * variance / (variance - 1) if variance > 1 else MANY,),
    "chi_squared": lambda mean, _: (mean,),
    "f": _fisher,
    "cauchy": lambda mean, variance: (mean, QUARTILE_OF_NORMAL * math.sqrt(variance)),
    "logistic": lambda mean, variance: (mean, math.sqrt(3 * variance) / math.pi),
    "weibull": _weibull,
    "pareto": _pareto,
}


def matching_parameters(family: str, target: Distribution) -> tuple[float, ...] | None:
    """They may lie outside what the family allows. Without a variance, a normal with the same quartiles stands in."""
    try:
        mean, variance = target.mean, target.variance
        if mean is None or variance is None or math.isinf(variance):
            lower, mean, upper = target.quantile([0.25, 0.5, 0.75]).tolist()
            variance = ((upper - lower) / (2 * QUARTILE_OF_NORMAL)) ** 2
        return FROM_MOMENTS[family](mean, variance)
    except (ArithmeticError, ValueError):
        return None
