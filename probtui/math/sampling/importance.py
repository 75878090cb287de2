"""Importance sampling: draw from a proposal q, and weight each draw by p/q. The target p is N(0, 1)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Normal
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats

TARGET = Normal(0, 1)
LARGEST_LOG = 700  # Of a float


def log_weights(x: ArrayLike, proposal: Normal) -> Array:
    """log(p/q). Far out, both densities round to 0 while their ratio is still an ordinary number."""
    return TARGET.log_density(x) - proposal.log_density(x)


def weighted_terms(draws: Array, proposal: Normal, threshold: float) -> Array:
    """w·f for each draw, where f is 1 beyond the threshold and 0 elsewhere. Their mean estimates P(Z > threshold)."""
    return np.exp(log_weights(draws, proposal)) * (draws > threshold)


def effective_size(logs: Array) -> float | None:
    """(∑w)² / ∑w², from the logs of the weights: n if all are equal, and 1 if one outweighs the rest."""
    if not logs.size:
        return None
    weights = np.exp(logs - logs.max())  # A common factor cancels
    return float(weights.sum() ** 2 / np.sum(weights**2))


def self_normalised(logs: Array, values: ArrayLike) -> float:
    """∑wf / ∑w, which needs the weights only up to a common factor."""
    return float(np.average(floats(values), weights=np.exp(logs - logs.max())))


def log_mean_square(proposal: Normal, threshold: float = -math.inf) -> float:
    """log E[(w·f)²], the integral of p²/q beyond the threshold."""
    shift, width = proposal.mu, proposal.sigma
    room = 2 * width**2 - 1
    if room <= 0:  # p²/q grows without end
        return math.inf
    # Otherwise p²/q is a multiple of another Gaussian density.
    bell = Normal(-shift / room, width / math.sqrt(room))
    z = float(bell.z_score(threshold))
    if z <= 0:
        return math.log(width * bell.sigma * float(TARGET.survival(z))) + shift**2 / room
    # Far along that bell, a huge multiple meets a tiny tail. Height at the threshold × (tail / height) has neither.
    log_height = float(TARGET.log_density(threshold) + log_weights(threshold, proposal))
    return log_height + math.log(bell.sigma * math.sqrt(math.pi / 2) * special.erfcx(z / math.sqrt(2)))


def relative_variance(proposal: Normal, threshold: float = -math.inf) -> float | None:
    """Var(w·f) / E[w·f]², which with no threshold is Var(w). None if it is finite but too large for a float."""
    log_ratio = log_mean_square(proposal, threshold) - 2 * math.log(float(TARGET.survival(threshold)))
    return None if LARGEST_LOG < log_ratio < math.inf else max(math.expm1(log_ratio), 0.0)


def relative_error(proposal: Normal, threshold: float, n: int) -> float | None:
    """The exact standard error of an estimate from n draws, as a share of the true probability."""
    variance = relative_variance(proposal, threshold)
    return None if variance is None else math.sqrt(variance / n)
