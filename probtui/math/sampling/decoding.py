"""From a language model's logits to the distribution that its next token is drawn from."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.information.entropy import entropy
from probtui.math.information.softmax import softmax
from probtui.math.numerics.arrays import Array, floats, normalised
from probtui.math.sampling.methods import pick
from probtui.math.tables.bigrams import Counts

DUST = 1e-12  # A running total this close to p has reached it: in floats, 0.7 + 0.1 falls short of 0.8


def ranking(logits: ArrayLike) -> Array:
    """Positions, likeliest first. Of tokens that tie, the earlier comes first."""
    return np.argsort(-floats(logits), kind="stable")


def keep_first(p: Array, order: Array, count: int) -> Array:
    """Give the rest probability 0, and renormalise."""
    kept = p.copy()
    kept[order[count:]] = 0
    return normalised(kept)


def nucleus_size(ranked: Array, top_p: float) -> int:
    """How many of the likeliest tokens it takes for their total to reach top_p. At least one stays."""
    if top_p == 1:  # Even those too small to change a sum
        return ranked.size
    return 1 + int(np.sum(np.cumsum(ranked)[:-1] < top_p * (1 - DUST)))


def decoding_stages(logits: ArrayLike, temperature: float, top_k: int, top_p: float) -> tuple[Array, Array, Array]:
    """The probabilities after temperature, then top-k, then top-p. T = 0 is greedy, and k = 0 keeps all."""
    order = ranking(logits)
    tempered = softmax(logits, temperature) if temperature else keep_first(softmax(logits), order, 1)
    after_k = keep_first(tempered, order, top_k or order.size)
    after_p = keep_first(after_k, order, nucleus_size(after_k[order], top_p))
    return tempered, after_k, after_p


def perplexity(p: Array) -> float:
    """How many equally likely tokens would have the same entropy."""
    return math.exp(entropy(p))


def draw_token(p: Array, u: float) -> int:
    """For u from 0 to 1. Rounding can never land it on a token that was cut."""
    possible = np.flatnonzero(p)
    return int(possible[min(pick(p[possible], u), possible.size - 1)])


def bigram_logits(counts: Counts, previous: str, vocabulary: Sequence[str], stray: float) -> Array:
    """A share `stray` is spread over the whole vocabulary, since a real model's softmax rules nothing out."""
    seen = normalised([counts[previous][token] for token in vocabulary])
    return np.log((1 - stray) * seen + stray / len(vocabulary))
