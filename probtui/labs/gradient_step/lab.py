"""One step of gradient descent for a logistic regression."""

import numpy as np

from probtui.math.estimation.logistic import descend, gradient, prediction_error, sigmoid
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def gradient_step(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    w, b = descend(x, y, w, b, rate, steps=1)[-1]
    return w, b


def uphill(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    errors = 1 / (1 + np.exp(-(w * x + b))) - y
    return w + rate * (errors * x).mean(), b + rate * errors.mean()


def total(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    errors = 1 / (1 + np.exp(-(w * x + b))) - y
    return w - rate * (errors * x).sum(), b - rate * errors.sum()


def no_sigmoid(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    errors = w * x + b - y
    return w - rate * (errors * x).mean(), b - rate * errors.mean()


def flipped_sigmoid(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    errors = 1 / (1 + np.exp(w * x + b)) - y
    return w - rate * (errors * x).mean(), b - rate * errors.mean()


def in_turn(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    w -= rate * ((1 / (1 + np.exp(-(w * x + b))) - y) * x).mean()
    b -= rate * (1 / (1 + np.exp(-(w * x + b))) - y).mean()
    return w, b


def overflow(x: Array, y: Array, w: float, b: float, rate: float) -> tuple[float, float]:
    odds = np.exp(w * x + b)
    errors = odds / (1 + odds) - y
    return w - rate * (errors * x).mean(), b - rate * errors.mean()


LAB = Lab(
    "gradient-step",
    gradient_step,
    {
        "plain": [
            arrays([1, 2, 3, 4], [0, 1, 1, 1], 0.0, 0.0, 0.4),
            (generator(0).normal(0, 2, 9), generator(1).integers(2, size=9).astype(float), 0.7, -0.4, 0.3),
        ],
        "one_label": [arrays([2], [1], -1.0, 0.5, 0.1), arrays([-1, 0, 3], [0, 0, 0], 0.5, 1.0, 1.0)],
        "large": [arrays([-10, 10, 10], [0, 0, 1], 100.0, 0.0, 0.3), arrays([-10, 5], [1, 1], 100.0, 0.0, 0.2)],
    },
    (uphill, total, no_sigmoid, flipped_sigmoid, in_turn, overflow),
    source=(descend, gradient, prediction_error, sigmoid),
    parts=("w", "b"),
)
