import random

import numpy as np


def first(rate, n, rng):
    return -np.log(1 - rng.random(n)) / rate


def second(rate, n, rng):
    source = random.Random(rng.random())
    return [source.expovariate(rate) for _ in range(n)]
