import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.lessons.conditional.steps import TRIPS
from probtui.model.phrase import InputError
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers
from tests.support.tables import TABLES, assert_close, assert_digits_apart, assert_names_show, exact


@pytest.mark.parametrize("given", ["x", "y"])
@pytest.mark.parametrize("table", TABLES)
def test_every_slice_agrees_with_fractions(table, given):
    slices = exact(table).T if given == "x" else exact(table)
    for at, cells in enumerate(slices, 1):
        shown = values("conditional", table=table, given=given, at=at)
        assert_close(shown["evidence"], sum(cells))
        assert_close(shown["marginal"], sum(slices))
        if any(cells):
            assert_close(shown["conditional"], cells / sum(cells))
        else:
            assert shown["conditional"] is None


def test_an_impossible_condition_is_explained():
    assert "X=1 never happens" in Learner().open("conditional", table="0,1;0,2", at=1).prose


def test_at_stays_within_the_table():
    with pytest.raises(InputError):
        values("conditional", table="1,2,3;4,5,6", given="y", at=3)
    assert Learner().open("conditional", table="1,2,3;4,5,6", at=3).set_by_keys("given", "y").state.at == 2


def test_digits_do_not_run_together():
    assert_digits_apart("conditional")


def test_names_show():
    assert_names_show("conditional")


def test_quoted_numbers():
    quoted = load_lesson("conditional").quoted
    assert_close([quoted["forward"], quoted["backward"]], [9 / 20, 9 / 22])


def share_of_slice(cells, known, asked, **_):
    outcomes = [({f"X={x}", f"Y={y}"}, cell) for y, row in enumerate(cells, 1) for x, cell in enumerate(row, 1)]
    both = sum(cell for events, cell in outcomes if events == {known, asked})
    return both / sum(cell for events, cell in outcomes if known in events)


def test_answers():
    def false_claim(cells, **_):
        def p(asked, known):
            return share_of_slice(cells, known, asked)

        return {
            "symmetric": p("X=1", "Y=2"),
            "rescaled": p("Y=2", "X=3"),
            "sums_to_one": p("Y=1", "X=3") + p("Y=2", "X=3"),
            "sums_over_x": sum(p("Y=1", f"X={x}") for x in (1, 2, 3)),
            "either_way": "above" if p("Y=1", "X=2") > sum(cells[0]) else "below",
        }

    def predict_scaling(cells, at, factor, **_):
        examples = [(x + 1, y + 1) for (y, x), cell in np.ndenumerate(cells) for _ in range(round(100 * cell))]
        x, y = np.repeat(examples, [factor if x == at else 1 for x, _ in examples], axis=0).T
        return {"total": len(x) / 100, "answer": [np.mean(x == at), np.mean(y[x == at] == 1)]}

    def at_least_one(n, least, **_):
        same = [a == b for a in range(1, n + 1) for b in range(1, n + 1) if max(a, b) >= least]
        return {"left": len(same), "doubles": sum(same), "answer": np.mean(same)}

    def density_slice(k, at, end, wait, **_):
        area, tail = (integrate.quad(lambda y: at + k * y, start, end)[0] for start in (0, wait))
        return {"area": area, "density": lambda y: (at + k * y) / area, "answer": tail / area}

    check_answers(
        "conditional",
        from_table=share_of_slice,
        from_counts=lambda total, linked, both, **_: (both / total) / (linked / total),
        slice_by_eye=lambda cells, least, **_: np.average(np.arange(1, 7) >= least, weights=cells),
        false_claim=false_claim,
        predict_scaling=predict_scaling,
        at_least_one=at_least_one,
        density_slice=density_slice,
    )


def test_steps():
    y = np.linspace(-30, 90, 2001)
    height = TRIPS.density(3, 30) / integrate.simpson(TRIPS.density(3, y), x=y)
    check_steps("conditional", rescale=6 / 20, reverse=4 / 25, density=height)
    shown = step_numbers("conditional", "across")
    assert_close([*shown["late_row"], shown["late_sum"]], [6 / 20, 15 / 75, 4 / 5, 1.3])
    assert step_numbers("conditional", "storm")["drone"] == 0
    assert_close([step_numbers("conditional", "density")[name] for name in ("height", "area")], [0.032, 0.4])


def test_the_hill_is_a_bivariate_normal_density():
    x_sd, y_sd = (1 / (peak * np.sqrt(2 * np.pi)) for peak in (0.4, 0.08))
    oracle = stats.multivariate_normal([3, 30], [[x_sd**2, 7 * x_sd**2], [7 * x_sd**2, 49 * x_sd**2 + y_sd**2]])
    for x, y in [(3, 30), (1, 22), (4.5, 35)]:
        assert TRIPS.density(x, y) == pytest.approx(oracle.pdf([x, y]))
