"""The distribution that top-p sampling draws from."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.decoding import keep_first, nucleus_size, ranking
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def top_p(probs: Array, p: float) -> Array:
    order = ranking(probs)
    return keep_first(probs, order, nucleus_size(probs[order], p))


def unnormalised(probs: Array, p: float) -> Array:
    order, kept = np.argsort(-probs, kind="stable"), probs.copy()
    count = 1 + np.searchsorted(np.cumsum(probs[order]), p)
    kept[order[count:]] = 0
    return kept


def left_sorted(probs: Array, p: float) -> Array:
    order, kept = np.argsort(-probs, kind="stable"), probs.copy()
    count = 1 + np.searchsorted(np.cumsum(probs[order]), p)
    kept[order[count:]] = 0
    return kept[order] / kept.sum()


def stops_short(probs: Array, p: float) -> Array:
    order, kept = np.argsort(-probs, kind="stable"), probs.copy()
    count = np.sum(np.cumsum(probs[order]) <= p)
    kept[order[count:]] = 0
    return kept / kept.sum()


def goes_past(probs: Array, p: float) -> Array:
    order, kept = np.argsort(-probs, kind="stable"), probs.copy()
    count = 1 + np.sum(np.cumsum(probs[order]) <= p)
    kept[order[count:]] = 0
    return kept / kept.sum()


def later_tie(probs: Array, p: float) -> Array:
    order, kept = np.argsort(probs, kind="stable")[::-1], probs.copy()
    count = 1 + np.searchsorted(np.cumsum(probs[order]), p)
    kept[order[count:]] = 0
    return kept / kept.sum()


def never_reached(probs: Array, p: float) -> Array:
    order, kept = np.argsort(-probs, kind="stable"), probs.copy()
    count = 1 + np.argmax(np.cumsum(probs[order]) >= p)
    kept[order[count:]] = 0
    return kept / kept.sum()


LAB = Lab(
    "top-p",
    top_p,
    {
        "plain": [arrays([0.2, 0.05, 0.6, 0.15], 0.7), (generator(0).dirichlet(np.ones(8)), 0.85)],
        "one_token": [arrays([0.1, 0.9, 0], 0.5)],
        "exact": [arrays([0.1875, 0.5, 0.0625, 0.25], 0.75)],  # Binary fractions, so that no sum is rounded
        "tie": [arrays([0.2, 0.2, 0.4, 0.2], 0.5), arrays([0.25, 0.25, 0.25, 0.25], 0.6)],
        "everything": [arrays([0.2, 0.7, 0.1], 1.0)],  # In floats, 0.7 + 0.2 + 0.1 falls short of 1
    },
    (unnormalised, left_sorted, stops_short, goes_past, later_tie, never_reached),
    source=(ranking, nucleus_size, keep_first),
)
