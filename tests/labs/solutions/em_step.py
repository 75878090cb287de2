import math
from decimal import Decimal
from statistics import fmean

import numpy as np


def first(x, weights, means, sds):
    logs = np.log(weights / sds) - ((x[:, None] - means) / sds) ** 2 / 2
    r = np.exp(logs - logs.max(axis=1, keepdims=True))
    r /= r.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    means = x @ r / counts
    return counts / len(x), means, np.sqrt((r * (x[:, None] - means) ** 2).sum(axis=0) / counts)


def second(x, weights, means, sds):
    components, rows, fitted = list(zip(weights, means, sds, strict=True)), [], []
    for point in x:
        heights = [Decimal(w / sd) * Decimal(-(((point - mean) / sd) ** 2) / 2).exp() for w, mean, sd in components]
        rows.append([float(height / sum(heights)) for height in heights])
    for shares in zip(*rows, strict=True):
        mean = fmean(x, shares)
        fitted.append((fmean(shares), mean, math.sqrt(fmean(x**2, shares) - mean**2)))
    return list(zip(*fitted, strict=True))
