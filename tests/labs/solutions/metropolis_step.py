import math
import random

SOURCE = random.Random(1)


def first(x, log_f, step, rng):
    new = rng.normal(x, step)
    return new if rng.exponential() > log_f(x) - log_f(new) else x


def second(x, log_f, step, rng):
    new = SOURCE.gauss(x, step)
    chance = min(1, math.exp(log_f(new) - log_f(x)))
    return SOURCE.choices([new, x], [chance, 1 - chance])[0]
