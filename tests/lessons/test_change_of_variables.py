import math

import mpmath
import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.change_of_variables import demo, steps
from probtui.model.layers import Area, Line
from probtui.model.phrase import InputError
from probtui.text.lessons import text_of
from probtui.text.wording import Wording
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "change-of-variables"
SHAPES = ("linear", "exp", "square", "sigmoid", "flow")


def slope(f, x, h=1e-5):
    return (f(x + h) - f(x - h)) / (2 * h)


def flow(x):
    x += 1.2 * math.tanh(2 * x)
    x -= 0.25 * math.tanh(2 * (x + 1.9))
    return x - 0.15 * math.tanh(2 * (x - 2.1))


def state_for(**settings):
    lesson = load_lesson(NAME)
    return lesson.changed(lesson.defaults, settings)


@pytest.mark.parametrize("y", [-2, 0, 1e-12, 0.3, 0.999, 1, 7, 900])
def test_densities_agree_with_scipy(y):
    for settings, expected in [
        ({"g": "linear"}, stats.norm.pdf(y, 0, 2)),
        ({"g": "linear", "a": -40, "b": 3}, stats.norm.pdf(y, 3, 40)),
        ({"g": "exp"}, stats.lognorm.pdf(y, 1)),
        ({"g": "square"}, stats.chi2.pdf(y, 1)),
        ({"g": "sigmoid"}, stats.johnsonsb.pdf(y, 0, 1)),
    ]:
        assert values(NAME, y=y, **settings)["density"] == pytest.approx(expected, rel=1e-10, abs=0), settings


@pytest.mark.parametrize("y", [-3, -0.8, 0.4, 2.5])
def test_the_density_of_a_flow_is_the_slope_of_its_cdf(y):
    def source(y):
        return optimize.brentq(lambda x: flow(x) - y, -9, 9, xtol=1e-14)

    shown, x = values(NAME, g="flow", y=y), source(y)
    assert shown["density"] == pytest.approx(slope(lambda y: special.ndtr(source(y)), y))
    assert (*shown["sources"], *shown["slopes"]) == pytest.approx((x, slope(flow, x)))
    assert shown["without_jacobian"] == pytest.approx(stats.norm.pdf(x))


def test_without_the_jacobian_the_area_is_not_one():
    def area(source, low, high):
        return integrate.quad(lambda y: math.exp(-(source(y) ** 2) / 2), low, high)[0] / math.sqrt(2 * math.pi)

    expected = {
        "linear": 2,
        "exp": area(math.log, 0, np.inf),
        "square": 2 * area(math.sqrt, 0, np.inf),
        "sigmoid": area(special.logit, 0, 1),
        "flow": area(lambda y: optimize.brentq(lambda x: flow(x) - y, -15, 15), -10, 10),
    }
    assert {g: values(NAME, g=g)["area_without_jacobian"] for g in SHAPES} == pytest.approx(expected)


def test_a_fold_has_two_sources_and_is_infinite_at_its_crease():
    shown = values(NAME, g="square", y=4)
    assert (shown["sources"], shown["slopes"]) == ([2, -2], [4, -4])
    assert values(NAME, g="square", y=0)["density"] == math.inf


def test_a_constant_has_no_density_and_a_near_constant_is_refused():
    assert set(values(NAME, g="linear", a=0).values()) == {None}
    with pytest.raises(InputError):
        values(NAME, g="linear", a=1e-300)


def test_a_density_survives_where_its_source_underflows():
    y = mpmath.mpf(1.6e-17)
    assert values(NAME, y=1.6e-17)["density"] == pytest.approx(float(mpmath.npdf(mpmath.log(y)) / y), rel=1e-9, abs=0)


@pytest.mark.parametrize("g", SHAPES)
def test_the_marked_strip_keeps_its_area(g):
    state = state_for(g=g, y=0.7)
    before, after = (
        sum(integrate.trapezoid(one.y, one.x) for one in plot.layers if isinstance(one, Area) and one.name == "strip")
        for plot in (demo.before_plot(state), demo.after_plot(state))
    )
    assert before > 0.1
    assert after == pytest.approx(before, rel=0.01)


def test_the_flow_has_two_humps():
    curve = [one for one in demo.after_plot(state_for(g="flow")).layers if isinstance(one, Line)][-1]
    rises = np.diff(curve.y)[np.diff(curve.x) > 0] > 0
    assert np.sum(rises[:-1] & ~rises[1:]) == 2


def test_the_notes_introduce_the_families_that_the_explorer_sends_here():
    lesson = load_lesson(NAME)
    text = text_of(lesson, Wording(lesson=NAME))
    assert all(name in text for name in ("Lognormal", "Chi-squared", "Weibull", "Pareto"))
    assert lesson.quoted["lognormal_mean"] == pytest.approx(stats.lognorm.mean(1))


def test_the_tin_step_explains_a_place_outside_the_tin():
    assert steps.working(state_for(g="sigmoid", y=1.5))["working"].key == "unreached"


def test_steps():
    check_steps(
        NAME,
        double=stats.norm.pdf(0, scale=2),
        strip=0.1,
        peak=optimize.brentq(lambda y: slope(lambda y: stats.lognorm.logpdf(y, 1), y), 0.1, 1),
        apply=stats.lognorm.pdf(2, 1),
        flip=stats.norm.pdf(0, scale=0.5),
        fold=stats.chi2.pdf(4, 1),
        layers=0.06,
    )
    assert step_numbers(NAME, "uneven")["pulled"] == pytest.approx(math.exp(1.5) - math.e)


def test_answers():
    def lognormal_height(mu, sigma, y, **_):
        def cdf(x):
            return special.ndtr((x - mu) / sigma)

        return {"source": np.log(y), "height": slope(cdf, np.log(y)), "answer": slope(lambda y: cdf(np.log(y)), y)}

    def folded_uniform(left, right, y, **_):
        return {
            "count": sum(-left < x < right for x in (y**0.5, -(y**0.5))),
            "one": slope(lambda y: y**0.5 / (left + right), y),
            "answer": slope(lambda y: (y**0.5 + min(y**0.5, left)) / (left + right), y),
        }

    def growing_firms(start, years):
        def age(y):
            return optimize.brentq(lambda t: start * math.exp(t / years) - y, 0, 99, xtol=1e-14)

        return {
            "age": age,
            "factor": lambda y: slope(age, y),
            "answer": lambda rate, y: stats.pareto.pdf(y, rate * years, scale=start),
        }

    def wearing_out(c, k):
        return {
            "source": lambda t: -stats.weibull_min.logsf(t, k, scale=c),
            "factor": lambda t: slope(lambda t: (t / c) ** k, t),
            "answer": lambda t: stats.weibull_min.pdf(t, k, scale=c),
        }

    check_answers(
        NAME,
        new_units=lambda a, b, y, height, **_: abs(slope(lambda y: height * (y - b) / a, y)),
        flow_log_density=lambda start, slopes, **_: start - np.log(slopes).sum(),
        lognormal_height=lognormal_height,
        folded_uniform=folded_uniform,
        growing_firms=growing_firms,
        wearing_out=wearing_out,
    )
