from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from scipy import integrate, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.expectation.steps import both_pointers
from probtui.math.moments.tents import Tents
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize("weights", [(1,) * 6, (5, 0, 2), (0, 7), (10**12, 1, 3, 0), tuple(range(12))])
@pytest.mark.parametrize(("f", "power"), [("x", 1), ("square", 2)])
def test_expectation_agrees_with_fractions(weights, f, power):
    def moment(order):
        return Fraction(sum(weight * face**order for face, weight in enumerate(weights, 1)), sum(weights))

    shown = values("expectation", weights=",".join(map(str, weights)), f=f)
    assert shown["expectation"] == pytest.approx(float(moment(power)), rel=1e-14)
    assert shown["f_of_mean"] == pytest.approx(float(moment(1) ** power), rel=1e-14)


def test_rolls_follow_the_weights_and_never_show_an_empty_face():
    n, p = 100_000, np.array([0, 0.5, 0, 0.2, 0.3, 0])
    shown = values("expectation", weights="0,5,0,2,3,0", f="square", n=n)
    assert not shown["sample_shares"][p == 0].any()
    assert stats.chisquare(n * shown["sample_shares"][p > 0], n * p[p > 0]).pvalue > 0.001
    assert shown["sample_mean"] == pytest.approx(shown["sample_shares"] @ np.arange(1, 7) ** 2)


def test_raising_n_adds_one_roll():
    counts = [np.round(n * values("expectation", n=n)["sample_shares"]) for n in (200, 201)]
    assert sorted(counts[1] - counts[0]) == [0, 0, 0, 0, 0, 1]


def test_quoted_numbers():
    assert load_lesson("expectation").quoted == pytest.approx(
        {"mean": 3.5, "mean_squared": 12.25, "mean_square": 91 / 6}
    )


@pytest.mark.parametrize(
    ("weights", "terms"),
    [("1,1,1,1,1,1", "1/6×1 + 1/6×2 + … + 1/6×6"), ("0.1,0.2", "1/3×1 + 2/3×2"), ("1,3", "0.25×1")],
)
def test_the_sum_on_screen_is_exact(weights, terms):
    assert terms in Learner().open("expectation", weights=weights).text


def test_answers():
    def false_claim(x, p, a, b, top, **_):
        x = np.array(x)
        made = {
            "most_likely": x,
            "linear": a * x + b,
            "indicator": x == top,
            "reciprocal": 1 / x,
            "product": x * (10 - x),
        }
        return {name: np.average(values, weights=p) for name, values in made.items()}

    def linearity(total, red, black, draws, a, b, **_):
        x, y = np.array([(x, y) for x in range(draws + 1) for y in range(draws + 1 - x)]).T
        hands = special.comb(red, x) * special.comb(black, y) * special.comb(total - red - black, draws - x - y)
        return {
            "second": np.mean([second < red for _, second in permutations(range(total), 2)]),
            "means": [np.average(count, weights=hands) for count in (x, y)],
            "answer": np.average(a * x - y + b, weights=hands),
        }

    def busy_servers(m, kind, **_):
        def expected(n):
            """From the joint distribution of how many servers have had no request, and how many just one."""
            states = {(m, 0): 1.0}
            for _ in range(n):
                before, states = states, Counter()
                for (idle, single), p in before.items():
                    states[idle - 1, single + 1] += p * idle / m
                    states[idle, single - 1] += p * single / m
                    states[idle, single] += p * (m - idle - single) / m
            return sum(p * (m - idle if kind == "some" else single) for (idle, single), p in states.items())

        return {
            "idle": lambda n: stats.binom.pmf(0, n, 1 / m),
            "indicator": lambda n: expected(n) / m,
            "answer": expected,
        }

    def soup_sold(most, made, **_):
        def integral(f, low, high):
            return integrate.quad(lambda x: f(x) * (most - x), low, high, points=[made])[0]

        c = 1 / integral(lambda _: 1, 0, most)
        parts = {"out": integral(lambda _: c, made, most), "part": integral(lambda x: c * x, 0, made)}
        return parts | {"constant": c, "answer": integral(lambda x: c * min(x, made), 0, most)}

    check_answers(
        "expectation",
        loaded_die=lambda p, **_: np.average([1, 2, 3, 4], weights=p),
        mean_square=lambda p, **_: p[0] + 4 * p[1] + 9 * p[2],
        balance_by_eye=lambda x, p, **_: np.repeat(x, np.rint(10 * np.array(p)).astype(int)).mean(),
        false_claim=false_claim,
        linearity=linearity,
        busy_servers=busy_servers,
        soup_sold=soup_sold,
    )


def triangles(weights):
    return [(weight / sum(weights), stats.triang(0.5, face - 1, 2)) for face, weight in enumerate(weights, 1)]


@pytest.mark.parametrize("weights", [(1,) * 6, (5, 0, 2), (0, 7)])
def test_the_density_is_a_mixture_of_triangles(weights):
    parts, tents = triangles(weights), Tents(np.array(weights) / sum(weights))
    for x in (0.3, 1, 1.7, 2.5, 9):
        assert tents.density(x) == pytest.approx(sum(p * one.pdf(x) for p, one in parts))
        assert tents.cdf(x) == pytest.approx(sum(p * one.cdf(x) for p, one in parts))
        below = integrate.quad(tents.density_of_square, 0, x**2, points=np.arange(int(x) + 1) ** 2)[0]
        assert below == pytest.approx(tents.cdf(x))
    for f, power in (("x", 1), ("square", 2)):
        shown = values("expectation", weights=",".join(map(str, weights)), f=f, variable="density", n=10**6)
        assert shown["expectation"] == pytest.approx(sum(p * one.moment(power) for p, one in parts))
        assert shown["sample_mean"] == pytest.approx(shown["expectation"], rel=0.004)


def test_steps():
    wheel = stats.rv_discrete(values=([1, 2, 6], [0.5, 0.3, 0.2]))
    own_coats = np.mean([np.sum(np.array(order) == np.arange(6)) for order in permutations(range(6))])
    check_steps(
        "expectation",
        long_run=wheel.mean(),
        hundred=50 * 1 + 30 * 2 + 20 * 6,
        square=wheel.moment(2),
        gala=0.5 * 15 + 0.3 * 25 + 0.2 * 65,
        coats=own_coats,
    )
    assert step_numbers("expectation", "long_run")["sample_mean"] == pytest.approx(2.3, abs=0.05)


def test_the_queue_balances_beyond_its_median():
    numbers = step_numbers("expectation", "queue")
    parts = triangles(numbers["weights"])
    assert sum(p * one.cdf(numbers["median"]) for p, one in parts) == pytest.approx(0.5)
    assert numbers["median"] < numbers["expectation"] == pytest.approx(sum(p * one.mean() for p, one in parts))


def test_the_two_pointers_are_linked_and_their_means_add():
    assert both_pointers() == pytest.approx(np.array([[2, 1, 2], [1, 2, 0], [2, 0, 0]]) / 10)
    assert step_numbers("expectation", "pointers")["total_mean"] == pytest.approx(2 * 2.3)
