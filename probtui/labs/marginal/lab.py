"""Both marginals of a joint table."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.lab import Lab, arrays


def marginals(joint: Array) -> tuple[Array, Array]:
    return marginal_x(joint), marginal_y(joint)


def swapped(joint: Array) -> tuple[Array, Array]:
    return joint.sum(axis=1), joint.sum(axis=0)


def averaged(joint: Array) -> tuple[Array, Array]:
    return joint.mean(axis=0), joint.mean(axis=1)


def one_slice(joint: Array) -> tuple[Array, Array]:
    return joint[0], joint[:, 0]


def kept_axes(joint: Array) -> tuple[Array, Array]:
    return joint.sum(axis=0, keepdims=True), joint.sum(axis=1, keepdims=True)


def square_only(joint: Array) -> tuple[Array, Array]:
    places = range(len(joint))
    p_x = [sum(joint[y, x] for y in places) for x in places]
    p_y = [sum(joint[y, x] for x in places) for y in places]
    return np.array(p_x), np.array(p_y)


LAB = Lab(
    "marginal",
    marginals,
    {
        "plain": [arrays([[0.1, 0.2], [0.3, 0.4]]), (generator(0).dirichlet(np.ones(16)).reshape(4, 4),)],
        "not_square": [
            arrays([[0.1, 0.2, 0.3], [0.2, 0.1, 0.1]]),
            (generator(1).dirichlet(np.ones(15)).reshape(5, 3),),
        ],
        "zeros": [arrays([[0.3, 0, 0.7], [0, 0, 0]])],
        "one_row": [arrays([[0.2, 0.3, 0.5]])],
    },
    (swapped, averaged, one_slice, kept_axes, square_only),
    source=(marginal_x, marginal_y),
    parts=("p_x", "p_y"),
)
