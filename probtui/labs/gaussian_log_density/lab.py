"""The log of the Gaussian density."""

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep, arrays


def log_density(x: Array, mu: float, sigma: float) -> Array:
    return Normal(mu, sigma).log_density(x)


def no_constant(x: Array, mu: float, sigma: float) -> Array:
    return -(((x - mu) / sigma) ** 2) / 2


def negated(x: Array, mu: float, sigma: float) -> Array:
    return ((x - mu) / sigma) ** 2 / 2 + np.log(sigma * np.sqrt(2 * np.pi))


def as_variance(x: Array, mu: float, sigma: float) -> Array:
    return -((x - mu) ** 2) / (2 * sigma) - np.log(2 * np.pi * sigma) / 2


def no_log_sigma(x: Array, mu: float, sigma: float) -> Array:
    return -(((x - mu) / sigma) ** 2) / 2 - np.log(2 * np.pi) / 2


def no_brackets(x: Array, mu: float, sigma: float) -> Array:
    return -((x - mu) ** 2) / 2 * sigma**2 - np.log(sigma * np.sqrt(2 * np.pi))


def underflow(x: Array, mu: float, sigma: float) -> Array:
    return np.log(np.exp(-(((x - mu) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi)))


LAB = Lab(
    "gaussian-log-density",
    log_density,
    {
        "plain": [arrays([0, 2], 0.0, 1.0), (generator(0).normal(size=5), 0.5, 1.0)],
        "other_sigmas": [arrays([1, 5], 1.0, 2.0), arrays([-3, -2.98], -3.0, 0.01)],
        "far_tail": [arrays([50, -1000], 0.0, 1.0)],
        "far_from_zero": [arrays([1e9 + 1, 1e9 - 6], 1e9, 2.0)],
    },
    (no_constant, negated, as_variance, no_log_sigma, no_brackets, underflow),
    source=(Normal.log_density, Normal.z_score),
    sweep=Sweep(np.linspace(-5, 7, 25).tolist(), lambda x: arrays([x], 1.0, 2.0)),
)
