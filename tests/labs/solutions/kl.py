import math

import numpy as np


def first(p, q):
    return (p[p > 0] * np.log(p[p > 0] / q[p > 0])).sum()


def second(p, q):
    return sum(a * (math.log(a) - math.log(b)) if b else math.inf for a, b in zip(p, q, strict=True) if a)
