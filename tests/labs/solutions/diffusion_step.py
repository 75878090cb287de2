import math
import random

import numpy as np


def first(x, beta, rng):
    return rng.normal(np.sqrt(1 - beta) * x, np.sqrt(beta))


def second(x, beta, rng):
    source, angle = random.Random(rng.spawn(1)[0].random()), math.asin(math.sqrt(beta))
    turned = [value * math.cos(angle) + source.gauss(0, 1) * math.sin(angle) for value in x.flat]
    return np.reshape(turned, x.shape)
