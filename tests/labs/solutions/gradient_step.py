import cmath

import numpy as np


def first(x, y, w, b, rate):
    errors = 1 / (1 + np.exp(-(w * x + b))) - y
    return w - rate * (errors * x).mean(), b - rate * errors.mean()


def second(x, y, w, b, rate):
    """Differentiates the loss itself, by a tiny imaginary step."""

    def loss(w, b):
        total = 0
        for point, label in zip(x.tolist(), y.tolist(), strict=True):
            z = w * point + b
            top = max(z.real, 0)
            total += top + cmath.log(cmath.exp(-top) + cmath.exp(z - top)) - label * z
        return total / len(x)

    return [w - rate * loss(w + 1e-20j, b).imag / 1e-20, b - rate * loss(w, b + 1e-20j).imag / 1e-20]
