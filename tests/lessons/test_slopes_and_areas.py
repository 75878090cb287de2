import math

import mpmath
import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import integrate, optimize

from probtui.lessons import load_lesson
from probtui.lessons.slopes_and_areas import demo, steps
from probtui.math.refreshers.slopes import RULES
from probtui.model.expression import FUNCTIONS, OPERATORS, parse_formula
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("slopes-and-areas")


def point(text, x):
    return demo.point_of(parse_formula(text), x)


@pytest.mark.parametrize(
    ("text", "f"),
    [
        ("2+sin(2*x)", lambda x: 2 + mpmath.sin(2 * x)),
        ("x^x/(1+x)-cos(x)", lambda x: x**x / (1 + x) - mpmath.cos(x)),
        ("log(x)*log2(x)+log10(x)", lambda x: mpmath.log(x) * mpmath.log(x, 2) + mpmath.log10(x)),
        ("tan(x)+atan(x)*tanh(x)", lambda x: mpmath.tan(x) + mpmath.atan(x) * mpmath.tanh(x)),
        ("sqrt(x)*exp(-x)+abs(1-x)", lambda x: mpmath.sqrt(x) * mpmath.exp(-x) + abs(1 - x)),
    ],
)
def test_values_agree_with_mpmath(text, f):
    shown = values("slopes-and-areas", f=text, x=0.7, a=0.9, b=0.2, n=7)
    heights = [float(f(mpmath.mpf(9 - i) / 10)) for i in range(7)]
    assert shown == pytest.approx(
        {
            "slope": float(mpmath.diff(f, 0.7)),
            "area": integrate.quad(f, 0.9, 0.2)[0],
            "height": float(f(0.7)),
            "strip_width": -0.1,
            "strip_sum": -0.1 * sum(heights),
            "sum_of_heights": sum(heights),
            "product_of_heights": math.prod(heights),
        },
        rel=1e-9,
    )


def test_every_operation_that_can_be_typed_has_a_rule():
    assert {one for one in (*FUNCTIONS.values(), *OPERATORS.values()) if isinstance(one, np.ufunc)} == set(RULES)


@pytest.mark.parametrize(
    ("text", "x", "trouble"),
    [
        ("abs(x)", 0, "corner"),
        ("sqrt(x^2)", 0, "corner"),
        ("abs(3*x-0.9)", 0.3, "corner"),
        ("abs(sin(x))", math.pi, "corner"),
        ("x+1e-9*abs(x)", 0, "corner"),
        ("sqrt(abs(x))", 0, "steep"),
        ("sqrt(x)", 0, "edge"),
        ("x^1.5", 0, "edge"),
        ("1/x", 0, "no_value"),
        ("1/(3*x-0.9)", 0.3, "no_value"),
        ("tan(x)", math.pi / 2, "no_value"),
        ("atan(1/x)", 0, "no_value"),
        ("sin(x)/x", 0, "no_value"),
        ("(2*x/x)^x", 0, "no_value"),
        ("log(x)", -1, "no_value"),
        ("x!", 3, "unsettled"),
        ("C(x,2)", 3, "unsettled"),
        ("(exp(x)-1)/x", 1e-7, "unsettled"),
    ],
)
def test_a_slope_that_cannot_be_given_has_a_reason(text, x, trouble):
    assert (point(text, x).slope, point(text, x).trouble) == (None, trouble)


@pytest.mark.parametrize(
    ("text", "x", "slope"),
    [
        ("abs(x)", 1e-200, 1),
        ("x*abs(x)", 0, 0),
        ("abs(x)^2+x", 0, 1),
        ("sqrt(x^4)", 0, 0),
        ("x^3/3-x", 1, 0),
        ("sin(x)", math.pi / 2, 0),
        ("x^2", -1.5, -3),
        ("x+1e20", 1, 1),
        ("sin(1e6*x)", 0, 1e6),
        ("3!", 1, 0),
    ],
)
def test_awkward_slopes_are_exact(text, x, slope):
    assert point(text, x).slope == slope


def test_what_has_no_value_is_undefined():
    assert values("slopes-and-areas", f="1/x")["area"] is None
    assert values("slopes-and-areas", f="1/x", a=-0.1, b=0.2, n=3)["strip_sum"] is None
    assert values("slopes-and-areas", f="sqrt(x)")["strip_sum"] is None
    assert values("slopes-and-areas", f="0.1", n=400)["product_of_heights"] is None


def test_the_strips_and_the_tangent_are_drawn_to_their_numbers():
    scene = LESSON.scene(LESSON.defaults)
    strips, tangent = scene.picture.parts[0].layers[0], scene.picture.parts[1].layers[-1]
    assert integrate.trapezoid(strips.y, strips.x) == pytest.approx(scene.values["strip_sum"])
    assert np.diff(tangent.y) / np.diff(tangent.x) == pytest.approx(2 * math.cos(-0.8))
    assert np.interp(-0.4, tangent.x, tangent.y) == pytest.approx(2 + math.sin(-0.8))


@pytest.mark.parametrize(("text", "top"), [("2+sin(2*x)", math.pi / 4), ("-abs(x-0.33)", 0.33), ("x^3/3-x", -1)])
def test_the_walk_ends_at_the_nearest_top(text, top):
    *_, last = demo.climb(LESSON.parse({"f": text}))
    assert last.x == pytest.approx(top, abs=1e-3)


def test_steps():
    check_steps(
        "slopes-and-areas",
        distance=integrate.quad(np.square, 0, 3)[0],
        strips=0 + 1 + 4,
        product=math.factorial(4),
        chord=np.polyfit([1, 3], [1, 9], 1)[0],
        shrink=lambda h: ((1 + h) ** 2 - 1) / h,
        undo=integrate.quad(np.square, 2, 3)[0],
    )
    fewest = next(n for n in range(1, 99) if sum((3 * i / n) ** 2 * 3 / n for i in range(n)) >= 8)
    assert step_numbers("slopes-and-areas", "thinner")["n"] == fewest
    grid = np.linspace(-3, 3, 601)
    assert step_numbers("slopes-and-areas", "summit")["x"] == pytest.approx(grid[steps.TWO_PEAKS(grid).argmax()])
    assert steps.fog_walk()[-1].x == pytest.approx(-2, abs=1e-3)


def test_answers():
    def area_under(square, linear, a, b, **_):
        f = Polynomial([0, linear, square])
        return {"undo": f.integ(), "answer": integrate.quad(lambda x: square * x * x + linear * x, a, b)[0]}

    def uphill_step(p, q, x, y, rate, **_):
        def f(x, y):
            return p * x * y - x**2 - q * y**2

        gradient = np.array([f(x + 1, y) - f(x - 1, y), f(x, y + 1) - f(x, y - 1)]) / 2
        return {"gradient": gradient, "answer": np.array([x, y]) + rate * gradient}

    def fullest_tank(inflow, k, start, **_):
        time = optimize.brentq(lambda x: inflow - k * x * x, 0, 99)
        gain = integrate.quad(lambda x: inflow - k * x * x, 0, time)[0]
        return {"time": time, "gain": gain, "answer": start + gain}

    def best_weight(x1, x2, y1, y2, **_):
        def error(w):
            return (w * x1 - y1) ** 2 + (w * x2 - y2) ** 2

        return {
            "slope": lambda w: (error(w + 1) - error(w - 1)) / 2,
            "answer": np.linalg.lstsq([[x1], [x2]], [y1, y2], rcond=None)[0][0],
        }

    check_answers(
        "slopes-and-areas",
        sigma_sum=lambda n, a, b, **_: a * n * (n + 1) / 2 + n * b,
        slope_by_eye=lambda left, right, **_: (right - left) / 2,
        area_under=area_under,
        uphill_step=uphill_step,
        fullest_tank=fullest_tank,
        best_weight=best_weight,
    )
