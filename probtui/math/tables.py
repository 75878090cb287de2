"""Joint tables: rows are values of Y and columns are values of X."""

from probtui.math.arrays import Array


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
