from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import stats

from probtui.lessons.sums import pictures
from probtui.math.distributions.sums import visited_distribution
from probtui.model.layers import Bars
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def tickets(weights):
    """Equally likely values."""
    return np.repeat(np.arange(1, len(weights) + 1), weights)


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        ((5, 4, 1), (4, 3, 2, 1), 4),
        ((0, 2, 0, 7, 1), (3, 1), 5),
        ((1,), (0, 1), 3),
        ((1, 2), (3, 4), -2),
        ((1, 2), (3, 4), 9),
    ],
)
def test_values_agree_with_every_pair_of_tickets(first, second, total):
    shown = values("sums", first=",".join(map(str, first)), second=",".join(map(str, second)), total=total)
    x, y = tickets(first), tickets(second)
    sums = np.add.outer(x, y).ravel()
    expected = {
        "probability": np.mean(sums == total),
        "at_most": np.mean(sums <= total),
        "mean": sums.mean(),
        "variance": sums.var(),
        "variance_first": x.var(),
        "variance_second": y.var(),
    }
    assert {name: shown[name] for name in expected} == pytest.approx(expected, rel=1e-12, abs=0)
    assert shown["distribution"] == pytest.approx(np.bincount(sums)[1:] / sums.size)


@pytest.mark.parametrize(("streets", "parcels"), [(4, 5), (6, 3), (1, 2), (3, 0)])
def test_visits_agree_with_every_load(streets, parcels):
    loads = list(product(range(streets), repeat=parcels))
    visited, chance = [len(set(load)) for load in loads], np.mean([0 in load for load in loads])
    shown = values("sums", view="indicators", streets=streets, parcels=parcels)
    names = ("visit_chance", "expected_visited", "variance_visited", "variance_if_independent")
    expected = [chance, np.mean(visited), np.var(visited), stats.binom.var(streets, chance)]
    assert [shown[name] for name in names] == pytest.approx(expected)
    assert visited_distribution(streets, parcels) == pytest.approx(
        np.bincount(visited, minlength=streets + 1) / len(loads)
    )


def test_the_bars_that_stand_together_make_the_total():
    plot = pictures.slide_plot(np.array([0.5, 0.4, 0.1]), np.array([0.4, 0.3, 0.2, 0.1]), 5)
    x, y = (dict(zip(one.x.round(), one.height, strict=True)) for one in plot.layers if isinstance(one, Bars))
    assert sum(x[place] * y[place] for place in x.keys() & y.keys()) == pytest.approx(0.16)


def test_answers():
    def given_the_total(first, second, x, **_):
        total, both = np.convolve(first, second)[2], np.outer(first, second)[x - 1, 3 - x]
        return {"total": total, "both": both, "answer": both / total}

    def busy_experts(experts, inputs, **_):
        # Each input is new if all those before it went elsewhere.
        mean = sum((1 - 1 / experts) ** before for before in range(inputs))
        return {"chance": mean / experts, "answer": mean}

    def runs(n, **_):
        def change(p):
            return 1 - p**2 - (1 - p) ** 2

        return {"change": change, "answer": lambda p: 1 + (n - 1) * change(p)}

    def neighbours(n, p, **_):
        # The whole distribution, lamp by lamp: the first lamp, the latest, and the lit pairs so far.
        states = Counter({(0, 0, 0): 1 - p, (1, 1, 0): p})
        for _ in range(n - 1):
            before, states = states, Counter()
            for (start, last, pairs), chance in before.items():
                states[start, 0, pairs] += chance * (1 - p)
                states[start, 1, pairs + last] += chance * p
        counts = [pairs + start * last for start, last, pairs in states]
        answer = np.cov(counts, aweights=list(states.values()), ddof=0)
        return {"one": p * p - p**4, "shared": p * p * p * (1 - p), "answer": answer}

    check_answers(
        "sums",
        one_total=lambda first, second, total, **_: np.convolve(first, second)[total - 2],
        whole_sum=lambda first, second: np.convolve(first, second),
        given_the_total=given_the_total,
        busy_experts=busy_experts,
        runs=runs,
        neighbours=neighbours,
    )


def test_steps():
    sums = np.add.outer(tickets((5, 4, 1)), tickets((4, 3, 2, 1))).ravel()
    visit = stats.binom.sf(0, 10, 0.1)
    check_steps(
        "sums",
        pairs=np.mean(sums == 4),
        five=np.mean(sums == 5),
        spread=sums.std(),
        streets=10 * visit,
        indicator=visit,
    )
    assert np.bincount(sums).argsort()[-2:].tolist() == [4, 3]
    assert np.mean(sums <= 4) < 0.9 <= np.mean(sums <= 5)
    assert step_numbers("sums", "linearity")["variance_visited"] == pytest.approx(
        90 * 0.8**10 + 10 * 0.9**10 - 100 * 0.9**20
    )
