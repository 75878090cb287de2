"""A bigram language model: the next token's distribution, counted from what followed the last one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from probtui.math.numerics.arrays import Array

START = "<s>"  # Stands before the first token of every sentence

Counts = dict[str, Counter[str]]


def count_pairs(sentences: Sequence[str]) -> Counts:
    """How often each token follows each other token."""
    counts: Counts = {}
    for sentence in sentences:
        for previous, token in pairwise([START, *sentence.split()]):
            counts.setdefault(previous, Counter())[token] += 1
    return counts


def next_token(counts: Counts, previous: str) -> dict[str, float]:
    """P(token | previous), likeliest first."""
    followers = counts[previous]
    return {token: count / followers.total() for token, count in followers.most_common()}


def token_log_probabilities(counts: Counts, tokens: Sequence[str]) -> Array:
    """One term of the chain rule for each token. Their sum is the log probability of the sentence."""
    pairs = pairwise([START, *tokens])
    return np.log([next_token(counts, previous)[token] for previous, token in pairs])
