import math
from collections import Counter
from itertools import pairwise

import numpy as np


def first(start, table, tokens):
    return np.log(start[tokens[0]]) + np.log(table[tokens[:-1], tokens[1:]]).sum()


def second(start, table, tokens):
    powers = [(start[tokens[0]], 1)] + [(table[pair], count) for pair, count in Counter(pairwise(tokens)).items()]
    return sum(count * math.log(p) if p else -math.inf for p, count in powers)
