"""A known distribution of labelled points, and what a grid of counts learns about it.

In every table, row 0 is label 1, row 1 is label 2, and the columns are ranges of x.
"""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.tables.joint import marginal_x

WIDTH = 10  # x runs from 0 to this
SHARES = np.array([0.6, 0.4])
# Given its label, x / WIDTH is Kumaraswamy(a, b): a hump whose CDF and inverse have closed forms.
A, B = np.array([2.5, 5.0]), np.array([8.0, 3.5])


def draw_points(n: int, seed: int) -> tuple[Array, Array]:
    """Each point's x and label."""
    for_label, for_x = generator(seed).random((n, 2)).T
    row = (for_label >= SHARES[0]).astype(np.intp)
    return WIDTH * (1 - (1 - for_x) ** (1 / B[row])) ** (1 / A[row]), row + 1


def joint_density(x: Array) -> Array:
    u = x[:, None] / WIDTH
    return (SHARES * A * B * u ** (A - 1) * (1 - u**A) ** (B - 1) / WIDTH).T


def true_joint(edges: Array) -> Array:
    """The probability of each cell."""
    beyond = SHARES * (1 - (edges[:, None] / WIDTH) ** A) ** B
    return (beyond[:-1] - beyond[1:]).T


def count_cells(x: Array, y: Array, edges: Array) -> Array:
    """How many points of each label fall between each pair of edges."""
    return np.array([np.histogram(x[y == label], edges)[0] for label in (1, 2)])


def commonest_label(counts: Array) -> Array:
    """A classifier: the fuller row of each column, or the first if they tie."""
    return counts.argmax(axis=0)


def error_rate(joint: Array, guesses: Array) -> float:
    """The probability in the cells that are not guessed.

    On the counted joint this is the training error. On the true joint it is the risk.
    """
    columns = np.arange(len(guesses))
    return float(joint[1 - guesses, columns].sum())


def of_label(true_table: Array, label: str) -> Array:
    """The true marginal of x, or its true conditional given one label."""
    return marginal_x(true_table) if label == "all" else true_table[int(label) - 1] / SHARES[int(label) - 1]
