"""The KL divergence, in nats."""

import numpy as np

from probtui.math.information.entropy import kl_divergence
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep, arrays


def kl(p: Array, q: Array) -> float:
    return kl_divergence(p, q)


def reversed_roles(p: Array, q: Array) -> float:
    return (q * np.log(q / p)).sum()


def negated(p: Array, q: Array) -> float:
    return (p * np.log(q / p)).sum()


def bits(p: Array, q: Array) -> float:
    return (p * np.log2(p / q)).sum()


def zero_log_zero(p: Array, q: Array) -> float:
    return (p * np.log(p / q)).sum()


def skips_q(p: Array, q: Array) -> float:
    both = (p > 0) & (q > 0)
    return (p[both] * np.log(p[both] / q[both])).sum()


LAB = Lab(
    "kl",
    kl,
    {
        "plain": [arrays([0.5, 0.5], [0.9, 0.1]), tuple(generator(0).dirichlet(np.ones(5), 2))],
        "same": [arrays([0.2, 0.8], [0.2, 0.8])],
        "zero_in_p": [arrays([1, 0], [0.5, 0.5]), arrays([0.5, 0.5, 0], [0.25, 0.75, 0])],
        "zero_in_q": [arrays([0.5, 0.5], [1, 0])],
    },
    (reversed_roles, negated, bits, zero_log_zero, skips_q),
    source=(kl_divergence,),
    sweep=Sweep(np.linspace(0.05, 0.95, 19).tolist(), lambda x: arrays([0.3, 0.7], [x, 1 - x])),
)
