from itertools import product

import numpy as np
import pytest
from scipy import optimize, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.pmf_pdf_cdf.steps import histogram
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

ENDS = [-1e9, -1, 0, 0.03, 0.1, 2, 1e9]
ORACLES = {"gaussian": stats.norm(), "narrow": stats.uniform(0, 0.1)}


@pytest.mark.parametrize("shape", ORACLES)
def test_continuous_shapes_agree_with_scipy(shape):
    oracle = ORACLES[shape]
    for a, b in product(ENDS, repeat=2):
        shown = values("pmf-pdf-cdf", shape=shape, a=a, b=b)
        assert shown["probability"] == pytest.approx(max(oracle.cdf(b) - oracle.cdf(a), 0))
        assert [shown["cdf_a"], shown["cdf_b"]] == pytest.approx(oracle.cdf([a, b]))
    assert shown["peak_density"] == pytest.approx(oracle.pdf(0))
    assert shown["point_mass"] == 0


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (0, 0, 0.5),
        (-1, 0, 0.5),
        (0, 1, stats.norm.cdf(1)),
        (-2, 1, stats.norm.cdf(1)),
        (1e-12, 1, stats.norm.cdf(1) - 0.5),
        (-2, -1e-12, 0),
        (1, 1, 0),
        (1, -1, 0),
    ],
)
def test_the_point_mass_counts_exactly_when_0_is_in_the_interval(a, b, expected):
    assert values("pmf-pdf-cdf", shape="mixed", a=a, b=b)["probability"] == pytest.approx(expected)


def test_the_mixed_variable_jumps_and_has_no_density():
    shown = values("pmf-pdf-cdf", shape="mixed", a=-1e-12, b=0)
    assert (shown["cdf_a"], shown["cdf_b"], shown["point_mass"], shown["peak_density"]) == (0, 0.5, 0.5, None)
    assert "= 0.8413 − 0.5 + 0.5 = 0.8413" in Learner().open("pmf-pdf-cdf", shape="mixed", view="cdf", a=0, b=1).text
    assert "= 0.5 + 0.3413 = 0.8413" in Learner().open("pmf-pdf-cdf", shape="mixed", a=-1, b=1).text


def test_close_values_of_the_cdf_are_not_shown_being_subtracted():
    text = Learner().open("pmf-pdf-cdf", view="cdf", a=1, b=1.00001).text
    assert "= 2.420e−6" in text
    assert "0.8413" not in text


def test_a_bin_wider_than_the_narrow_shape_stays_in_view():
    lesson = load_lesson("pmf-pdf-cdf")
    masses, _ = lesson.scene(lesson.parse({"shape": "narrow", "delta": "2"})).picture.parts
    assert masses.x.high >= 2


@pytest.mark.parametrize("shape", ["gaussian", "mixed"])
def test_far_tail(shape):
    assert values("pmf-pdf-cdf", shape=shape, a=9, b=1e9)["probability"] == pytest.approx(1.128588e-19, rel=1e-6, abs=0)


@pytest.mark.parametrize(("shape", "delta"), list(product(["gaussian", "narrow", "mixed"], [1e-6, 0.02, 0.5, 1000])))
def test_height_times_width_is_the_probability_of_the_bin(shape, delta):
    oracle, shown = ORACLES.get(shape, stats.norm()), values("pmf-pdf-cdf", shape=shape, delta=delta)
    assert shown["bar_probability"] == pytest.approx(oracle.cdf(delta) - oracle.cdf(0))
    assert shown["bar_height"] * delta == pytest.approx(shown["bar_probability"])


def test_heights_tend_to_the_density_and_probabilities_to_0():
    shown = values("pmf-pdf-cdf", delta=1e-6)
    assert shown["bar_height"] == pytest.approx(stats.norm.pdf(0))
    assert shown["bar_probability"] < 1e-6


def test_quoted_numbers():
    heads = stats.binom(10, 0.5)
    expected = {"closed": 0.890625, "half_open": heads.cdf(7) - heads.cdf(3), "peak": stats.norm.pdf(0)}
    assert load_lesson("pmf-pdf-cdf").quoted == pytest.approx(expected)


def test_answers():
    def slope(function, x):
        return (function(x + 1e-5) - function(x - 1e-5)) / 2e-5

    def false_claim(length, a, b, far, **_):
        def cdf(x):
            return np.interp(x, [0, length], [0, 1])

        return {
            "point": cdf(a) - cdf(a - 1e-12),
            "bin": cdf(b) - cdf(a),
            "beyond": cdf(far),
            "slope": slope(cdf, a),
            "unit": slope(lambda hours: cdf(60 * hours), a / 60),
        }

    def with_the_jump(low, high, b, **_):
        x = np.maximum(0, np.arange(low, high) + 0.5)
        return {"atom": np.mean(x == 0), "area": np.mean((x > 0) & (x <= b)), "answer": np.mean(x <= b)}

    def battery_life(length, shape, a, b, **_):
        """X / length has a Beta distribution."""
        first = {"x": 2, "x²": 3}[shape]

        def cdf(x):
            return special.betainc(first, 2, x / length)

        constant = 1 / (special.beta(first, 2) * length ** (first + 1))
        return {"constant": constant, "cdf": cdf, "answer": (1 - cdf(b)) / (1 - cdf(a))}

    def crystal_size(length, power, **_):
        def cdf(y):
            return optimize.brentq(lambda x: x**power - y, 0, length, xtol=1e-14) / length

        return {"cdf": cdf, "answer": lambda y: slope(cdf, y)}

    check_answers(
        "pmf-pdf-cdf",
        height_times_width=lambda length, a, b, **_: np.diff(np.interp([a, b], [0, length], [0, 1]))[0],
        both_ends=lambda a, b, **table: sum(table[f"f{x}"] - table[f"f{x - 1}"] for x in range(a, b + 1)),
        median_by_eye=lambda x, levels: np.interp(0.5, levels, x),
        false_claim=false_claim,
        with_the_jump=with_the_jump,
        battery_life=battery_life,
        crystal_size=crystal_size,
    )


def test_the_area_view_gives_the_same_working():
    assert "= 0.1359" in Learner().open("pmf-pdf-cdf", view="area").text


def test_steps():
    bell = stats.norm()
    check_steps(
        "pmf-pdf-cdf",
        sink=bell.cdf(0.2) - 0.5,
        sliver=bell.pdf(0.5) * 0.1,
        tall=ORACLES["narrow"].pdf(0.05),
        subtract=bell.cdf(2) - bell.cdf(1),
        jump=bell.cdf(0),
    )
    sliver = step_numbers("pmf-pdf-cdf", "sliver")
    assert sliver["answer"] == pytest.approx(bell.cdf(0.55) - bell.cdf(0.45), rel=1e-3)
    assert step_numbers("pmf-pdf-cdf", "area")["probability"] == pytest.approx(bell.cdf(2) - bell.cdf(0.5))
    assert step_numbers("pmf-pdf-cdf", "median")["b"] == bell.median()


def test_the_histogram_holds_every_stop():
    bars = histogram(load_lesson("pmf-pdf-cdf").parse({"delta": "1"})).layers[0]
    assert bars.height.sum() == pytest.approx(1)
