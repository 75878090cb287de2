"""The table of P(y|x), from a joint table."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables.joint import factorise, marginal_x
from probtui.model.lab import Lab, arrays


def y_given_x(joint: Array) -> Array:
    return factorise(joint)[1]


def other_way(joint: Array) -> Array:
    return joint / joint.sum(axis=1, keepdims=True)


def row_totals(joint: Array) -> Array:
    return joint / joint.sum(axis=1)


def whole_table(joint: Array) -> Array:
    return joint / joint.sum()


def transposed(joint: Array) -> Array:
    return (joint / joint.sum(axis=0)).T


def zeros_for_undefined(joint: Array) -> Array:
    return np.nan_to_num(joint / joint.sum(axis=0))


LAB = Lab(
    "conditional",
    y_given_x,
    {
        "plain": [arrays([[0.1, 0.3], [0.4, 0.2]]), (generator(0).dirichlet(np.ones(9)).reshape(3, 3),)],
        "not_square": [arrays([[0.1, 0.2, 0.3], [0.1, 0.2, 0.1]]), (generator(1).dirichlet(np.ones(8)).reshape(4, 2),)],
        "zero_cell": [arrays([[0.5, 0.1], [0, 0.4]])],
        "impossible_x": [arrays([[0.25, 0], [0.75, 0]])],
    },
    (other_way, row_totals, whole_table, transposed, zeros_for_undefined),
    source=(factorise, marginal_x),
    axes=("y", "x"),
)
