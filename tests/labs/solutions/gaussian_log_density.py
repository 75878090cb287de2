import math
from statistics import NormalDist

import numpy as np


def first(x, mu, sigma):
    return -0.5 * (np.log(2 * np.pi * sigma**2) + (x - mu) ** 2 / sigma**2)


def second(x, mu, sigma):
    bell = NormalDist(mu, sigma)
    return [math.log(bell.pdf(mu)) - bell.zscore(one) ** 2 / 2 for one in x]
