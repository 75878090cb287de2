import math

import numpy as np


def first(n, p, k):
    if p in (0, 1):
        return float(k == n * p)
    return math.exp(math.log(math.comb(n, k)) + k * math.log(p) + (n - k) * math.log1p(-p))


def second(n, p, k):
    chances = np.ones(1)
    for _ in range(n):
        chances = np.convolve(chances, [1 - p, p])
    return chances[k]
