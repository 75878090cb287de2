"""Two unbiased estimates of the gradient in μ of E[z²], for z ~ N(μ, σ²). Each takes draws ε of N(0, 1)."""

from collections.abc import Callable

import numpy as np

from probtui.math.numerics.arrays import Array

ASTRAY = 1e6  # A descent that gets this far has diverged


def expected_loss(mu: float | Array, sigma: float) -> float | Array:
    return mu**2 + sigma**2


def true_gradient(mu: float) -> float:
    return 2 * mu


def reparameterised(mu: float | Array, sigma: float, noise: Array) -> Array:
    """Hold the noise still: z moves with μ, so take the slope of the loss at z."""
    z = mu + sigma * noise
    return 2 * z


def score_function(mu: float | Array, sigma: float, noise: Array, baseline: float = 0) -> Array:
    """Hold z still: μ changes how likely it is, so weight its loss by the slope of log q(z)."""
    z = mu + sigma * noise
    score = noise / sigma  # This is (z − μ)/σ²
    return (z**2 - baseline) * score


def variance_reparameterised(sigma: float) -> float:
    return 4 * sigma**2


def best_baseline(mu: float, sigma: float) -> float:
    return mu**2 + 3 * sigma**2


def variance_score(mu: float, sigma: float, baseline: float = 0) -> float:
    """From E[ε²] = 1, E[ε⁴] = 3 and E[ε⁶] = 15. With no baseline it is μ⁴/σ² + 14μ² + 15σ²."""
    return ((baseline - best_baseline(mu, sigma)) / sigma) ** 2 + 8 * mu**2 + 6 * sigma**2


def descend(mu: float, estimate: Callable[[Array, Array], Array], noise: Array, rate: float) -> Array:
    """μ after each step, a row for each run; NaN once a run has diverged. `noise` is by draw, step and run."""
    path = [np.full(noise.shape[2], float(mu))]
    for draws in noise.swapaxes(0, 1):
        ahead = path[-1] - rate * estimate(path[-1], draws).mean(axis=0)
        path.append(np.where(np.abs(ahead) < ASTRAY, ahead, np.nan))
    return np.array(path).T
