"""A classifier's mean loss on a batch, from its logits."""

import numpy as np

from probtui.math.information.from_logits import mean_softmax_loss
from probtui.math.information.softmax import softmax_loss
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Call, Lab, Sweep


def cross_entropy(logits: Array, labels: Array) -> float:
    return mean_softmax_loss(logits, labels)


def total(logits: Array, labels: Array) -> float:
    log_p = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return -log_p[np.arange(len(labels)), labels].sum()


def no_minus(logits: Array, labels: Array) -> float:
    log_p = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return log_p[np.arange(len(labels)), labels].mean()


def first_axis(logits: Array, labels: Array) -> float:
    log_p = logits - np.logaddexp.reduce(logits, axis=0, keepdims=True)
    return -log_p[np.arange(len(labels)), labels].mean()


def whole_columns(logits: Array, labels: Array) -> float:
    log_p = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return -log_p[:, labels].mean()


def overflow(logits: Array, labels: Array) -> float:
    p = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    return -np.log(p[np.arange(len(labels)), labels]).mean()


def log_of_softmax(logits: Array, labels: Array) -> float:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    p = weights / weights.sum(axis=1, keepdims=True)
    return -np.log(p[np.arange(len(labels)), labels]).mean()


def small_number(logits: Array, labels: Array) -> float:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    p = weights / weights.sum(axis=1, keepdims=True)
    return -np.log(p[np.arange(len(labels)), labels] + 1e-12).mean()


def _batch(logits: list[list[float]], labels: list[int]) -> Call:
    return np.array(logits, float), np.array(labels)


LAB = Lab(
    "cross-entropy",
    cross_entropy,
    {
        "plain": [_batch([[0, 0], [2, 0]], [1, 0]), (generator(0).normal(0, 2, (5, 3)), np.array([2, 0, 1, 1, 2]))],
        "unused_class": [_batch([[1, 2, 3]], [0]), _batch([[1, 0, 2, 3], [0, 2, 1, 1]], [1, 1])],
        "large": [_batch([[1000, 999]], [0]), _batch([[1000, 999], [-1000, -1002]], [0, 1])],
        "sure_and_wrong": [_batch([[1000, 0]], [1])],
    },
    (total, no_minus, first_axis, whole_columns, overflow, log_of_softmax, small_number),
    source=(mean_softmax_loss, softmax_loss),
    sweep=Sweep(np.linspace(-4, 4, 17).tolist(), lambda x: _batch([[x, 0], [0, 1]], [0, 1])),
)
