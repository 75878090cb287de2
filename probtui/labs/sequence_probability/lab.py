"""The log probability of a sequence under a bigram model."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables.sequences import sequence_log_probability
from probtui.model.lab import Lab, Sweep, arrays

SMALL = arrays([0.6, 0.4], [[0.9, 0.1], [0.5, 0.5]])
WITH_ZEROS = arrays([1, 0], [[0.5, 0.5], [1, 0]])
MODEL = generator(0).dirichlet(np.full(4, 3)), generator(1).dirichlet(np.full(4, 3), 4)
TEXT = generator(2).integers(4, size=2000)


def log_probability(start: Array, table: Array, tokens: Array) -> float:
    return sequence_log_probability(start, table, tokens)


def no_log(start: Array, table: Array, tokens: Array) -> float:
    return start[tokens[0]] * table[tokens[:-1], tokens[1:]].prod()


def no_start(start: Array, table: Array, tokens: Array) -> float:
    return np.log(table[tokens[:-1], tokens[1:]]).sum()


def transposed(start: Array, table: Array, tokens: Array) -> float:
    return np.log(start[tokens[0]]) + np.log(table[tokens[1:], tokens[:-1]]).sum()


def negated(start: Array, table: Array, tokens: Array) -> float:
    return -np.log(start[tokens[0]]) - np.log(table[tokens[:-1], tokens[1:]]).sum()


def no_context(start: Array, table: Array, tokens: Array) -> float:
    return np.log(start[tokens]).sum()


def underflow(start: Array, table: Array, tokens: Array) -> float:
    return np.log(start[tokens[0]] * table[tokens[:-1], tokens[1:]].prod())


LAB = Lab(
    "sequence-probability",
    log_probability,
    {
        "plain": [(*SMALL, np.array([0, 1, 1])), (*MODEL, TEXT[:7])],
        "one_token": [(*SMALL, np.array([1]))],
        "zeros": [
            (*WITH_ZEROS, np.array([0, 1, 0])),
            (*WITH_ZEROS, np.array([0, 1, 1])),
            (*WITH_ZEROS, np.array([1, 0])),
        ],
        "long": [(*MODEL, TEXT)],
    },
    (no_log, no_start, transposed, negated, no_context, underflow),
    source=(sequence_log_probability,),
    sweep=Sweep(range(1, 9), lambda x: (*SMALL, np.array([0, 1, 1, 0, 0, 0, 1, 0][: int(x)]))),
)
