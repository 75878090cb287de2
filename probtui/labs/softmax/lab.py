"""Softmax over the last axis."""

import numpy as np

from probtui.math.information import softmax as ours
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def softmax(logits: Array) -> Array:
    return ours.softmax(logits)


def no_exp(logits: Array) -> Array:
    return logits / logits.sum(axis=-1, keepdims=True)


def overflow(logits: Array) -> Array:
    return np.exp(logits) / np.exp(logits).sum(axis=-1, keepdims=True)


def whole_batch(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


def first_axis(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=0))
    return weights / weights.sum(axis=0)


def lost_axis(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1))
    return weights / weights.sum(axis=-1)


def one_maximum(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum(axis=-1, keepdims=True)


LAB = Lab(
    "softmax",
    softmax,
    {
        "plain": [arrays([1, 2, 3]), arrays([2, 1, 0.5, -1, 0, 1.5])],
        "large": [arrays([1000, 999]), arrays([-1000, -1001, -1002])],
        "batch": [arrays([[1, 2, 3], [1, 1, 1]]), arrays([[0, 1], [3, 1]]), (generator(0).normal(size=(2, 3, 4)),)],
        "uneven_rows": [arrays([[1000, 999], [0, 1]])],
    },
    (no_exp, overflow, whole_batch, first_axis, lost_axis, one_maximum),
    source=(ours.softmax,),
)
