import math
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import NormalDist

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.lessons.binomial import pictures
from probtui.model.layers import Bars, Line, Marks
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@cache
def masses(n, p):
    """By adding one trial at a time."""
    return np.convolve(masses(n - 1, p), [1 - p, p]) if n else np.ones(1)


@pytest.mark.parametrize(("n", "p", "k"), [(10, 0.5, 4), (1, 0.3, 0), (30, 0.95, 2), (10**6, 0.001, 1100)])
def test_values_agree_with_scipy(n, p, k):
    mean, variance = stats.binom.stats(n, p)
    assert values("binomial", n=n, p=p, k=k) == pytest.approx(
        {
            "probability": stats.binom.pmf(k, n, p),
            "at_most": stats.binom.cdf(k, n, p),
            "above": stats.binom.sf(k, n, p),
            "mean": mean,
            "variance": variance,
            "gaussian_corrected": stats.norm.cdf(k + 0.5, mean, variance**0.5),
            "gaussian_uncorrected": stats.norm.cdf(k, mean, variance**0.5),
        },
        rel=1e-9,
        abs=0,
    )


@pytest.mark.parametrize(("n", "p", "k", "expected"), [(5, 0, 0, (1, 1)), (5, 1, 4, (0, 0)), (0, 0.5, 0, (1, 1))])
def test_a_certain_count_has_no_bell(n, p, k, expected):
    shown = values("binomial", n=n, p=p, k=k)
    assert (shown["probability"], shown["at_most"]) == expected
    assert shown["gaussian_corrected"] is shown["gaussian_uncorrected"] is None


def test_there_is_nothing_beyond_the_last_bin():
    shown = values("binomial", n=5, k=6)
    assert (shown["probability"], shown["at_most"]) == (0, 1)


def test_balls_fall_by_half_bins_into_a_binomial_heap():
    turns = pictures.routes(8, 0.3, 0)
    ways = pictures.track(turns)
    assert set(np.diff(ways).ravel()) == {-0.5, 0.5}
    assert (ways[:, -1] == turns.sum(axis=1)).all()
    heap = pictures.heap_at(8, 0.3, pictures.END, 0)
    assert heap.sum() == pictures.BALLS
    assert heap / heap.sum() == pytest.approx(masses(8, 0.3), abs=0.06)
    first = [[x for x in pictures.board(8, 0.3, time, 0).layers if isinstance(x, Marks)][-1].y[0] for time in range(12)]
    assert (np.diff(first) < 0).all()


@pytest.mark.parametrize(("n", "p"), [(16, 0.5), (10**6, 0.3)])
def test_the_bars_and_the_bell_have_area_one(n, p):
    layers = pictures.exact(n, p, 3).layers
    bars, bell = (next(x for x in layers if isinstance(x, kind)) for kind in (Bars, Line))
    assert [bars.height.sum() * bars.width, np.trapezoid(bell.y, bell.x)] == pytest.approx([1, 1], abs=1e-3)


def test_quoted_facts_and_challenges():
    expected = {"no_ace": math.comb(48, 13) / math.comb(52, 13), "no_ace_replaced": (12 / 13) ** 13}
    assert load_lesson("binomial").quoted == pytest.approx(expected | {"accuracy_sd": (0.09 / 1000) ** 0.5})
    assert 0.9**22 < 0.1 < 0.9**21
    assert masses(15, 0.25)[3] == pytest.approx(masses(15, 0.25)[4])


def test_answers():
    def at_least_two(n, p, **_):
        return {"none": masses(n, p)[0], "one": masses(n, p)[1], "answer": masses(n, p)[2:].sum()}

    def from_the_spread(mean, variance, **_):
        n = mean**2 / (mean - variance)
        return {"failure": 1 - mean / n, "answer": [n, mean / n]}

    def by_the_bell(n, p, k, **_):
        bell = NormalDist(n * p, math.sqrt(n * p * (1 - p)))
        return {"sd": bell.stdev, "z": bell.zscore(k - 0.5), "answer": round(1 - bell.cdf(k - 0.5), 4)}

    def series(wins, games, **_):
        return {
            "before": lambda p: masses(games - 1, p)[wins - 1],
            "answer": lambda p: stats.nbinom.pmf(games - wins, wins, p),
        }

    check_answers(
        "binomial",
        exactly=lambda n, p, k, **_: masses(n, p)[k],
        chance_by_eye=lambda n, mean: mean / n,
        at_least_two=at_least_two,
        from_the_spread=from_the_spread,
        by_the_bell=by_the_bell,
        series=series,
    )


def test_steps():
    check_steps(
        "binomial",
        heap=masses(5, 0.5)[2],
        count=len(list(combinations(range(5), 2))),
        tilt=0.2 * 0.8 * 0.8 * 0.2 * 0.8,
        variance=lambda p: stats.binom.var(5, p),
        half=Fraction(math.comb(100, 50), 2**100),
        edge=9.5,
    )
    assert max(range(21), key=lambda step: masses(5, step / 20)[2]) == 8
    assert step_numbers("binomial", "edge")["at_most"] == pytest.approx(masses(16, 0.5)[:10].sum())
