"""Variational inference for one latent z, read as x ~ N(z, 1), with a Gaussian q in place of the posterior."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Normal
from probtui.math.information.softmax import softmax
from probtui.math.numerics.arrays import Array, floats


@dataclass(frozen=True)
class Humps:
    """A mixture of equally wide Gaussians. Its weights are kept as logs, since a reading can make one minute."""

    means: tuple[float, ...]
    sigma: float
    log_weights: tuple[float, ...]

    @property
    def weights(self) -> Array:
        return np.exp(self.log_weights)

    def log_terms(self, z: ArrayLike) -> Array:
        """log(weight × density), with a row for each hump."""
        pairs = zip(self.log_weights, self.means, strict=True)
        return np.array([log_weight + Normal(mean, self.sigma).log_density(z) for log_weight, mean in pairs])

    def log_density(self, z: ArrayLike) -> Array:
        return np.logaddexp.reduce(self.log_terms(z))

    def log_slope(self, z: Array) -> Array:
        return (softmax(self.log_terms(z).T) @ floats(self.means) - z) / self.sigma**2


def _readings(prior: Humps) -> Humps:
    """The distribution of x: the reading's noise adds 1 to each hump's variance."""
    return Humps(prior.means, math.hypot(prior.sigma, 1), prior.log_weights)


def log_evidence(prior: Humps, x: float) -> float:
    """log p(x). This model is simple enough to have it exactly."""
    return float(_readings(prior).log_density(x))


def posterior(prior: Humps, x: float) -> Humps:
    """Each hump moves towards x, narrows, and is weighted by how well it explains x."""
    trust = prior.sigma**2 / (prior.sigma**2 + 1)
    log_weights = _readings(prior).log_terms(x) - log_evidence(prior, x)
    return Humps(tuple(m + trust * (x - m) for m in prior.means), trust**0.5, tuple(log_weights.tolist()))


def _nodes(q: Normal) -> tuple[Array, Array]:
    """Places and weights for a mean under q, close enough together to follow the valley between two humps."""
    z = q.mu + q.sigma * np.linspace(-9, 9, 73 + int(450 * q.sigma))
    return z, softmax(q.log_density(z))


def gaussian_kl(q: Normal, p: Normal) -> float:
    """KL(q‖p). For p = N(0, 1) it is ½(μ² + σ² − 1 − log σ²)."""
    ratio = (q.sigma / p.sigma) ** 2
    return (((q.mu - p.mu) / p.sigma) ** 2 + max(ratio - 1 - math.log(ratio), 0)) / 2


def reverse_kl(q: Normal, p: Humps) -> float:
    """KL(q‖p): the mean of log q − log p where q goes."""
    if len(p.means) == 1:
        return gaussian_kl(q, Normal(p.means[0], p.sigma))
    z, weights = _nodes(q)
    return max(-q.entropy - float(weights @ p.log_density(z)), 0.0)


def forward_kl(p: Humps, q: Normal) -> float:
    """KL(p‖q): the mean of log p − log q where p goes, a hump at a time."""
    humps = [Normal(mean, p.sigma) for mean in p.means]
    return max(float(p.weights @ [gaussian_kl(hump, q) - reverse_kl(hump, p) for hump in humps]), 0.0)


def reconstruction(q: Normal, x: float) -> float:
    """The mean of log p(x|z) under q."""
    return -(math.log(2 * math.pi) + (x - q.mu) ** 2 + q.sigma**2) / 2


def elbo(q: Normal, prior: Humps, x: float) -> float:
    """It needs neither the posterior nor p(x)."""
    return reconstruction(q, x) - reverse_kl(q, prior)


def uphill(q: Normal, p: Humps) -> Normal:
    """A short step up the ELBO. The slope of log p(z|x) in z is that of log p(x, z), so p(x) plays no part."""
    z, weights = _nodes(q)
    slopes = weights * p.log_slope(z)
    shift = np.clip(0.15 * q.sigma * slopes.sum(), -0.2, 0.2)
    growth = np.clip(0.1 * (1 + slopes @ (z - q.mu)), -0.1, 0.1)
    return Normal(q.mu + q.sigma * float(shift), q.sigma * math.exp(growth))


def climb(q: Normal, p: Humps, settled: float = 1e-5) -> Iterator[Normal]:
    """From q to the nearest summit of the ELBO."""
    for _ in range(500):
        yield q
        last, q = q, uphill(q, p)
        if math.hypot(q.mu - last.mu, q.sigma - last.sigma) < settled:
            return


def best_reverse(p: Humps) -> Normal:
    """The summit by the heaviest hump, which is the highest when the humps are far apart."""
    *_, best = climb(Normal(max(zip(p.log_weights, p.means, strict=True))[1], p.sigma), p)
    return best


def best_forward(p: Humps) -> Normal:
    """KL(p‖q) is least when q has the mean and variance of p."""
    mean = float(p.weights @ p.means)
    return Normal(mean, math.sqrt(p.sigma**2 + p.weights @ (floats(p.means) - mean) ** 2))


def jensen_sides(w: ArrayLike) -> tuple[float, float]:
    """E[log w] and log E[w], for equally likely values."""
    return float(np.log(w).mean()), math.log(floats(w).mean())
