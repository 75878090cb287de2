import functools
import itertools
import json
import math

import mpmath
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.math.tables.counting import collision_curve, hit_curve
from probtui.text.strict_json import to_json
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(("n", "k"), [(1, 0), (1, 3), (3, 2), (4, 4), (3, 5), (6, 0), (7, 3)])
def test_values_agree_with_listing_every_draw(n, k):
    draws = list(itertools.product(range(n), repeat=k))
    fresh = [draw for draw in draws if len(set(draw)) == k]
    shown = values("counting", n=n, k=k)
    assert shown == {
        "sequences": len(draws),
        "permutations": len(fresh),
        "multisets": len({tuple(sorted(draw)) for draw in draws}),
        "combinations": len(set(map(frozenset, fresh))),
        "collision": (len(draws) - len(fresh)) / len(draws),
        "hit": sum(0 in draw for draw in draws) / len(draws),
        "pairs": len(list(itertools.combinations(range(k), 2))),
    }
    assert collision_curve(n, 9)[k] == pytest.approx(shown["collision"])
    assert hit_curve(n, 9)[k] == pytest.approx(shown["hit"])


@pytest.mark.parametrize(("n", "k"), [(365, 23), (365, 366), (365, 1500), (10**15, 2), (10**15, 266)])
def test_large_counts_are_exact_and_printable(n, k):
    shown = json.loads(to_json(values("counting", n=n, k=k)))
    assert (shown["permutations"], shown["combinations"]) == (math.perm(n, k), math.comb(n, k))
    with mpmath.workdps(50):
        assert shown["collision"] == pytest.approx(float(1 - mpmath.ff(n, k) / mpmath.mpf(n) ** k), rel=1e-14, abs=0)


@pytest.mark.parametrize(("k", "certain"), [(100, False), (365, False), (366, True)])
def test_a_repeat_reads_as_certain_only_when_it_is(k, certain):
    text = Learner().open("counting", k=k).text
    assert ("just under 1" in text, "is certain" in text) == (not certain, certain)


def test_quoted_numbers():
    assert load_lesson("counting").quoted == pytest.approx({"birthday": 0.5072972, "yours": 0.0611506, "pairs": 253})


def test_answers():
    @functools.cache
    def pascal(n, k):
        return int(k == 0) if n == 0 or k == 0 else pascal(n - 1, k - 1) + pascal(n - 1, k)

    def which_count(n, k, story, **_):
        return {
            "story_sequences": math.prod([n] * k),
            "story_permutations": pascal(n, k) * math.factorial(k),
            "story_combinations": pascal(n, k),
            "story_multisets": len(list(itertools.combinations_with_replacement(range(n), k))),
        }[story.key]

    def repeat_chance(n, k, **_):
        apart = math.prod(1 - taken / n for taken in range(k))
        return {"all": math.prod([n] * k), "fresh": apart * n**k, "answer": 1 - apart}

    def three_way_split(n, test, tuning, rest, **_):
        splits = math.factorial(n) / math.prod(map(math.factorial, (test, tuning, rest)))
        return {"first": pascal(n, test), "second": splits / pascal(n, test), "answer": splits}

    def spot_check(n, bad, k, **_):
        none, one, *more = stats.hypergeom.pmf(range(k + 1), n, bad, k)
        return {"all": pascal(n, k), "none": none * pascal(n, k), "one": one * pascal(n, k), "answer": sum(more)}

    def lucky_guesses(options, k, **_):
        return {
            "sheets": lambda n: math.prod([options] * n),
            "ways": lambda n: stats.binom.pmf(k, n, 1 / options) * options**n,
            "answer": lambda n: stats.binom.pmf(k, n, 1 / options),
        }

    check_answers(
        "counting",
        committee=lambda n, k, **_: pascal(n, k),
        which_count=which_count,
        repeat_chance=repeat_chance,
        three_way_split=three_way_split,
        spot_check=spot_check,
        lucky_guesses=lucky_guesses,
    )


@pytest.mark.parametrize(("n", "k"), [(10**6, 1000), (2**32, 77_163), (10**15, 267), (5000, 4998), (2, 20_000)])
def test_chances_are_right_where_the_counts_are_too_long_to_print(n, k):
    shown = values("counting", n=n, k=k)
    with mpmath.workdps(50):
        every, fresh = mpmath.mpf(n) ** k, mpmath.ff(n, k)
        counts = [every, fresh, mpmath.binomial(n + k - 1, k), mpmath.binomial(n, k)]
        for name, count in zip(("sequences", "permutations", "multisets", "combinations"), counts, strict=True):
            assert abs(mpmath.mpf(shown[name]) - count) <= (0.005 * count if count > 1e40 else 1e-9), name
        assert shown["collision"] == pytest.approx(float(1 - fresh / every), rel=1e-14, abs=0)
        assert shown["hit"] == pytest.approx(float(1 - mpmath.mpf(n - 1) ** k / every), rel=1e-14, abs=0)


def test_steps():
    def repeat(n, k):
        return 1 - math.perm(n, k) / n**k

    splits = [run.count("A") for run in itertools.product("AB", repeat=4)]
    check_steps(
        "counting",
        third=len(list(itertools.product("ABCD", repeat=3))),
        shuffle=math.perm(5, 3),
        sets=math.comb(5, 3),
        split=splits.count(2) / len(splits),
        repeat=repeat(5, 3),
        birthday=1 - math.prod(range(343, 366)) / 365**23,
    )
    assert step_numbers("counting", "split")["ways"] == splits.count(2)
    assert step_numbers("counting", "library")["k"] == next(k for k in range(100) if repeat(100, k) > 0.5)
    assert step_numbers("counting", "why")["hit"] == pytest.approx(1 - (364 / 365) ** 23)
