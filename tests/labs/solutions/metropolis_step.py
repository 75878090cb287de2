import math
from statistics import NormalDist


def first(x, log_f, step, rng):
    new = rng.normal(x, step)
    return new if rng.exponential() > log_f(x) - log_f(new) else x


def second(x, log_f, step, rng):
    new = NormalDist(x, step).inv_cdf(rng.random())
    chance = min(1, math.exp(log_f(new) - log_f(x)))
    return [x, new][rng.binomial(1, chance)]
