"""Bayesian networks of yes-or-no variables. A joint has an axis for each variable: index 0 is no, and 1 is yes.

Given fractions, all of this is exact, so independence needs no tolerance.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from probtui.math.numerics.arrays import Array

Parents = Sequence[tuple[int, ...]]  # For each variable, those with an arrow into it
Tables = Sequence[Array]  # For each variable, P(yes) with an axis for each of its parents


def joint_of(parents: Parents, tables: Tables) -> Array:
    """One factor for each variable: the probability of its value, given those of its parents."""
    joint = np.empty((2,) * len(parents), dtype=object)
    for values in np.ndindex(joint.shape):
        yes = [table[tuple(values[one] for one in own)] for own, table in zip(parents, tables, strict=True)]
        joint[values] = math.prod(p if value else 1 - p for p, value in zip(yes, values, strict=True))
    return joint


def any_cause(causes: int, on: Fraction, off: Fraction) -> Array:
    """A table in which yes has probability `on` if any parent is yes, and `off` if none is."""
    table = np.full((2,) * causes, on)
    table[(0,) * causes] = off
    return table


def belief(joint: Array, variable: int, known: Mapping[int, int]) -> float | None:
    """P(yes | known): keep the cells that agree with what is known, and take the share that say yes."""
    cells = [values for values in np.ndindex(joint.shape) if all(values[one] == known[one] for one in known)]
    evidence = sum(joint[values] for values in cells)
    if evidence == 0:
        return None  # Conditioning on something that never happens is undefined.
    return float(sum(joint[values] for values in cells if values[variable]) / evidence)


def ends_are_independent(joint: Array, given_middle: bool) -> bool:
    """Of three variables. A 2×2 table is independent when its diagonals have equal products."""
    tables = [joint[:, 0], joint[:, 1]] if given_middle else [joint.sum(axis=1)]
    return all(table[0, 0] * table[1, 1] == table[0, 1] * table[1, 0] for table in tables)


def intervened(parents: Parents, tables: Tables, variable: int, value: int) -> Array:
    """The joint after do(variable = value): the arrows into it are cut, and every other table stays."""
    parents, tables = list(parents), list(tables)
    parents[variable], tables[variable] = (), np.array(Fraction(value))
    return joint_of(parents, tables)


def parameter_count(parents: Parents, values: int = 2) -> int:
    """Each variable has a distribution for each setting of its parents, and each sum to 1 saves a number."""
    return sum((values - 1) * values ** len(own) for own in parents)
