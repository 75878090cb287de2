"""Bayes' rule over a list of hypotheses."""

import numpy as np

from probtui.math.estimation.bayes import bayes_rule
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def posterior(prior: Array, likelihood: Array) -> Array:
    return bayes_rule(prior, likelihood)


def unnormalised(prior: Array, likelihood: Array) -> Array:
    return prior * likelihood


def no_prior(prior: Array, likelihood: Array) -> Array:
    return likelihood / likelihood.sum()


def unweighted_evidence(prior: Array, likelihood: Array) -> Array:
    return prior * likelihood / likelihood.sum()


def added(prior: Array, likelihood: Array) -> Array:
    return (prior + likelihood) / (prior + likelihood).sum()


def padded(prior: Array, likelihood: Array) -> Array:
    return prior * likelihood / ((prior * likelihood).sum() + 1e-12)


LAB = Lab(
    "bayes-rule",
    posterior,
    {
        "plain": [arrays([0.2, 0.8], [0.9, 0.15]), (generator(0).dirichlet(np.ones(5)), generator(1).random(5))],
        "rare": [arrays([0.001, 0.999], [0.99, 0.05])],
        "ruled_out": [arrays([0, 0.4, 0.6], [1, 0.5, 0.25]), arrays([0.5, 0.3, 0.2], [0, 0.2, 0.7])],
        "tiny": [arrays([0.5, 0.5], [3e-200, 1e-200])],
    },
    (unnormalised, no_prior, unweighted_evidence, added, padded),
    source=(bayes_rule,),
)
