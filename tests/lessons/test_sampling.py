import math
import unicodedata
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.sampling.demo import SHAPES
from probtui.math.sampling.methods import invert, pick
from probtui.math.sampling.seeds import generator
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def humps(function):
    return lambda x: 0.6 * function(x, -2, 0.6) + 0.4 * function(x, 2, 0.6)


ORACLES = {
    "gaussian": (stats.norm.pdf, stats.norm.cdf, stats.norm.sf),
    "exponential": (stats.expon.pdf, stats.expon.cdf, stats.expon.sf),
    "bimodal": tuple(map(humps, (stats.norm.pdf, stats.norm.cdf, stats.norm.sf))),
}


@pytest.mark.parametrize("shape", ORACLES)
def test_curves_mean_and_standard_error(shape):
    density, cdf, _ = ORACLES[shape]
    mean, square = (integrate.quad(lambda x, k=k: x**k * density(x), -12, 40, points=[0])[0] for k in (1, 2))
    shown, x = values("sampling", shape=shape, n=400), np.linspace(-4, 6, 21)
    assert shown["true_mean"] == pytest.approx(mean, abs=1e-9)
    assert shown["standard_error"] == pytest.approx((square - mean**2) ** 0.5 / 20)
    assert SHAPES[shape].density(x) == pytest.approx(density(x))
    assert SHAPES[shape].cdf(x) == pytest.approx(cdf(x))


@pytest.mark.parametrize("shape", ORACLES)
@pytest.mark.parametrize("u", [1e-100, 0.02, 0.5, 0.6, 0.98, 1 - 1e-13])
def test_the_inverse_undoes_the_cdf_in_both_tails(shape, u):
    _, cdf, survival = ORACLES[shape]
    x = values("sampling", shape=shape, u=u)["inverse"]
    assert [cdf(x), survival(x)] == pytest.approx([u, 1 - u], rel=1e-9, abs=0)


def test_the_ends_of_u():
    inverses = [values("sampling", shape=shape, u=u)["inverse"] for shape in ORACLES for u in (0, 1)]
    assert inverses == [None, None, 0, None, None, None]


def test_the_inverse_is_the_least_x_at_jumps_and_flat_stretches():
    die = stats.randint(1, 7)
    assert [invert(die.cdf, u, 0, 7) for u in (0.4, 0.5, 0.51)] == pytest.approx([3, 3, 4])
    assert [pick([0.5, 0, 0.5], u) for u in (0.4, 0.5, 0.51)] == [0, 0, 2]


@pytest.mark.parametrize("shape", ORACLES)
def test_samples_follow_the_distribution_and_extend(shape):
    sample = SHAPES[shape].sample(20_000, generator(3))
    assert stats.kstest(sample, ORACLES[shape][1]).pvalue > 0.001
    for n in (1, 37):
        shown = values("sampling", shape=shape, n=n, seed=3)
        assert shown["sample_mean"] == pytest.approx(sample[:n].mean())
        assert shown["error"] == pytest.approx(abs(sample[:n].mean() - shown["true_mean"]))


def test_the_standard_error_is_the_typical_miss():
    runs = [values("sampling", shape="exponential", n=25, seed=seed) for seed in range(400)]
    assert np.sqrt(np.mean([run["error"] ** 2 for run in runs])) == pytest.approx(runs[0]["standard_error"], rel=0.12)


def test_quoted_numbers():
    cdf = ORACLES["bimodal"][1]
    expected = {"beyond_2": 2 * stats.norm.sf(2), "valley": cdf(0.5) - cdf(-0.5)}
    assert load_lesson("sampling").quoted == pytest.approx(expected)


def test_answers():
    def solve(f, height):
        return optimize.brentq(lambda x: f(x) - height, 0, 1000)

    def false_claim(mean, n, spent, u):
        def area(power, start=0, centre=0):
            return integrate.quad(lambda x: (x - centre) ** power * math.exp(-x / mean) / mean, start, 40 * mean)[0]

        sd = area(2, centre=mean) ** 0.5
        return {
            "histogram": sd,
            "error": (n * sd**2) ** 0.5 / n,
            "overdue": area(1, spent, spent) / area(0, spent),
            "height": 1 - area(0, stats.expon.ppf(u, scale=mean)),
            "beyond": area(0, mean),
        }

    def draw_from_a_table(us, **table):
        totals = list(accumulate(Fraction(str(table[f"p{x}"])) for x in range(1, 6)))
        draws = [next(x for x, total in enumerate(totals, 1) if total >= Fraction(str(u))) for u in us]
        return {"cdf": totals, "answer": draws}

    def write_a_sampler(least, steeper, **_):
        steeper = unicodedata.digit(steeper)
        return {
            "constant": 1 / integrate.quad(lambda x: x**-steeper, least, np.inf)[0],
            "cdf": lambda x: stats.pareto.cdf(x, steeper - 1, scale=least),
            "answer": lambda u: stats.pareto.ppf(u, steeper - 1, scale=least),
        }

    def slowest_worker(n, mean, chance, **_):
        def none_late(t):
            return special.bdtr(0, n, math.exp(-t / mean))

        deadline = solve(none_late, chance)
        return {"all": none_late, "late": math.exp(-deadline / mean), "answer": deadline}

    check_answers(
        "sampling",
        samples_needed=lambda n, now, target, **_: n * (now / target) ** 2,
        draw_a_wait=lambda u, mean, **_: solve(lambda x: 1 - math.exp(-x / mean), u),
        draw_by_eye=lambda mu, sigma, u: solve(lambda x: special.ndtr((x - mu) / sigma), u),
        false_claim=false_claim,
        draw_from_a_table=draw_from_a_table,
        write_a_sampler=write_a_sampler,
        slowest_worker=slowest_worker,
    )


def test_steps():
    chest = stats.rv_discrete(values=([1, 2, 3], [0.5, 0.3, 0.2]))
    check_steps("sampling", chest=chest.cdf(2), solve=stats.expon.ppf, precision=50**2)
    assert step_numbers("sampling", "chest")["totals"] == pytest.approx(chest.cdf([1, 2, 3]))
    further = stats.expon.expect(lambda x: x - 1, lb=1, conditional=True)
    assert step_numbers("sampling", "overdue")["true_mean"] == pytest.approx(further)
    assert step_numbers("sampling", "cdf")["still"] == pytest.approx(stats.expon.sf(1))
    assert step_numbers("sampling", "trace")["inverse"] == pytest.approx(stats.expon.ppf(0.86))
    assert step_numbers("sampling", "precision")["standard_error"] == pytest.approx(0.02)
    assert (np.diff(stats.expon.ppf(np.linspace(0.05, 0.95, 10)), 2) > 0).all(), "the gaps grow as the CDF flattens"


def test_more_draws_are_as_spread_out():
    shown = step_numbers("sampling", "more")
    sample = stats.expon.ppf(generator(4).random(10_000))
    assert [shown["was_spread"], shown["spread"]] == pytest.approx([sample[:100].std(ddof=1), sample.std(ddof=1)])
    assert shown["spread"] == pytest.approx(shown["was_spread"], rel=0.2)
