"""Lopsided joint tables, and exact fractions to check the lessons on two variables against."""

from fractions import Fraction

import numpy as np

from tests.support.learner import Learner

TABLES = ["1,2,7;3,0,5", "4,1;0,9;2,2;6,3", "0,1,2;0,3,4", "1e-9,1;1,1;5,1e6"]
NAMED = r"species\island,Biscoe,Dream,Torgersen;Adelie,44,56,52;Gentoo,124,0,0"


def exact(table):
    """The joint as an array of fractions, indexed by y and then x."""
    weights = np.array([[Fraction(weight) for weight in row.split(",")] for row in table.split(";")])
    return weights / weights.sum()


def assert_close(shown, expected):
    np.testing.assert_allclose(shown, np.array(expected, dtype=float), rtol=1e-11, atol=0)
    assert np.shape(shown) == np.shape(expected)


def assert_names_show(lesson_id):
    text = Learner().open(lesson_id, table=NAMED).text
    assert all(name in text for name in ("island", "species", "Biscoe", "Dream", "Adelie", "Gentoo")), text
