"""The denominator of Bayes' theorem for a coin: the area under likelihood × prior."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.likelihood import bernoulli_log_likelihood
from probtui.math.numerics.arrays import Array, floats


def likelihood_times_prior(prior: Beta, heads: int, tails: int, theta: ArrayLike) -> Array:
    return floats(np.exp(bernoulli_log_likelihood(heads, tails, theta)) * prior.density(theta))


def beta_evidence(prior: Beta, heads: int, tails: int) -> float:
    """The probability of one particular sequence: each toss's probability given those before it, multiplied."""
    of_heads = (prior.a + seen for seen in range(heads))
    of_tails = (prior.b + seen for seen in range(tails))
    return math.prod(count / (prior.a + prior.b + seen) for seen, count in enumerate((*of_heads, *of_tails)))
