"""One forward step of a diffusion."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.diffusion import forward_step
from probtui.math.sampling.single_steps import noising_step_cdf
from probtui.model.lab import RNG, Lab

DRAWS = 2000
FIVES = np.full(DRAWS, 5.0)


def diffusion_step(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return forward_step(x, beta, rng)


def no_roots(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return (1 - beta) * x + beta * rng.standard_normal(x.shape)


def beta_as_sd(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return np.sqrt(1 - beta) * x + beta * rng.standard_normal(x.shape)


def no_shrinking(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return x + np.sqrt(beta) * rng.standard_normal(x.shape)


def swapped(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return np.sqrt(beta) * x + np.sqrt(1 - beta) * rng.standard_normal(x.shape)


def one_noise(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return np.sqrt(1 - beta) * x + np.sqrt(beta) * rng.standard_normal()


def uniform_noise(x: Array, beta: float, rng: np.random.Generator) -> Array:
    return np.sqrt(1 - beta) * x + np.sqrt(beta) * rng.random(x.shape)


# Entries that start apart are not identically distributed, which raises the chance of a false alarm by at most
# a factor of e (Bretagnolle's inequality). Four calls still stay far below one in a million.
LAB = Lab(
    "diffusion-step",
    diffusion_step,
    {
        "plain": [(FIVES, 0.36, RNG)],
        "two_heaps": [(np.resize([-2.0, 3.0, 3.0], DRAWS), 0.1, RNG)],
        "small_beta": [(np.full(4 * DRAWS, 5.0), 0.02, RNG)],  # Enough draws to tell the shape of the noise
        "batch": [(np.ones((DRAWS // 2, 2)), 0.75, RNG)],
    },
    (no_roots, beta_as_sd, no_shrinking, swapped, one_noise, uniform_noise),
    source=(forward_step,),
    cdf=lambda at, x, beta, _: noising_step_cdf(at, x, beta),
)
