"""Lopsided joint tables, and exact fractions to check the lessons on two variables against."""

import re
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


def assert_digits_apart(lesson_id, **settings):
    """Two blanks between neighbouring cells. A margin's number may be closer, as it is off the shading."""
    for size in ((80, 24), (120, 40)):
        text = Learner(size=size).open(lesson_id, **settings).text
        assert not re.search(r"(\.\d+ −?0?){2}\.\d", text), text


def at_step(lesson_id, step_id):
    learner = Learner().learn(lesson_id)
    while learner.screen.guide.step.id != step_id:
        learner.press("pagedown")
    return learner


def reached_by_keys(lesson_id, step_id, keys):
    return not at_step(lesson_id, step_id).press("0").press(keys).screen.guide.is_asking
