from itertools import combinations

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.hypothesis_test.demo import orders
from probtui.math.uncertainty.repeated_trials import draw_trials, every_split, p_values
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def exact_p(a, b, **_):
    pooled = [*a, *b]
    gaps = [abs(2 * sum(part) - sum(pooled)) for part in combinations(pooled, len(a))]
    return np.mean(np.array(gaps) >= gaps[0] - 1e-9)


def sampling_error(p):
    return 4 * (p * (1 - p) / 999) ** 0.5 + 0.002


@pytest.mark.parametrize(("n", "effect"), [(2, 0), (2, 1000), (3, -50), (4, 1), (7, 0.8)])
def test_two_groups_agree_with_every_split_counted(n, effect):
    shown = values("hypothesis-test", n=n, effect=effect)
    a, b = shown["data"]
    assert shown["group_means"] == pytest.approx([sum(a) / n, sum(b) / n])
    assert shown["statistic"] == pytest.approx((sum(b) - sum(a)) / n)
    assert shown["p_value"] == pytest.approx(exact_p(a, b), abs=sampling_error(exact_p(a, b)))
    assert shown["p_value"] == (shown["as_extreme"] + 1) / (shown["shuffles"] + 1)


@pytest.mark.parametrize(("groups", "effect"), [(3, 0), (4, 0.4), (10, 0.5)])
def test_more_groups_agree_with_anova(groups, effect):
    shown = values("hypothesis-test", groups=groups, n=40, effect=effect)
    oracle = stats.f_oneway(*shown["data"])
    assert shown["statistic"] == pytest.approx(oracle.statistic, rel=1e-12)
    assert shown["p_value"] == pytest.approx(oracle.pvalue, abs=sampling_error(oracle.pvalue))


@pytest.mark.parametrize("groups", [2, 3])
def test_p_is_uniform_under_the_null(groups):
    p = np.array([values("hypothesis-test", effect=0, n=7, groups=groups, seed=seed)["p_value"] for seed in range(600)])
    assert stats.kstest(p, "uniform").pvalue > 0.01
    assert stats.binomtest(int(np.sum(p <= 0.05)), p.size, 0.05).pvalue > 0.01


def test_power_is_that_of_the_t_test():
    rejections = sum(values("hypothesis-test", effect=1, n=10, seed=seed)["significant"] for seed in range(300))
    power = stats.nct.sf(stats.t.isf(0.025, 18), 18, 5**0.5)
    assert stats.binomtest(rejections, 300, power).pvalue > 0.01


@pytest.mark.parametrize("groups", [2, 5])
def test_p_is_never_zero(groups):
    assert values("hypothesis-test", effect=1000, n=50, groups=groups)["p_value"] == 0.001


def test_raising_n_or_groups_extends_the_same_data():
    small, large = (values("hypothesis-test", effect=0, n=n, groups=groups)["data"] for n, groups in ((5, 2), (9, 4)))
    assert np.array_equal(large[:2, :5], small)


@pytest.mark.parametrize("groups", range(2, 6))
def test_the_opening_sample_shows_the_effect_for_any_number_of_groups(groups):
    assert stats.f_oneway(*values("hypothesis-test", groups=groups)["data"]).pvalue < 0.05


def test_quoted_numbers():
    assert load_lesson("hypothesis-test").quoted["any_of_20"] == pytest.approx(stats.binom.sf(0, 20, 0.05))


def test_answers():
    def printed(z):
        return special.ndtr(z).round(4)

    def false_claim(alpha, power, tests, shuffles, large):
        under_null = np.arange(1, shuffles + 2) / (shuffles + 1)
        return {
            "uniform": np.mean(under_null > large),
            "never_zero": under_null.min(),
            "best_of": special.bdtrc(0, tests, alpha),
            "missed": 1 - power,
            "replicates": power,
        }

    def all_splits(a, b, **_):
        totals = np.sum(list(combinations(a + b, len(a))), axis=1)
        return {"splits": len(totals), "low": np.sum(totals <= sum(a)), "answer": exact_p(a, b)}

    def meaning(ideas, real, alpha, power, **_):
        is_real = np.arange(ideas) < real
        passes = np.where(is_real, power, alpha)
        alarms, found = passes[~is_real].sum(), passes[is_real].sum()
        return {"alarms": alarms, "found": found, "answer": np.average(~is_real, weights=passes)}

    def claimed_rate(rate, n, count, **_):
        mean, spread = stats.binom.stats(n, rate)
        z = (count - mean) / spread**0.5
        return {"null": [mean, spread**0.5], "z": z, "answer": 2 * printed(-abs(z))}

    def drift_alarm(mu, sigma, n, alpha, shift, **_):
        error = (sigma**2 / n) ** 0.5
        limit = mu + special.ndtri(1 - alpha).round(1) * error
        z = (limit - (mu + shift)) / error
        return {"reach": limit - mu, "z": z, "answer": printed(-z)}

    check_answers(
        "hypothesis-test",
        from_shuffles=lambda shuffles, above, below, **_: np.mean(np.arange(shuffles + 1) <= above + below),
        p_by_eye=lambda gaps, observed, **_: np.mean(np.abs([*gaps, observed]) >= abs(observed)),
        false_claim=false_claim,
        every_split=all_splits,
        meaning=meaning,
        claimed_rate=claimed_rate,
        drift_alarm=drift_alarm,
    )


def test_large_groups_reveal_a_small_effect():
    assert values("hypothesis-test", n=10_000, effect=0.1)["p_value"] == 0.001


def slow_p_values(trials, shuffles):
    """One trial at a time, regrouping the values themselves."""
    found = []
    for a, b in trials:
        first, second = np.hsplit(np.append(a, b)[shuffles], 2)
        gaps = np.abs(second.mean(axis=1) - first.mean(axis=1))
        found.append(np.append(gaps >= abs(b.mean() - a.mean()) - 1e-12, True).mean())
    return np.array(found)


def t_test_power(n, effect):
    return stats.nct.sf(stats.t.isf(0.025, 2 * n - 2), 2 * n - 2, effect * (n / 2) ** 0.5)


@pytest.mark.parametrize("n", [2, 3, 5])
def test_many_trials_at_once_agree_with_scipy_over_every_split(n):
    trials = draw_trials(30, n, 1, 0)
    oracle = [stats.permutation_test(trial, lambda a, b: b.mean() - a.mean()).pvalue for trial in trials]
    assert p_values(trials, every_split(n)[1:]) == pytest.approx(oracle)


def test_fewer_shuffles_are_the_first_of_the_same_ones():
    for shuffles in (1, 19, 499):
        shown = values("hypothesis-test", effect=0.3, shuffles=shuffles)
        assert [shown["p_value"]] == pytest.approx(slow_p_values([shown["data"]], orders(20, 62)[:shuffles]))


def test_steps():
    check_steps(
        "hypothesis-test",
        regroup=np.mean([6, 8, 10]) - np.mean([5, 7, 9]),
        splits=len(list(combinations(range(6), 3))),
        exact=exact_p([5, 6, 7], [8, 9, 10]),
        count=slow_p_values([values("hypothesis-test")["data"]], orders(20, 62))[0],
        power=np.mean(slow_p_values(draw_trials(2000, 10, 1, 62), orders(20, 62)) <= 0.05),
    )


def test_the_larger_trial_is_the_one_that_gets_shuffled():
    larger = step_numbers("hypothesis-test", "larger")
    assert larger["splits"] == sum(1 for _ in combinations(range(20), 10))
    assert larger["b"] - larger["a"] == pytest.approx(step_numbers("hypothesis-test", "shuffle")["statistic"])


def test_what_the_steps_say_of_many_trials():
    alpha, power, enough = (step_numbers("hypothesis-test", name) for name in ("alpha", "power", "enough"))
    assert stats.kstest(p_values(draw_trials(2000, 10, 0, 62), orders(20, 62)), "uniform").pvalue > 0.01
    assert alpha["rejected"] == pytest.approx(0.05, abs=0.01)
    assert power["rejected"] == pytest.approx(t_test_power(10, 1), abs=0.025)
    assert enough["rejected"] == pytest.approx(t_test_power(20, 1), abs=0.025)
    assert t_test_power(80, 0.5) == pytest.approx(t_test_power(20, 1), abs=0.02)
    assert step_numbers("hypothesis-test", "meaning")["p_value"] == pytest.approx(1 - 0.98)
