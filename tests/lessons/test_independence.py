from fractions import Fraction

import numpy as np
import pytest

from probtui.lessons import load_lesson
from probtui.lessons.independence import steps
from probtui.lessons.shared_table import TABLE
from tests.support.lessons import values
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


def test_answers():
    def complete_table(a, b, c, **_):
        return next(d for d in range(1, 100) if (a + b) * (a + c) == a * (a + b + c + d))

    def false_claim(a, b, **_):
        joint = np.outer([1 - a, a], [1 - b, b])
        given = {"rows": joint[0, 1] / joint[0].sum(), "mutual": joint[1, 1] / joint[:, 1].sum()}
        return given | {"uniform": joint[0, 0], "either": 1 - joint[0, 0], "differ": 1 - joint.trace()}

    def residual_at(cells, x, y, **_):
        p_x, p_y = sum(row[x - 1] for row in cells), sum(cells[y - 1])
        return {"totals": [p_x, p_y], "answer": cells[y - 1][x - 1] - p_x * p_y}

    def two_words(spam, free, win, free_else, win_else, **_):
        kinds = [np.outer([1 - f, f], [1 - w, w]) for f, w in ((free, win), (free_else, win_else))]
        with_free = np.average(kinds, axis=0, weights=[spam, 1 - spam])[1]
        return {"one": with_free.sum(), "both": with_free[1], "answer": np.average([0, 1], weights=with_free)}

    def pump_station(n, pump, motor, **_):
        sound, chances = np.array(list(np.ndindex(*[2] * (n + 1))), bool), np.array([motor, *[pump] * n])
        p, some = np.where(sound, chances, 1 - chances).prod(axis=1), sound[:, 1:].any(axis=1)
        fails = ~(sound[:, 0] & some)
        return {"some": p[some].sum(), "fails": p[fails].sum(), "answer": np.average(~sound[:, 0], weights=p * fails)}

    def count_a_model(classes, parents, **_):
        def free(*shape):
            """The cells of a table, without the last of each distribution."""
            return np.empty(shape)[..., :-1].size

        def start(k):
            return free(classes) + free(classes, k)

        def each(k):
            return free(*(classes if name == "y" else k for name in parents.split(", ")), k)

        return {"start": start, "each": each, "answer": lambda k, n: start(k) + sum(each(k) for _ in range(2, n + 1))}

    check_answers(
        "independence",
        count_parameters=lambda values, variables, **_: variables * (values - 1),
        complete_table=complete_table,
        false_claim=false_claim,
        residual_at=residual_at,
        two_words=two_words,
        pump_station=pump_station,
        count_a_model=count_a_model,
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
