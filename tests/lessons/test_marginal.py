import pytest

from tests.support.learner import Learner
from tests.support.lessons import check_answers, values
from tests.support.tables import TABLES, assert_close, assert_names_show, exact


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("table", TABLES)
def test_values_agree_with_fractions(table, axis):
    shown, joint = values("marginal", table=table, axis=axis), exact(table)
    assert_close(shown["p_x"], [sum(column) for column in zip(*joint, strict=True)])
    assert_close(shown["p_y"], [sum(row) for row in joint])


@pytest.mark.parametrize(("axis", "working"), [("y", "P(X=3) = 0.6"), ("x", "P(Y=2) = 0.7")])
def test_the_axis_is_the_variable_that_disappears(axis, working):
    assert working in Learner().open("marginal", table="1,0,2;1,2,4", axis=axis).text


def test_the_hint_for_a_twin_table_works():
    learner = Learner().open("marginal").press("c tab + right - down + left")
    assert ("marginal", "twin") not in learner.session.progress.solved
    assert ("marginal", "twin") in learner.press("-").session.progress.solved


def test_names_show():
    assert_names_show("marginal")


def test_answers():
    check_answers(
        "marginal",
        add_up=lambda cells, variable, at, **_: sum(cells[at - 1] if variable == "Y" else (r[at - 1] for r in cells)),
        fourth_cell=lambda rain, late, both, **_: 1 - (rain + late - both),
    )
