from decimal import Decimal

import numpy as np


def first(logits):
    return np.logaddexp.reduce(logits, axis=-1)


def second(logits):
    if logits.ndim > 1:
        return [second(row) for row in logits]
    return float(sum(Decimal(z).exp() for z in logits).ln())
