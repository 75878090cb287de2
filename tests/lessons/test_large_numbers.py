import math
from bisect import bisect_left
from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, stats

from probtui.math.sampling.averages import coin_miss_chance, expected_heads
from probtui.math.sampling.limit_theorems import SOURCES, is_outside, worst_from_here
from probtui.math.sampling.seeds import generator
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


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
    def false_claim(n, streak, k):
        heads = np.arange(n + 1)
        p = stats.binom.pmf(heads, n, 0.5)
        spread = p @ (heads / n - 0.5) ** 2
        return {
            "due": 0.5 ** (streak + 1) / 0.5**streak,
            "surplus": 2 * (streak + stats.binom.mean(n - streak, 0.5)) - n,
            "gap": (p @ (2 * heads - n) ** 2) ** 0.5,
            "variance": spread,
            "bound": spread / (k * spread**0.5) ** 2,
        }

    def tosses_needed(p, epsilon, risk, **_):
        p, epsilon, risk = (Fraction(str(number)) for number in (p, epsilon, risk))
        spread = p * (1 - p) ** 2 + (1 - p) * p**2
        least = bisect_left(range(10**6), True, key=lambda n: spread <= risk * n * epsilon**2)
        return {"variance": spread, "bound": lambda n: float(spread / epsilon**2) / n, "answer": least}

    def after_a_streak(heads, first, more, **_):
        expected = sum((heads + new) * math.comb(more, new) for new in range(more + 1)) / 2**more
        return {"count": expected, "answer": expected / (first + more)}

    def relative_error(c):
        def mean_square(mu, sigma, centre=0):
            return np.mean((np.array([mu - sigma, mu + sigma]) - centre) ** 2)

        return {
            "below": mean_square,
            "above": lambda mu, sigma: mean_square(mu, sigma, c),
            "answer": lambda mu, sigma: mean_square(mu, sigma, c) / mean_square(mu, sigma),
        }

    def storage_margin(n, sigma, risk, **_):
        def bound(h):  # The total misses by h when the average misses by h/n
            return sigma**2 / (n * (h / n) ** 2)

        return {"variance": bound(1), "bound": bound, "answer": optimize.brentq(lambda h: bound(h) - risk, 1, 1e5)}

    def long_run_growth(up, down, p, **_):
        gain = math.prod(up if layer < round(100 * p) else down for layer in range(100)) ** (1 / 100)
        return {"log": math.log(gain), "answer": gain}

    check_answers(
        "large-numbers",
        bound_the_miss=lambda sigma, n, epsilon, **_: (sigma / epsilon) ** 2 / n,
        false_claim=false_claim,
        tosses_needed=tosses_needed,
        after_a_streak=after_a_streak,
        relative_error=relative_error,
        storage_margin=storage_margin,
        long_run_growth=long_run_growth,
    )


@pytest.mark.parametrize(("n", "epsilon"), [(1, "0.5"), (10, "0.1"), (37, "0.05"), (100, "0.1"), (500, "0.05")])
def test_the_exact_chance_of_a_miss_counts_the_edge(n, epsilon):
    missing = [k for k in range(n + 1) if abs(Fraction(k, n) - Fraction(1, 2)) >= Fraction(epsilon)]
    assert coin_miss_chance(n, float(epsilon)) == pytest.approx(stats.binom.pmf(missing, n, 0.5).sum())


def test_a_streak_is_never_paid_back():
    assert expected_heads(10, [0, 4, 10, 11, 1000]).tolist() == [0, 4, 10, 10.5, 505]


def test_steps():
    check_steps(
        "large-numbers",
        streak=10 + stats.binom.mean(90, 0.5),
        mean_square=lambda n: stats.bernoulli.var(0.5) / n,
        floor=Fraction(2, 5) / 10**2,
        loose=2 * stats.binom.cdf(40, 100, 0.5),
        cauchy=2 * stats.cauchy.sf(1),
    )
    streak, gap, floor, laser = (step_numbers("large-numbers", name) for name in ("streak", "gap", "floor", "laser"))
    assert (streak["surplus"], streak["expected_share"]) == (5, 0.55)
    assert [gap["was_gap"], gap["gap"]] == pytest.approx(2 * stats.binom.std([30, 1000], 0.5))
    assert gap["gap_share"] == pytest.approx(gap["gap"] / 1000)
    assert floor["answer"] > floor["mean_square"] == pytest.approx(stats.binom.var(100, 0.5) / 100**2)
    assert [laser["beyond_10"], laser["beyond_100"]] == pytest.approx(1 - np.arctan([10, 100]) / (np.pi / 2))
