"""The probability of k successes in n trials."""

import numpy as np

from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.galton import bin_chance, route_chance
from probtui.math.distributions.terms import log_binomial_term
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep


def binomial_pmf(n: int, p: float, k: int) -> float:
    return float(Binomial(n, p).density(k))


def one_order(n: int, p: float, k: int) -> float:
    return p**k * (1 - p) ** (n - k)


def no_failures(n: int, p: float, k: int) -> float:
    import math

    return math.comb(n, k) * p**k


def overflow(n: int, p: float, k: int) -> float:
    import math

    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def factorials(n: int, p: float, k: int) -> float:
    import math

    return math.factorial(n) / (math.factorial(k) * math.factorial(n - k)) * p**k * (1 - p) ** (n - k)


def zero_log_zero(n: int, p: float, k: int) -> float:
    import math

    log_orders = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return np.exp(log_orders + k * np.log(p) + (n - k) * np.log(1 - p))


def log_of_zero(n: int, p: float, k: int) -> float:
    import math

    log_orders = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(log_orders + k * math.log(p) + (n - k) * math.log(1 - p))


LAB = Lab(
    "binomial",
    binomial_pmf,
    {
        "plain": [(3, 0.5, 1), (11, float(generator(0).uniform(0.2, 0.45)), 4)],
        "none_or_all": [(4, 0.2, 0), (4, 0.2, 4)],
        "certain": [(3, 0.0, 0), (3, 0.0, 1), (3, 1.0, 3), (3, 1.0, 2)],
        "many": [(2000, 0.5, 1000), (3000, 0.3, 880)],
    },
    (one_order, no_failures, overflow, factorials, zero_log_zero, log_of_zero),
    source=(bin_chance, route_chance, log_binomial_term),
    sweep=Sweep(range(13), lambda x: (12, 0.3, int(x))),
)
