"""One random step of a Metropolis walk or of a diffusion, and the distribution of where it lands."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array

LogDensity = Callable[[float], float]
JUMPS = np.linspace(-6, 6, 2401)  # In steps: the edges of strips that each hold at most 0.002 of the proposals


def metropolis_step(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    """The ratio of densities is a difference of logs, so neither can underflow."""
    proposal = x + step * rng.standard_normal()
    chance = math.exp(min(0, log_f(proposal) - log_f(x)))
    return proposal if rng.random() < chance else x


@lru_cache(maxsize=8)
def _accepted(x: float, log_f: LogDensity, step: float) -> tuple[Array, Array]:
    """The proposals that are accepted, added up strip by strip."""
    edges = x + step * JUMPS
    rises = np.array([log_f(middle) for middle in ((edges[1:] + edges[:-1]) / 2).tolist()]) - log_f(x)
    return edges, np.append(0, np.cumsum(np.diff(Normal().cdf(JUMPS)) * np.exp(np.minimum(rises, 0))))


def metropolis_step_cdf(at: Array, x: float, log_f: LogDensity, step: float) -> Array:
    """All the refused proposals make a jump at x."""
    edges, moved = _accepted(x, log_f, step)
    return np.interp(at, edges, moved) + (1 - moved[-1]) * (at >= x)


def noising_step_cdf(at: Array, x: Array, beta: float) -> Array:
    """Of an entry picked at random: a mixture, with a Gaussian for each value in x."""
    starts, counts = np.unique(x, return_counts=True)
    return counts / x.size @ [Normal(math.sqrt(1 - beta) * start, math.sqrt(beta)).cdf(at) for start in starts]
