from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.clt.demo import simulate
from probtui.math.sampling.averages import exponential_z_density, exponential_z_tail
from probtui.model.layers import Bars
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

ORACLES = {"coin": stats.bernoulli(0.5), "die": stats.randint(1, 7), "exponential": stats.expon()}
MANY = 40_000


def bars(**settings):
    lesson = load_lesson("clt")
    picture = lesson.scene(lesson.parse({name: str(value) for name, value in settings.items()})).picture
    return next(layer for layer in picture.parts[1].layers if isinstance(layer, Bars))


@pytest.mark.parametrize("source", ORACLES)
@pytest.mark.parametrize("n", [1, 7, 50])
def test_the_means_spread_by_the_standard_error(source, n):
    shown, oracle = values("clt", source=source, n=n, repeats=MANY), ORACLES[source]
    assert shown["standard_error"] == pytest.approx(oracle.std() / n**0.5, rel=1e-12)
    assert shown["sd_of_means"] == pytest.approx(oracle.std() / n**0.5, rel=0.03)
    assert shown["skewness"] == pytest.approx(oracle.stats("s") / n**0.5, abs=1e-12)


def test_exponential_tails_are_still_unequal_at_thirty():
    shown, mean, error = values("clt", n=30, repeats=MANY), stats.gamma(30, scale=1 / 30), 30**-0.5
    assert shown["lower_tail"] == pytest.approx(mean.cdf(1 - 2 * error), abs=0.002)
    assert shown["upper_tail"] == pytest.approx(mean.sf(1 + 2 * error), abs=0.003)
    assert load_lesson("clt").quoted["tail"] == pytest.approx(stats.norm.sf(2))


def test_a_mean_of_exactly_two_standard_errors_is_in_neither_tail():
    shown = values("clt", source="coin", n=100, repeats=MANY)
    assert [shown["lower_tail"], shown["upper_tail"]] == pytest.approx([stats.binom.sf(60, 100, 0.5)] * 2, abs=0.003)


def test_one_draw_keeps_the_shape_of_the_source():
    drawn = bars(n=1, repeats=MANY)
    assert drawn.height == pytest.approx(stats.expon.pdf(drawn.x + 1), abs=0.03)
    drawn = bars(source="coin", n=1, repeats=MANY)
    assert drawn.x[drawn.height > 0] == pytest.approx([-1, 1])


@pytest.mark.parametrize("source", ["coin", "die"])
@pytest.mark.parametrize("n", [15, 30, 70, 100, 333])
def test_lattice_means_show_no_comb(source, n):
    drawn = bars(source=source, n=n, repeats=MANY)
    assert drawn.height == pytest.approx(stats.norm.pdf(drawn.x), abs=0.025)


@pytest.mark.parametrize("n", [1, 100])
def test_cauchy_means_stay_cauchy(n):
    shown = values("clt", source="cauchy", n=n, repeats=MANY)
    assert shown["standard_error"] is None
    assert shown["skewness"] is None
    assert shown["quartiles"] == pytest.approx([-1, 1], abs=0.05)
    assert shown["off_the_plot"] == pytest.approx(2 * stats.cauchy.sf(4), abs=0.007)
    drawn = bars(source="cauchy", n=n, repeats=MANY)
    assert drawn.height == pytest.approx(stats.cauchy.pdf(drawn.x), abs=0.02)


@pytest.mark.parametrize("source", [*ORACLES, "cauchy"])
def test_raising_n_or_repeats_extends_the_same_samples(source):
    first, means = simulate(source, 5, 250, 3)
    assert np.array_equal(simulate(source, 9, 250, 3)[0][:5], first)
    assert simulate(source, 5, 700, 3)[1][:250] == pytest.approx(means)
    assert values("clt", source=source, n=5, seed=3)["first_mean"] == pytest.approx(sum(first) / 5)


def test_one_mean_has_no_spread():
    assert values("clt", repeats=1)["sd_of_means"] is None


def test_answers():
    def printed(z):
        return special.ndtr(z).round(4)

    def false_claim(sigma, n, above, reach, tickets, **_):
        return {
            "data": above,
            "means": special.ndtr(0),
            "exact_error": (4 * (sigma / 4) ** 2) ** 0.5,
            "total": (n * sigma**2) ** 0.5,
            "cauchy": n * (reach / n),  # The scales of Cauchy draws add
            "thirty": special.bdtr(30 // tickets, 30, 1 / tickets),
        }

    def mean_between(mu, sigma, n, low, high, **_):
        ends = (n * np.array([low, high]) - n * mu) / (n * sigma**2) ** 0.5
        return {"error": (sigma**2 / n) ** 0.5, "ends": ends, "answer": np.diff(printed(ends))[0]}

    def rounding_errors(unit, n, limit, **_):
        one = integrate.quad(lambda x: x**2 / unit, -unit / 2, unit / 2)[0]
        sd = (n * one) ** 0.5
        return {"one": one, "total": sd, "answer": printed(-limit / sd) + 1 - printed(limit / sd)}

    def time_to_allow(chance, fixed, **_):
        z = special.ndtri(chance).round(2)
        return {
            "mean": lambda n, mu: n * mu + n * fixed,
            "sd": lambda n, sigma: (n * sigma**2) ** 0.5,
            "answer": lambda n, mu, sigma: n * (fixed + mu + z * sigma / n**0.5),
        }

    check_answers(
        "clt",
        z_of_a_mean=lambda mu, sigma, n, mean, **_: (n * mean - n * mu) / (n * sigma**2) ** 0.5,
        needed_n=lambda sigma, target, **_: Fraction(str(sigma)) ** 2 / Fraction(str(target)) ** 2,
        predict_repeats=lambda sigma, n, **_: (n * (sigma / n) ** 2) ** 0.5,
        false_claim=false_claim,
        mean_between=mean_between,
        rounding_errors=rounding_errors,
        time_to_allow=time_to_allow,
    )


def test_a_very_large_n_extends_the_same_sample():
    assert values("clt", n=100_000)["sd_of_means"] == pytest.approx(100_000**-0.5, rel=0.2)
    assert simulate("exponential", 100_000, 200, 0)[0][:5].tolist() == simulate("exponential", 5, 1, 0)[0].tolist()


@pytest.mark.parametrize("n", [1, 2, 30, 100])
def test_the_exact_distribution_of_an_exponential_z(n):
    oracle, z = stats.gamma(n, loc=-(n**0.5), scale=n**-0.5), np.linspace(-3.9, 6, 12)
    assert exponential_z_density(z, n) == pytest.approx(oracle.pdf(z))
    assert [exponential_z_tail(one, n) for one in z] == pytest.approx(oracle.sf(z))


def test_steps():
    check_steps(
        "clt",
        dice=Fraction(sum(a + b == 7 for a, b in product(range(1, 7), repeat=2)), 36),
        standardise=0.3 / stats.gamma.std(25, scale=1 / 25),
        queue=round(stats.norm.sf(1), 2),
        tail=round(10_000 * stats.gamma.sf(30 + 3 * 30**0.5, 30)),
    )
    queue = step_numbers("clt", "queue")
    assert [queue["late"], queue["within"], queue["exact"]] == pytest.approx([1, 0.68, stats.gamma.sf(110, 100)])
    assert step_numbers("clt", "tail")["bell_days"] == pytest.approx(10_000 * stats.norm.sf(3))
    assert step_numbers("clt", "shape")["skewness"] < 0.5 < 1 < step_numbers("clt", "repeats")["skewness"]
