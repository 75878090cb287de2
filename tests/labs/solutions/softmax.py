import math

import numpy as np


def first(logits):
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def second(logits):
    if logits.ndim > 1:
        return [second(row) for row in logits]
    return [1 / sum(math.exp(min(other - one, 700)) for other in logits) for one in logits]
