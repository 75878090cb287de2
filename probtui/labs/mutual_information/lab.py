"""The mutual information of a joint table, in nats."""

import numpy as np

from probtui.math.information import mutual
from probtui.math.information.entropy import kl_divergence
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables.joint import outer_product
from probtui.model.lab import Lab, Sweep, arrays


def mutual_information(joint: Array) -> float:
    return mutual.mutual_information(joint)


def bits(joint: Array) -> float:
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return (joint * np.log2(joint / product)).sum()


def negated(joint: Array) -> float:
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return (joint * np.log(product / joint)).sum()


def unweighted(joint: Array) -> float:
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return np.log(joint / product).sum()


def no_outer(joint: Array) -> float:
    return (joint * np.log(joint / (joint.sum(axis=1) * joint.sum(axis=0)))).sum()


def transposed(joint: Array) -> float:
    return (joint * np.log(joint / np.outer(joint.sum(axis=0), joint.sum(axis=1)))).sum()


def zero_log_zero(joint: Array) -> float:
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return (joint * np.log(joint / product)).sum()


LAB = Lab(
    "mutual-information",
    mutual_information,
    {
        "plain": [arrays([[0.4, 0.1], [0.1, 0.4]]), (generator(0).dirichlet(np.ones(9)).reshape(3, 3),)],
        "independent": [arrays([[0.08, 0.12], [0.32, 0.48]])],
        "not_square": [arrays([[0.1, 0.2, 0.3], [0.25, 0.1, 0.05]])],
        "zeros": [arrays([[0.5, 0], [0, 0.5]]), arrays([[0.2, 0, 0.3], [0.4, 0, 0.1]])],
    },
    (bits, negated, unweighted, no_outer, transposed, zero_log_zero),
    source=(mutual.mutual_information, outer_product, kl_divergence),
    sweep=Sweep(np.linspace(0, 0.5, 21).tolist(), lambda x: arrays([[x, 0.5 - x], [0.5 - x, x]])),
)
