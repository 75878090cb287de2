from itertools import product

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.model.phrase import InputError
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers
from tests.support.tables import NAMED, TABLES, assert_close, assert_names_show, at_step, exact, reached_by_keys


@pytest.mark.parametrize("table", TABLES)
def test_values_agree_with_fractions(table):
    shown, joint = values("joint", table=table), exact(table)
    assert_close(shown["joint"], joint)
    assert_close(shown["total"], 1)
    assert_close(shown["largest"], joint.max())
    assert_close(shown["p_equal"], joint[0, 0] + joint[1, 1])


@pytest.mark.parametrize("table", ["0,0;0,0", "1,-1;1,1"])
def test_an_impossible_table_is_refused_and_the_last_one_stays(table):
    with pytest.raises(InputError):
        values("joint", table=table)
    learner = Learner().open("joint").press("=").type(table).press("enter")
    assert learner.state == load_lesson("joint").defaults


def test_raising_a_cell_renormalises_the_rest():
    joint = Learner().open("joint").press("right +").screen.demo.scene.values["joint"]
    assert_close(joint[0], [9 / 101, 6 / 101, 2 / 101, 1 / 101, 0])


def test_named_values_show_and_have_no_diagonal():
    assert_names_show("joint")
    assert values("joint", table=NAMED)["p_equal"] is None


def test_quoted_numbers():
    quoted = load_lesson("joint").quoted
    assert_close([quoted[name] for name in ("example", "swapped", "p_equal", "word_pairs")], [0.06, 0.05, 0.48, 2.5e9])


def test_a_cell_of_exactly_a_tenth_solves_the_squeeze():
    learner = Learner().open("joint").press("+ " * 9)
    assert ("joint", "squeeze") not in learner.session.progress.solved
    assert ("joint", "squeeze") in learner.press("+").session.progress.solved


def test_answers():
    pairs = list(product((1, 2, 3), (1, 2)))

    def false_claim(cells, values, **_):
        events = {
            "cell": lambda x, y: (x, y) == (1, 2),
            "row": lambda x, y: y == 1,
            "greater": lambda x, y: x > y,
            "either": lambda x, y: x == 2 or y == 1,
        }
        chances = {name: sum(cells[y - 1][x - 1] for x, y in pairs if holds(x, y)) for name, holds in events.items()}
        return chances | {"size": len(list(product(pairs, range(values))))}

    def table_constant(a, b, xs, ys, **_):
        total = a * sum(xs) * len(ys) + b * sum(ys) * len(xs)
        table = np.add.outer(b * np.array(ys), a * np.array(xs)) / total
        return {"constant": 1 / total, "answer": np.triu(table, 1).sum()}

    def meeting(span, first, second, **_):
        """Lengths of Ben's times are linear within each of Ann's minutes, so midpoints integrate them exactly."""
        x = np.arange(span) + 0.5
        leaves, soonest = np.minimum(x + first, span), np.maximum(x - second, 0)
        return {"density": span**-2, "early": np.sum(span - leaves), "answer": np.mean(leaves - soonest) / span}

    def coupled_units(a, b):
        def weights(w):
            return np.exp([[w * x * y - a * x - b * y for x in (0, 1)] for y in (0, 1)])

        return {"total": lambda w: weights(w).sum(), "answer": lambda w: weights(w).trace() / weights(w).sum()}

    check_answers(
        "joint",
        missing_cell=lambda cells, x, y, **_: 1 - sum(cells[j - 1][i - 1] for i, j in pairs if (i, j) != (x, y)),
        event_sum=lambda cells, least, **_: sum(cells[y - 1][x - 1] for x, y in pairs if x + y >= least),
        count_cells=lambda values, variables: int(str(values - 1) * variables, values) + 1,
        false_claim=false_claim,
        table_constant=table_constant,
        meeting=meeting,
        coupled_units=coupled_units,
    )


def test_steps():
    check_steps(
        "joint",
        share=12 / 50,
        event=1 - (1 + 12) / 50,
        smudge=1 - (20 + 10 + 25 + 5 + 10) / 100,
        toppings=3 * 2**21,
        image=len(list(product(range(10), repeat=4))),
    )
    monday = np.array(step_numbers("joint", "favourite")["table"].weights)
    assert monday[monday.sum(axis=1).argmax(), monday.sum(axis=0).argmax()] == monday.min() == 1
    assert step_numbers("joint", "budget")["orders"] == 18 / 0.3


def test_the_box_holds_the_volume_that_is_quoted():
    x_variance, scatter = (1 / (2 * np.pi * peak**2) for peak in (0.03, 0.15))
    covariance = [[x_variance, 0.2 * x_variance], [0.2 * x_variance, 0.2**2 * x_variance + scatter]]
    box = stats.multivariate_normal([80, 12], covariance).cdf([100, 18], lower_limit=[80, 12])
    assert step_numbers("joint", "density")["volume"] == pytest.approx(box, abs=1e-4)


def test_the_budget_step_can_be_done_as_its_hint_says():
    assert reached_by_keys("joint", "budget", "+*10")
    assert not reached_by_keys("joint", "budget", "right down -*5")


def test_a_typed_table_of_another_shape_loses_only_its_names():
    learner = at_step("joint", "budget").press("=").type("1,2;3,4;5,6").press("enter")
    assert learner.screen.guide.is_asking
    assert "vanilla" not in learner.text
