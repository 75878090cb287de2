import math

import numpy as np


def first(p):
    return -p[p > 0] @ np.log(p[p > 0])


def second(p):
    return -math.log(math.prod(chance**chance for chance in p.tolist()))
