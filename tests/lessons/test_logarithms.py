import math
from decimal import Decimal

import mpmath
import numpy as np
import pytest
from scipy import optimize, special

from probtui.lessons import load_lesson
from probtui.lessons.logarithms import demo, steps
from probtui.model.layers import Marks
from probtui.text.wording import Wording
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON, WORDS = load_lesson("logarithms"), Wording(lesson="logarithms")


@pytest.mark.parametrize(
    ("a", "b"), [("4", "3"), ("1e300", "1e300"), ("1e-300", "3e-290"), ("0.1", "10"), ("1e-9", "1000000001")]
)
def test_values_agree_with_mpmath(a, b):
    with mpmath.workdps(40):
        product = mpmath.mpf(str(Decimal(a) * Decimal(b)))
        logs = {"log_product": mpmath.log(product), "log_a": mpmath.log(a), "log_b": mpmath.log(b)}
        logs |= {"bits": mpmath.log(product, 2), "log_product_in_base": mpmath.log10(product)}
    expected = {name: float(log) for name, log in logs.items()}
    assert values("logarithms", a=a, b=b, base=10) == pytest.approx(expected, rel=1e-13, abs=0)


def test_only_positive_numbers_have_logs():
    assert values("logarithms", a=0)["log_product"] is None
    assert values("logarithms", b=-1)["log_product"] is None
    both = values("logarithms", a=-2, b=-3)
    assert (both["log_a"], both["log_product"]) == (None, pytest.approx(math.log(6)))


def test_the_arrows_lie_end_to_end_under_the_right_numbers():
    rulers = LESSON.scene(LESSON.parse({"a": "8", "b": "0.25", "base": "2"})).picture.parts[0]
    tips = [layer.x for layer in rulers.layers if isinstance(layer, Marks) and layer.name]
    assert tips == pytest.approx([3, 1, 1])
    assert [WORDS(demo.number_at("2", power)) for power in (-2, 0, 3, -40)] == ["1/4", "1", "8", "2⁻⁴⁰"]


@pytest.mark.parametrize(("log", "text"), [(math.log(12), "12"), (600 * math.log(10), "1 × 10⁶⁰⁰")])
def test_a_product_of_any_size_is_written(log, text):
    assert WORDS(demo.power_of_ten(log)) == text


def test_quoted_numbers():
    expected = {"nat_in_bits": np.log2(np.e), "small": np.log(1.01), "together": special.logsumexp([-1000, -1000])}
    assert LESSON.quoted == pytest.approx(expected)


def test_steps():
    check_steps("logarithms", midway=2**3, count=9, merge=6, power=lambda n: np.log2(8**n), undo=7, bits=np.log2(1000))
    assert step_numbers("logarithms", "ducks")["second"] == pytest.approx(-3)
    assert WORDS(steps.instalments(6).rows[-1][-1]) == f"{math.e:.5f}"
    assert [WORDS(row[1]) for row in steps.halvings(None).rows[1:]] == ["7.889 × 10⁻³¹", "9.333 × 10⁻³⁰²", "0"]


def test_answers():
    def time_to_grow(percent, factor, **_):
        months = optimize.brentq(lambda t: (1 + percent / 100) ** t - factor, 0, 200)
        return {"each": np.log1p(percent / 100), "answer": months}

    def tiny_product(factor, n, each, **_):
        assert each == pytest.approx(np.log10(factor), abs=5e-8)
        digits, _, power = f"{(10**each) ** n:.10e}".partition("e")
        return {"log": np.log10((10**each) ** n), "answer": [float(digits), int(power)]}

    def add_in_logs(first, second, **_):
        x, y = mpmath.exp(first), mpmath.exp(second)
        return {"ratio": float(y / x), "answer": float(mpmath.log(x / (x + y)))}

    def power_law(before, after, growth, target, **_):
        k = optimize.brentq(lambda k: before / growth**k - after, 0, 2)
        return {"k": k, "answer": (after / target) ** (1 / k)}

    check_answers(
        "logarithms",
        from_known_logs=lambda first, second, k, **_: np.log(np.exp(first) ** k / np.exp(second)),
        expand=lambda m, divisor, **_: lambda u, v: np.log2((2**u) ** m * np.sqrt(2**v) / divisor),
        time_to_grow=time_to_grow,
        tiny_product=tiny_product,
        add_in_logs=add_in_logs,
        power_law=power_law,
    )
