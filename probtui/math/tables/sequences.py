"""Sequences of numbered tokens: `table[i, j]` is the probability that token j follows token i."""

import numpy as np

from probtui.math.distributions.base import quietly
from probtui.math.numerics.arrays import Array


@quietly
def sequence_log_probability(start: Array, table: Array, tokens: Array) -> float:
    """The chain rule, with one factor for each token. Their logs are added, since their product would underflow."""
    factors = np.append(start[tokens[0]], table[tokens[:-1], tokens[1:]])
    return float(np.log(factors).sum())
