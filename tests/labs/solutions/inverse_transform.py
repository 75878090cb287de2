import random

import numpy as np


def first(rate, n, rng):
    return -np.log(1 - rng.random(n)) / rate


def second(rate, n, rng):
    return [random.expovariate(rate) for _ in range(n)]
