"""The loss of each example under a model of its noise, and two ways to lower their sum."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import exact_mean

Noise = Normal | Laplace


def example_losses(points: ArrayLike, prediction: ArrayLike, noise: Noise) -> Array:
    """−log p(y | ŷ): a row for each point y, with an entry for each prediction ŷ."""
    errors = np.subtract.outer(floats(points), prediction)
    return -noise.log_density(errors)


def best_prediction(points: tuple[float, ...], noise: Noise) -> float:
    """Where the sum of the losses is least. Under Laplace noise, all between the middle two points tie with it."""
    return exact_mean(points) if isinstance(noise, Normal) else float(np.median(points))


def descent(picked: ArrayLike, start: float, rate: float) -> list[float]:
    """Stochastic gradient descent on the squared error: each picked example pulls by a share of its error."""
    path = [start]
    for y in floats(picked).tolist():
        path.append(path[-1] + rate * (y - path[-1]))
    return path
