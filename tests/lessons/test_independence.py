from fractions import Fraction

import numpy as np
import pytest

from probtui.lessons import load_lesson
from probtui.lessons.independence import steps
from probtui.lessons.shared_table import TABLE
from probtui.tutor.questions import make_question
from tests.support.lessons import SEEDS, values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers
from tests.support.tables import TABLES, assert_close, assert_digits_apart, assert_names_show, exact, reached_by_keys


@pytest.mark.parametrize("t", ["0", "0.35", "1"])
@pytest.mark.parametrize("table", TABLES)
def test_values_agree_with_fractions(table, t):
    shown, joint = values("independence", table=table, t=t), exact(table)
    p_x, p_y = sum(joint), sum(joint.T)
    gaps = (1 - Fraction(t)) * (joint - np.array([p_x * share for share in p_y]))
    assert_close(shown["p_x"], p_x)
    assert_close(shown["p_y"], p_y)
    np.testing.assert_allclose(shown["residuals"], gaps.astype(float), atol=1e-15)
    assert shown["max_residual"] == pytest.approx(float(abs(gaps).max()), abs=1e-15)
    assert shown["independent"] is (t == "1")


@pytest.mark.parametrize("settings", [{"preset": "independent"}, {"preset": "uniform"}, {"table": ".1,.2,0;.3,.6,0"}])
def test_rounding_does_not_hide_independence(settings):
    shown = values("independence", **settings)
    assert shown["independent"]
    assert shown["max_residual"] == 0


@pytest.mark.parametrize(
    "settings", [{"table": "1e15,1;1,0"}, {"table": "1000000,1000000;1000000,1000001"}, {"t": 0.9999}]
)
def test_slight_dependence_is_still_dependence(settings):
    assert not values("independence", **settings)["independent"]


@pytest.mark.parametrize(("settings", "counts"), [({}, (24, 8)), ({"table": "1,2,7;3,0,5"}, (5, 3))])
def test_parameter_counts_allow_for_the_sums_to_one(settings, counts):
    shown = values("independence", **settings)
    assert (shown["parameters_joint"], shown["parameters_independent"]) == counts


def test_digits_do_not_run_together():
    assert_digits_apart("independence", t=0.35)


def test_names_show():
    assert_names_show("independence")


def test_quoted_numbers():
    quoted = load_lesson("independence").quoted
    assert_close(quoted["lucky"], quoted["lucky_x"] * quoted["lucky_y"])
    assert (quoted["many_general"], quoted["many_separate"]) == (5**20 - 1, 80)


def test_only_one_offered_weight_makes_the_table_independent():
    for seed in SEEDS:
        a, b, c, d, shifted = map(
            make_question("independence", "complete_table", seed).problem.numbers.get, [*"abcd", "shifted"]
        )
        assert [a * weight == b * c for weight in (d, shifted, c)] == [True, False, False]


def test_the_right_weight_is_not_always_the_largest():
    drawn = [make_question("independence", "complete_table", seed).problem.numbers for seed in SEEDS]
    assert {numbers["d"] > numbers["shifted"] for numbers in drawn} == {True, False}


def test_answers():
    check_answers(
        "independence",
        residual_at=lambda cells, x, y, **_: cells[y - 1][x - 1] - sum(cells[y - 1]) * sum(row[x - 1] for row in cells),
        count_parameters=lambda values, variables, **_: variables * (values - 1),
    )


def is_independent(joint):
    return bool((joint == np.array([sum(joint) * share for share in sum(joint.T)])).all())


def test_steps():
    check_steps("independence", rebuild=0.2 * 0.6, gap=0.18 - 0.3 * 0.5, survey=10 * (3 - 1))
    tables = (steps.REX, steps.SUNDAY, steps.CHILDREN, steps.ADULTS, steps.LUX, steps.MATINEE, steps.EVERYONE)
    assert [is_independent(exact(TABLE.spell(table))) for table in tables] == [True] * 4 + [False] * 3
    erased, mixed = step_numbers("independence", "erase"), step_numbers("independence", "mix")
    assert erased["independent"]
    assert_close([*erased["p_x"], *erased["p_y"]], [0.3, 0.4, 0.3, 0.5, 0.5])
    assert_close([mixed["if_comedy"], mixed["if_drama"]], [0.8 * 0.8 + 0.2 * 0.2, 2 * 0.8 * 0.2])
    assert_close([mixed["child_cell"], mixed["adult_cell"], mixed["mixed_cell"]], [0.8 * 0.8, 0.2 * 0.2, 0.34])
    assert step_numbers("independence", "survey")["full"] == 3**10 - 1


def test_the_tuning_step_can_be_done_by_one_key():
    assert reached_by_keys("independence", "tune", "+*6")
