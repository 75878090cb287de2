import math
from decimal import Decimal

import mpmath
import numpy as np
import pytest
from scipy import optimize, stats

from probtui.lessons import load_lesson
from probtui.lessons.nll.steps import PATH
from probtui.math.estimation.example_losses import descent
from probtui.math.information.underflow import scientific
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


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
    def which_loss(family, scale, **_):
        noise = {"gaussian": stats.norm, "laplace": stats.laplace}[family]
        return lambda y, m: noise.logpdf(m, m, scale) - noise.logpdf(y, m, scale)

    def false_claim(a, b, k, density, slopes):
        return {
            "same_best": "A" if mpmath.exp(-a) > mpmath.exp(-b) else "B",
            "negative": math.log(1 / density),
            "gradient_sum": -math.log(math.prod(math.exp(-slope) for slope in slopes)),
            "log_afterwards": "positive" if math.exp(-a) else "zero",
            "repeated": -mpmath.log(mpmath.exp(-a) ** k),
        }

    def first_zero(power, p, **_):
        product, limit, count = Decimal(1), Decimal(10) ** -power, 0
        while product >= limit:
            product, count = product * Decimal(str(p)), count + 1
        return {"product": lambda n: math.log(p**n), "limit": limit.ln(), "answer": count}

    def descent_step(sigma, rate, batch, start, **_):
        below, above = -stats.norm.logpdf(batch, [[start - 0.5], [start + 0.5]], sigma).mean(axis=1)
        return {"slope": above - below, "answer": start - rate * (above - below)}

    def paper_loss(a, c, sigma, **_):
        square = -np.diff(stats.norm.logpdf([0, 1], scale=sigma))[0]
        # Errors of √c in y and of a in z cost the same in J, so they must in the NLL.
        b = optimize.brentq(lambda b: a / b - square * c, 1e-4, 1e4)
        return {"square": square, "size": -np.diff(stats.laplace.logpdf([0, 1], scale=b))[0], "answer": b}

    def cut_short(n, days):
        def nll(rate, k, s):
            return -math.log((rate * math.exp(-rate * s / k)) ** k * math.exp(-rate * days) ** (n - k))

        def best(k, s):
            return optimize.minimize_scalar(nll, bounds=(1e-5, 0.1), args=(k, s), options={"xatol": 1e-12}).x

        return {"survivor": lambda rate: -stats.expon.logsf(days, scale=1 / rate), "nll": nll, "answer": best}

    check_answers(
        "nll",
        total_loss=lambda probabilities, **_: -mpmath.log(mpmath.fprod(probabilities)),
        which_loss=which_loss,
        false_claim=false_claim,
        first_zero=first_zero,
        descent_step=descent_step,
        paper_loss=paper_loss,
        cut_short=cut_short,
    )


@pytest.mark.parametrize(("model", "noise"), [("gaussian", stats.norm), ("laplace", stats.laplace)])
@pytest.mark.parametrize("points", [[3, 4, 5, 7, 11], [2.5], [-40, 0, 1, 90]])
def test_losses_agree_with_scipy(model, noise, points):
    shown, losses = values("nll", model=model, points=points, prediction=1.5), -noise.logpdf(points, 1.5, 2)
    best = noise.fit(points, fscale=2)[0]
    assert shown["losses"] == pytest.approx(losses)
    assert (shown["total_loss"], shown["best_prediction"]) == pytest.approx((losses.sum(), best))
    assert shown["least_loss"] == pytest.approx(-noise.logpdf(points, best, 2).sum())


def test_each_stem_is_as_tall_as_its_loss():
    lesson = load_lesson("nll")
    stems = lesson.scene(lesson.defaults).picture.parts[0].layers[2]
    assert stems.y1 == pytest.approx(-stats.norm.logpdf(stems.x0, 4, 2))


def test_descent_follows_the_slope_of_each_squared_error():
    assert descent([10, 0], start=2, rate=0.25) == [2, 4, 3]
    assert descent([7] * 20, start=2, rate=0.1)[-1] == pytest.approx(7 - 5 * 0.9**20)


def test_steps():
    days = np.array([3, 4, 5, 7, 11])
    square = stats.norm.logpdf(0, 0, 2) - stats.norm.logpdf(6, 0, 2)
    check_steps("nll", logs=600 * mpmath.log(0.2), square=square, laplace=np.median(days), pull=days.mean() - 4)
    product = step_numbers("nll", "product")
    assert multiplied(product["p"], product["n"], "float64") == 0
    assert step_numbers("nll", "lower")["best_prediction"] == days.mean()
    lifetimes = stats.gamma(2, scale=3)
    best = optimize.minimize_scalar(lambda prediction: lifetimes.expect(lambda y: (y - prediction) ** 2)).x
    assert best == pytest.approx(lifetimes.mean(), rel=1e-5)
    assert min(PATH[60:]) < days.mean() < max(PATH[60:])
    assert PATH[60:] == pytest.approx([days.mean()] * len(PATH[60:]), abs=1.2)
