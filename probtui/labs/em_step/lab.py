"""One iteration of EM for a mixture of Gaussians on a line."""

import numpy as np

from probtui.math.estimation.mixture_fit import Mixture, e_step, log_heights, m_step
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays

Parameters = tuple[Array, Array, Array]


def em_step(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    fitted = m_step(e_step(Mixture(np.log(weights), means, sds), x), x)
    return fitted.weights, fitted.means, fitted.sds


def no_weights(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = np.exp(-(((x[:, None] - means) / sds) ** 2) / 2) / sds
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - new_means) ** 2).sum(axis=0) / counts
    return counts / len(x), new_means, np.sqrt(spreads)


def no_scale(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = weights * np.exp(-(((x[:, None] - means) / sds) ** 2) / 2)
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - new_means) ** 2).sum(axis=0) / counts
    return counts / len(x), new_means, np.sqrt(spreads)


def old_means(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = weights * np.exp(-(((x[:, None] - means) / sds) ** 2) / 2) / sds
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - means) ** 2).sum(axis=0) / counts
    return counts / len(x), new_means, np.sqrt(spreads)


def all_points(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = weights * np.exp(-(((x[:, None] - means) / sds) ** 2) / 2) / sds
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - new_means) ** 2).sum(axis=0) / len(x)
    return counts / len(x), new_means, np.sqrt(spreads)


def variances(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = weights * np.exp(-(((x[:, None] - means) / sds) ** 2) / 2) / sds
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - new_means) ** 2).sum(axis=0) / counts
    return counts / len(x), new_means, spreads


def underflow(x: Array, weights: Array, means: Array, sds: Array) -> Parameters:
    heights = weights * np.exp(-(((x[:, None] - means) / sds) ** 2) / 2) / sds
    r = heights / heights.sum(axis=1, keepdims=True)
    counts = r.sum(axis=0)
    new_means = x @ r / counts
    spreads = (r * (x[:, None] - new_means) ** 2).sum(axis=0) / counts
    return counts / len(x), new_means, np.sqrt(spreads)


LAB = Lab(
    "em-step",
    em_step,
    {
        "plain": [
            arrays([0, 2, 8, 12], [0.5, 0.5], [0, 10], [1, 1]),
            arrays(generator(0).normal(1, 2, 9), [0.3, 0.7], [-1, 2], [0.8, 1.5]),
        ],
        "one_component": [arrays([1, 2, 6], [1], [0], [2])],
        "three_components": [arrays(generator(1).normal(0, 3, 8), [0.2, 0.5, 0.3], [-3, 0, 2], [2, 1, 1.5])],
        "far_point": [arrays([0, 1, 4, 5, 100], [0.5, 0.5], [0, 4], [1, 2])],
    },
    (no_weights, no_scale, old_means, all_points, variances, underflow),
    source=(log_heights, e_step, m_step),
    parts=("weights", "means", "sds"),
)
