"""Joint tables: rows are values of Y and columns are values of X."""

import math

import numpy as np

from probtui.math.numerics.arrays import Array

ROUNDING = 1e-12  # Probabilities that differ by less than this share of themselves count as equal


def cell_count(values: int, variables: int) -> int:
    """Each further variable multiplies the size of the table by its number of values."""
    return int(values**variables)


def probability_equal(joint: Array) -> float:
    """P(X = Y). Like any event, it is the sum of the cells in which it happens."""
    y, x = np.indices(joint.shape)
    return float(joint[x == y].sum())


def largest_cell(cells: Array) -> tuple[int, int]:
    """Its row and column; the first, if several tie."""
    row, column = np.argwhere(agree(cells, cells.max()))[0]
    return int(row), int(column)


def agree(one: Array | float, other: Array | float) -> Array:
    """Where two sets of probabilities are equal but for rounding, however small they are."""
    return np.asarray(np.isclose(one, other, rtol=ROUNDING, atol=0))


def marginal_x(joint: Array) -> Array:
    """P(x): add up each column, so that Y is summed out."""
    return joint.sum(axis=0)


def marginal_y(joint: Array) -> Array:
    """P(y): add up each row, so that X is summed out."""
    return joint.sum(axis=1)


def condition(joint_slice: Array) -> Array | None:
    """One row or column of a joint table, divided by its own total."""
    evidence = joint_slice.sum()
    if evidence == 0:
        return None  # Conditioning on something that never happens is undefined.
    return joint_slice / evidence


def factorise(joint: Array) -> tuple[Array, Array]:
    """P(x) and the table of P(y|x). Transpose the joint for the other order."""
    p_x = marginal_x(joint)
    undefined = np.full(joint.shape, np.nan)
    return p_x, np.divide(joint, p_x, out=undefined, where=p_x > 0)


def multiply_back(p_x: Array, y_given_x: Array) -> Array:
    """P(x, y) = P(x) P(y|x). If x never happens, neither does any pair with it."""
    return np.where(p_x > 0, p_x * y_given_x, 0.0)


def outer_product(joint: Array) -> Array:
    """P(x) P(y): the one independent table with these marginals."""
    return np.outer(marginal_y(joint), marginal_x(joint))


def blend(joint: Array, t: float) -> Array:
    """The joint itself at t = 0, and its outer product at t = 1."""
    return (1 - t) * joint + t * outer_product(joint)


def residuals(joint: Array) -> Array:
    """P(x, y) − P(x) P(y). X and Y are independent if every one is 0."""
    product = outer_product(joint)
    return np.where(agree(joint, product), 0.0, joint - product)


def free_parameters(sizes: tuple[int, ...]) -> tuple[int, int]:
    """The numbers needed for any joint table, and for an independent one. Each sum to 1 saves one."""
    return math.prod(sizes) - 1, sum(size - 1 for size in sizes)


def factors(joint: Array, first: str) -> tuple[Array, Array, Array]:
    """The first variable's marginal, the other's conditional table and their product, laid out like the joint."""
    if first == "y":
        marginal, conditional, product = factors(joint.T, "x")
        return marginal, conditional.T, product.T
    marginal, conditional = factorise(joint)
    return marginal, conditional, multiply_back(marginal, conditional)
