import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.lessons.moments.steps import HERON, OWL, SWIFT
from probtui.math.moments.gaussian_parts import kurtosis_within
from probtui.math.moments.summaries import MOMENTS
from probtui.model.layers import Line
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize("shape", [0.001, 0.5, 1, 4, 1e9])
def test_values_agree_with_scipy(shape):
    shown = values("moments", shape=shape)
    names = ("mean", "variance", "skewness", "excess_kurtosis")
    assert [shown[name] for name in names] == pytest.approx(stats.gamma.stats(shape, moments="mvsk"), rel=1e-13, abs=0)


@pytest.mark.parametrize("shape", [0.5, 1, 4, 60])
@pytest.mark.parametrize("moment", MOMENTS)
def test_areas_agree_with_quadrature(shape, moment):
    def product(x):
        z = (x - shape) / mpmath.sqrt(shape)
        f = {"mean": x, "variance": (x - shape) ** 2, "skewness": z**3, "kurtosis": z**4}[moment]
        return f * x ** (shape - 1) * mpmath.exp(-x) / mpmath.gamma(shape)

    below, above = mpmath.quad(product, [0, shape]), mpmath.quad(product, [shape, 3 * shape, mpmath.inf])
    shown = values("moments", shape=shape, moment=moment)
    areas = [shown["area_below_mean"], shown["area_above_mean"], shown["area"]]
    assert areas == pytest.approx([float(below), float(above), float(below + above)], rel=1e-7)


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_drawn_product_encloses_the_moment(moment):
    lesson = load_lesson("moments")
    scene = lesson.scene(lesson.parse({"shape": "400", "moment": moment}))
    lines = [layer for layer in scene.picture.parts[-1].layers if isinstance(layer, Line)]
    area = sum(np.trapezoid(np.nan_to_num(line.y), line.x) for line in lines)
    assert area == pytest.approx(scene.values["area"], rel=1e-3)


def test_answers():
    def summary(x, p):
        mean = np.average(x, weights=p)
        second, third, fourth = (np.average((np.array(x) - mean) ** k, weights=p) for k in (2, 3, 4))
        shape = {"skewness": third / second**1.5, "kurtosis": fourth / second**2}
        return {"mean": mean, "variance": second, "third": third, "fourth": fourth, **shape}

    def pick(found, *names):
        return {name: found[name] for name in names}

    def z_scores_with(skewness, kurtosis):
        """Three values, one of them 0, whose first four moments are 0, 1 and those given."""
        z = np.array([*np.roots([1, -skewness, skewness**2 - kurtosis]), 0])
        p = np.linalg.solve([z**0, z, z**2], [1, 0, 1])
        assert min(p) > 0
        return z, p

    def predict_rescaling(skewness, kurtosis, a, b, **_):
        z, p = z_scores_with(skewness, kurtosis)
        return list(pick(summary(a * z + b, p), "skewness", "kurtosis").values())

    def false_claim(sigma, skewness, kurtosis, k):
        z, p = z_scores_with(skewness, kurtosis)
        return {
            "mirror": summary(-sigma * z, p)["skewness"],
            "units": summary(k * sigma * z, p)["kurtosis"],
            "excess": summary(z, p)["kurtosis"] - 3,
            "third": summary(sigma * z, p)["third"],
            "square": p @ z**2,
        }

    def lopsided_prize(low, high, p_low, p_high, **_):
        found = pick(summary([low, high], [p_low, p_high]), "mean", "variance", "third")
        return found | {"answer": (p_low - p_high) / (p_low * p_high) ** 0.5}

    def rare_jumps(jump, chance, **_):
        found = pick(summary([-jump, 0, jump], [chance, 1 - 2 * chance, chance]), "variance", "fourth")
        return found | {"answer": 1 / (2 * chance) - 3}

    def every_moment(k, end, **_):
        c = 1 / integrate.quad(lambda x: x**k, 0, end)[0]
        return {"constant": c, "answer": lambda n: integrate.quad(lambda x: x**n * c * x**k, 0, end)[0]}

    def running_totals(mean, square, cube, **_):
        assert mean * cube > square**2  # As it is for any time that cannot be negative
        second, third = (
            np.polynomial.polynomial.polypow([-mean, 1], k) @ [1, mean, square, cube][: k + 1] for k in (2, 3)
        )
        return {"sd": second**0.5, "third": third, "answer": third / second**1.5}

    def glitchy_sensor(share, calm, rough, **_):
        x = np.linspace(-100, 100, 801)
        found = summary(x, (1 - share) * stats.norm.pdf(x, 0, calm) + share * stats.norm.pdf(x, 0, rough))
        return pick(found, "variance", "fourth") | {"answer": found["kurtosis"]}

    check_answers(
        "moments",
        predict_rescaling=predict_rescaling,
        false_claim=false_claim,
        lopsided_prize=lopsided_prize,
        rare_jumps=rare_jumps,
        every_moment=every_moment,
        running_totals=running_totals,
        glitchy_sensor=glitchy_sensor,
    )


def fourth_within(reach):
    return float(mpmath.quad(lambda z: z**4 * mpmath.npdf(z), [-reach, reach]))


@pytest.mark.parametrize("reach", [0, 0.5, 1, 3, 10])
def test_part_of_a_gaussians_kurtosis(reach):
    assert kurtosis_within(reach) == pytest.approx(fourth_within(reach))


def test_steps():
    swift, heron, owl = (stats.rv_discrete(values=(one.days, one.chances)) for one in (SWIFT, HERON, OWL))
    assert [(one.mean(), one.std()) for one in (swift, heron, owl)] == [pytest.approx((5, 2))] * 3
    check_steps(
        "moments",
        heron=heron.stats(moments="s"),
        owl=owl.stats(moments="k") + 3,
        middle=fourth_within(1) / 3,
        lost=20**4 / 1000,
    )
    assert step_numbers("moments", "sign")["cube"] == pytest.approx(swift.stats(moments="s")) == 1.5
    assert step_numbers("moments", "hours")["skewness"] == stats.gamma(4, scale=24).stats("s")
    assert step_numbers("moments", "more_depots")["skewness"] == pytest.approx(stats.gamma(25).stats("s"))
    assert step_numbers("moments", "lost")["adds_2"] == pytest.approx(20**2 / 1000)


def test_one_tail_is_earned_by_the_largest_k_only():
    lesson = load_lesson("moments")
    states = [lesson.parse({"shape": str(k), "moment": "kurtosis"}) for k in range(1, 65)]
    scenes = [(state, lesson.scene(state).values) for state in states]
    largest = max(state.shape for state, shown in scenes if shown["area_above_mean"] > 0.9 * shown["area"])
    assert [state.shape for state, shown in scenes if lesson.challenges[1].solved(state, shown)] == [largest]
