"""The log of a sum of exponentials, over the last axis."""

import numpy as np

from probtui.math.information import from_logits
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep, arrays


def log_sum_exp(logits: Array) -> Array:
    return from_logits.log_normaliser(logits)


def overflow(logits: Array) -> Array:
    return np.log(np.exp(logits).sum(axis=-1))


def not_restored(logits: Array) -> Array:
    top = logits.max(axis=-1, keepdims=True)
    return np.log(np.exp(logits - top).sum(axis=-1))


def whole_batch(logits: Array) -> Array:
    return logits.max() + np.log(np.exp(logits - logits.max()).sum())


def kept_axis(logits: Array) -> Array:
    top = logits.max(axis=-1, keepdims=True)
    return top + np.log(np.exp(logits - top).sum(axis=-1))


def one_maximum(logits: Array) -> Array:
    return logits.max() + np.log(np.exp(logits - logits.max()).sum(axis=-1))


def infinite_shift(logits: Array) -> Array:
    top = logits.max(axis=-1, keepdims=True)
    return top[..., 0] + np.log(np.exp(logits - top).sum(axis=-1))


LAB = Lab(
    "log-sum-exp",
    log_sum_exp,
    {
        "plain": [arrays([1, 1]), (generator(0).normal(0, 2, 6),)],
        "large": [arrays([1000, 999]), arrays([-1000, -1001, -1002])],
        "batch": [arrays([[1, 2, 3], [0, 0, 0]]), arrays([[1000, 999], [0, 1]])],
        "masked": [arrays([2, -np.inf]), arrays([-np.inf, -np.inf]), arrays([[0, 0], [-np.inf, -np.inf]])],
    },
    (overflow, not_restored, whole_batch, kept_axis, one_maximum, infinite_shift),
    source=(from_logits.log_normaliser,),
    sweep=Sweep(np.linspace(-4, 4, 17).tolist(), lambda x: arrays([0, x])),
)
