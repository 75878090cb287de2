"""The entropy of a finite distribution, in nats."""

import numpy as np

from probtui.math.information import entropy as ours
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep, arrays


def entropy(p: Array) -> float:
    return ours.entropy(p)


def no_minus(p: Array) -> float:
    return (p * np.log(p)).sum()


def bits(p: Array) -> float:
    return -(p * np.log2(p)).sum()


def unweighted(p: Array) -> float:
    return -np.log(p).sum()


def plain_mean(p: Array) -> float:
    return -np.log(p).mean()


def averaged_twice(p: Array) -> float:
    return -(p * np.log(p)).mean()


def zero_log_zero(p: Array) -> float:
    return -(p * np.log(p)).sum()


LAB = Lab(
    "entropy",
    entropy,
    {
        "plain": [arrays([0.5, 0.25, 0.25]), (generator(0).dirichlet(np.ones(6)),)],
        "zero": [arrays([0.5, 0, 0.5])],
        "certain": [arrays([1]), arrays([0, 1, 0])],
    },
    (no_minus, bits, unweighted, plain_mean, averaged_twice, zero_log_zero),
    source=(ours.entropy, ours.cross_entropy, ours.surprise),
    sweep=Sweep(np.linspace(0, 1, 21).tolist(), lambda x: arrays([x, 1 - x])),
)
