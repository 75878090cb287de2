from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from scipy import stats

from probtui.math.sampling.limit_theorems import SOURCES, is_outside, worst_from_here
from probtui.math.sampling.seeds import generator
from tests.support.lessons import check_answers, values


@pytest.mark.parametrize(
    ("source", "oracle"), [("coin", stats.bernoulli(0.5)), ("die", stats.randint(1, 7)), ("exponential", stats.expon())]
)
def test_the_bound_is_chebyshevs_capped_at_one(source, oracle):
    shown = values("large-numbers", source=source, n=437, epsilon=0.2)
    assert shown["mean"] == pytest.approx(oracle.mean())
    assert shown["chebyshev_bound"] == pytest.approx(oracle.var() / (437 * 0.04))
    assert values("large-numbers", source=source, n=2, epsilon=0.01)["chebyshev_bound"] == 1


@pytest.mark.parametrize(
    ("source", "n", "epsilon", "chance"),
    [
        ("coin", 10, 0.1, 1 - stats.binom.pmf(5, 10, 0.5)),
        ("die", 1, 1.5, 2 / 3),
        ("exponential", 50, 0.1, stats.gamma.cdf(45, 50) + stats.gamma.sf(55, 50)),
        ("cauchy", 1000, 0.5, 2 * stats.cauchy.sf(0.5)),
    ],
)
def test_the_share_outside_agrees_with_theory(source, n, epsilon, chance):
    shares = [values("large-numbers", source=source, n=n, epsilon=epsilon, seed=seed) for seed in range(10)]
    share = np.mean([shown["fraction_outside"] for shown in shares])
    assert share == pytest.approx(chance, abs=4 * (chance * (1 - chance) / 1000) ** 0.5)


def test_cauchy_has_no_mean_and_no_bound():
    shown = values("large-numbers", source="cauchy")
    assert shown["mean"] is None
    assert shown["chebyshev_bound"] is None


def test_the_edge_of_the_band_is_outside():
    assert is_outside([0.6 - 0.5, 0.0999], 0.1).tolist() == [True, False]


def test_runs_inside_now_may_leave_later():
    assert worst_from_here(np.array([3, 1, 2, 0])).tolist() == [3, 2, 2, 0]
    early, late = values("large-numbers", n=50), values("large-numbers", n=1000)
    assert early["fraction_outside_from_n"] > early["fraction_outside"] > late["fraction_outside_from_n"] == 0


@pytest.mark.parametrize("n", [1, 37, 130])
def test_now_or_later_looks_at_every_step(n):
    tosses = np.array([SOURCES["coin"].sample(2000, generator(3, run)) for run in range(100)]).astype(int)
    steps = np.arange(1, 2001)
    outside = np.abs(10 * tosses.cumsum(axis=1) - 5 * steps) >= steps
    shown = values("large-numbers", n=n, seed=3)
    assert shown["fraction_outside"] == outside[:, n - 1].mean()
    assert shown["fraction_outside_from_n"] == outside[:, n - 1 :].any(axis=1).mean()


def test_answers():
    def tosses(epsilon, risk):
        return next(n for n in count(25, 25) if 4 * n * Fraction(str(epsilon)) ** 2 * Fraction(str(risk)) >= 1)

    check_answers(
        "large-numbers",
        bound_the_miss=lambda sigma, n, epsilon, **_: (sigma / epsilon) ** 2 / n,
        tosses_needed=tosses,
        after_a_streak=lambda heads, first, more, **_: (heads + stats.binom.mean(more, 0.5)) / (first + more),
    )
