"""The distribution of a Markov chain after n steps."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables import markov
from probtui.model.lab import Lab, arrays

TWO_STATES = [[0.9, 0.1], [0.5, 0.5]]


def after_steps(start: Array, matrix: Array, n: int) -> Array:
    return markov.after_steps(start, matrix, n)


def wrong_side(start: Array, matrix: Array, n: int) -> Array:
    return np.linalg.matrix_power(matrix, n) @ start


def entrywise_power(start: Array, matrix: Array, n: int) -> Array:
    return start @ matrix**n


def no_start(start: Array, matrix: Array, n: int) -> Array:
    return np.linalg.matrix_power(matrix, n)


def one_step(start: Array, matrix: Array, n: int) -> Array:
    return start @ matrix


def one_short(start: Array, matrix: Array, n: int) -> Array:
    return start @ np.linalg.matrix_power(matrix, max(n - 1, 0))


def one_extra(start: Array, matrix: Array, n: int) -> Array:
    return start @ np.linalg.matrix_power(matrix, n + 1)


LAB = Lab(
    "markov-steps",
    after_steps,
    {
        "plain": [
            arrays([1, 0], TWO_STATES, 2),
            (generator(0).dirichlet(np.ones(4)), generator(1).dirichlet(np.full(4, 0.5), 4), 3),
        ],
        "no_steps": [arrays([0.3, 0.7], TWO_STATES, 0)],
        "cycle": [arrays([0.8, 0.2, 0], [[0, 1, 0], [0, 0, 1], [1, 0, 0]], 100)],
        "slow": [arrays([1, 0], [[0.999, 0.001], [0, 1]], 1000)],
    },
    (wrong_side, entrywise_power, no_start, one_step, one_short, one_extra),
    source=(markov.after_steps,),
)
