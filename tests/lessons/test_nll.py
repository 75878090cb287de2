import math

import mpmath
import numpy as np
import pytest

from probtui.lessons import load_lesson
from probtui.math.information.underflow import scientific
from tests.support.learner import Learner
from tests.support.lessons import check_answers, values


def multiplied(p, n, precision):
    number = getattr(np, precision)
    product = number(1)
    with np.errstate(under="ignore"):
        for _ in range(n):
            product *= number(p)
    return float(product)


@pytest.mark.parametrize("precision", ["float64", "float32"])
@pytest.mark.parametrize(("p", "n"), [(0.2, 0), (0.2, 60), (0.2, 460), (0.2, 600), (0.6, 2000), (0.95, 2000), (1, 9)])
def test_values_agree_with_a_plain_loop(p, n, precision):
    shown = values("nll", p=p, n=n, precision=precision)
    assert shown["product"] == multiplied(p, n, precision)
    assert shown["log_sum"] == pytest.approx(float(n * mpmath.log(p)), rel=1e-13)
    assert shown["nll"] == -shown["log_sum"]


@pytest.mark.parametrize(
    ("p", "precision", "death"),
    [(0.2, "float64", 463), (0.2, "float32", 65), (0.5, "float64", 1075), (1e-50, "float32", 1)],
)
def test_underflow_is_the_first_zero_whatever_n_is(p, precision, death):
    assert values("nll", p=p, n=0, precision=precision)["underflow_at"] == death
    assert multiplied(p, death - 1, precision) > 0 == multiplied(p, death, precision)


def test_above_a_half_the_product_sticks():
    shown = values("nll", p=0.6, n=100_000)
    assert (shown["product"], shown["underflow_at"], shown["condition"]) == (5e-324, None, "stuck")


def test_a_true_zero_is_not_underflow():
    shown = values("nll", p=0)
    assert (shown["product"], shown["log_sum"], shown["underflow_at"]) == (0, -math.inf, None)


def test_the_true_product_is_written_beyond_the_range_of_floats():
    assert mpmath.nstr(mpmath.mpf("0.2") ** 600, 3).replace("-", "−") in Learner().open("nll").text
    assert scientific(math.log(9.999e-7)) == (1, -6)


def test_quoted_numbers():
    quoted = load_lesson("nll").quoted
    assert (quoted["death_64"], quoted["death_32"]) == (463, 65)
    assert quoted["after_100"] == pytest.approx(5.0**-100, rel=1e-12, abs=0)


@pytest.mark.parametrize(("n", "precision", "digits"), [(460, "float64", 2), (450, "float64", 9), (60, "float32", 3)])
def test_a_fading_product_says_how_many_digits_it_has(n, precision, digits):
    assert len(str(int(mpmath.mpf("0.2") ** n / float(np.finfo(precision).smallest_subnormal)))) == digits
    assert f"{digits}-digit" in Learner().open("nll", n=n, precision=precision).text


def test_answers():
    losses = {"categorical": "cross_entropy", "gaussian": "squared", "laplace": "absolute"}
    check_answers(
        "nll",
        total_loss=lambda probabilities, **_: -mpmath.log(mpmath.fprod(probabilities)),
        first_zero=lambda power, lost_power, **_: math.ceil(lost_power / power),
        which_loss=lambda model: losses[model.key],
    )
