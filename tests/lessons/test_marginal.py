import numpy as np
import pytest
from scipy import integrate, special

from probtui.lessons.marginal.steps import HILLSIDE
from probtui.tutor.guide import Guide
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers
from tests.support.tables import TABLES, assert_close, assert_names_show, exact, reached_by_keys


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
    def overlaps(p_x, p_y):
        """Every corner, in hundredths, that leaves no cell of the 2×2 table negative."""
        x, y = round(100 * p_x), round(100 * p_y)
        return [both / 100 for both in range(101) if min(x - both, y - both, 100 - x - y + both) >= 0]

    def rebuild(p_x, p_y, **_):
        return {
            "neither": lambda c: 1 - sum([c, p_x - c, p_y - c]),
            "answer": (min(overlaps(p_x, p_y)), max(overlaps(p_x, p_y))),
        }

    def false_claim(cells, **_):
        columns = [top + bottom for top, bottom in zip(*cells, strict=True)]
        assert sorted(columns)[2] > sorted(columns)[1] + 0.005
        sums = {"keeps_x": columns[0], "keeps_y": sum(cells[1]), "no_average": columns[2]}
        return sums | {"same_peak": np.argmax(columns) + 1, "ceiling": max(overlaps(columns[2], sum(cells[0])))}

    def fourth_cell(rain, late, both, **_):
        cells = np.linalg.solve([[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]], [both, late, rain, 1])
        return {"dry_late": cells[1], "answer": cells[3]}

    def from_formula(a, b, ys, **_):
        table = np.add.outer(a * np.arange(1, 4), b * np.array(ys))
        return {"columns": table.sum(1), "constant": 1 / table.sum(), "answer": (table / table.sum()).sum(1)}

    def on_a_triangle(m, n, end, **_):
        c = 1 / integrate.dblquad(lambda y, x: x**m * y**n, 0, end, 0, lambda x: x)[0]
        return {
            "along_y": lambda c, x: integrate.quad(lambda y: c * x**m * y**n, 0, x)[0],
            "constant": c,
            "answer": lambda y: integrate.quad(lambda x: c * x**m * y**n, y, end)[0],
        }

    def hidden_unit(a, b, w, **_):
        weights = np.outer([1, np.exp(a)], [1, np.exp(b)]) * [[1, 1], [1, np.exp(w)]]
        log_odds = a + np.logaddexp(0, b + w) - np.logaddexp(0, b)
        return {"weights": weights.ravel(), "total": weights.sum(), "answer": special.expit(log_odds)}

    check_answers(
        "marginal",
        add_up=lambda cells, variable, at, **_: sum(cells[at - 1] if variable == "Y" else (r[at - 1] for r in cells)),
        rebuild=rebuild,
        false_claim=false_claim,
        fourth_cell=fourth_cell,
        from_formula=from_formula,
        on_a_triangle=on_a_triangle,
        hidden_unit=hidden_unit,
    )


def test_steps():
    check_steps("marginal", west=(5 + 8 + 7) / 100, other_way=(8 + 15 + 3) / 100, fill=1 - (0.5 + 0.4 - 0.35))
    shown = step_numbers("marginal", "helicopter")
    assert_close([shown[name] for name in ("west", "middle", "east")], sum(exact("5,16,30;8,15,3;7,14,2")))
    assert_close(step_numbers("marginal", "latent")["bank"], 0.09)
    assert step_numbers("marginal", "latent")["terms"] == 2**30


def test_the_totals_stand_still_while_a_cell_crosses_its_whole_range():
    guide = Guide("marginal", None)
    guide.go([step.id for step in guide.steps].index("rebuild"))
    guide.skip()
    joints = [state.table.joint for state in (*guide.frames, guide.demo.state)]
    assert_close([joints[0][0, 0], joints[-1][0, 0]], [0.4, 0])
    for joint in joints:
        assert_close([*sum(joint), *sum(joint.T)], [0.5, 0.5, 0.4, 0.6])


def test_the_slice_has_the_area_that_is_quoted():
    area, _ = integrate.quad(lambda y: HILLSIDE.density(4, y), -20, 30, points=[6])
    assert step_numbers("marginal", "slice")["area"] == pytest.approx(area)


def test_the_twin_step_can_be_done_as_its_hint_says():
    assert reached_by_keys("marginal", "twin", "+ right - down + left -")


@pytest.mark.parametrize("x", [2, 4, 7])
def test_the_marginal_density_is_the_area_of_a_slice(x):
    area, _ = integrate.quad(lambda y: HILLSIDE.density(x, y), -20, 30, points=[6])
    assert HILLSIDE.marginal(x) == pytest.approx(area)
    assert integrate.quad(HILLSIDE.marginal, -20, 30)[0] == pytest.approx(1)
