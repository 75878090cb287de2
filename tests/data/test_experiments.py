"""Intervals, tests and scores, against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy import stats

from probtui.math.uncertainty.differences import McNemar
from tests.support.commands import as_json, probtui, refusal

BOTH = ("--column", "a", "--column", "b")


def table(**columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def found(*options, **columns):
    return as_json("data", "-", *BOTH[: 2 * len(columns)], *options, stdin=table(**columns))


@pytest.mark.parametrize(("n", "level", "shift"), [(4, "0.8", 0), (72, "95%", 1e9), (900, "99.9%", 0)])
def test_the_mean_and_the_quantiles(n, level, shift):
    x = np.random.default_rng(n).normal(size=n) + shift
    result = found("--level", level, a=x)
    level, intervals = result["level"], result["intervals"]
    assert result["standard_error"] == pytest.approx(stats.sem(x - shift))
    expected = stats.ttest_1samp(x - shift, 0).confidence_interval(level)
    assert np.subtract(intervals["mean"], shift) == pytest.approx(expected, abs=1e-6)
    for q in result["quantiles"]:
        expected = stats.quantile_test(x, p=float(q)).confidence_interval(level)
        np.testing.assert_array_equal(np.array(intervals[q], float), expected)
        assert (None in intervals[q]) == (f"intervals.{q}" in result["reasons"])


@pytest.mark.parametrize(("yes", "no", "ones"), [("1", "0", 7), ("TRUE", "false", 0), ("Yes", "no", 12)])
def test_a_proportion(yes, no, ones):
    result = found(a=[yes] * ones + ["NA"] + [no] * (12 - ones))
    assert (result["proportion"], result["missing"]) == (ones / 12, 1)
    assert result["intervals"]["proportion"] == pytest.approx(stats.binomtest(ones, 12).proportion_ci(method="wilson"))


def test_a_first_yes_is_not_a_name():
    assert as_json("data", "-", stdin="yes\nno\nno\nno\n")["proportion"] == 0.25


def agrees(difference, test, mean):
    ours = [difference["mean"], *difference["interval"], difference["p_value"]]
    return ours == pytest.approx([mean, *test.confidence_interval(0.9), test.pvalue], rel=1e-9, abs=0)


@pytest.mark.parametrize("shift", [0, 1e9])
def test_paired_t_and_welch(shift):
    a, b = np.random.default_rng(1).normal([[0], [1]], [[1], [3]], (2, 15)) + shift
    x, y = a - shift, b - shift
    paired = found("--paired", "--level=.9", a=[*a, "", shift], b=[*b, shift, ""])
    assert (paired["n"], paired["missing"]) == (15, 2)
    assert agrees(paired["difference"], stats.ttest_rel(x, y), np.mean(x - y))
    for size in (3, 15):  # Six different numbers make a joint table as well
        welch = found("--level=90%", a=[*b[:3], *a[:size]], b="z" * 3 + "c" * size)
        assert [group["name"] for group in welch["groups"]] == ["c", "z"]
        test = stats.ttest_ind(x[:size], y[:3], equal_var=False)
        assert agrees(welch["difference"], test, x[:size].mean() - y[:3].mean())
        coded = found("--level=90%", a=[*b[:3], *a[:size]], b=[1] * 3 + [0] * size)
        assert (coded["difference"], "correlation" in coded) == (welch["difference"], True)


@pytest.mark.parametrize(("first", "second"), [(9, 2), (0, 6), (4, 4), (0, 0)])
def test_mcnemar(first, second):
    a, b = ["yes"] * (first + 5) + ["no"] * (second + 3), [0] * first + [1] * (5 + second) + [0] * 3
    difference = found("--paired", a=a, b=b)["difference"]
    assert difference["p_value"] == pytest.approx(stats.binomtest(first, first + second).pvalue if second else 1)
    assert difference["interval"][0] < difference["mean"] == (first - second) / len(a) < difference["interval"][1]


@pytest.mark.parametrize("counts", [(5, 9, 2, 3), (20, 1, 6, 40), (0, 0, 0, 10)])
def test_tangos_ends_are_where_the_score_test_starts_to_reject(counts):
    both, b, c, neither = counts
    for gap in McNemar(*counts).interval(0.95):
        second = np.linspace(max(-gap, 0), (1 - gap) / 2, 20_001)[1:-1]
        fit = b * np.log(second + gap) + c * np.log(second) + (both + neither) * np.log(1 - 2 * second - gap)
        variance = sum(counts) * (2 * second[fit.argmax()] + gap - gap**2)
        assert abs(b - c - sum(counts) * gap) / variance**0.5 == pytest.approx(1.96, abs=0.002)


def test_calibration_with_ties_and_values_on_the_edges():
    from sklearn import calibration, metrics

    rng = np.random.default_rng(2)
    p = rng.integers(0, 21, 400) / 20
    y = (rng.random(400) < p**2).astype(int)
    result = found("--calibration", a=p, b=y)
    scores = [score(y, p) for score in (metrics.brier_score_loss, metrics.log_loss, metrics.roc_auc_score)]
    assert [result[name] for name in ("brier", "log_loss", "auc")] == pytest.approx(scores)
    observed, predicted = calibration.calibration_curve(y, p, n_bins=10)
    assert [one["observed"] for one in result["reliability"]] == pytest.approx(observed)
    sizes = [one["n"] for one in result["reliability"]]
    assert result["ece"] == pytest.approx(np.average(abs(observed - predicted), weights=sizes))
    swapped = found("--calibration", a=y, b=p)
    assert (swapped["columns"], swapped["brier"]) == (["b", "a"], result["brier"])


@pytest.mark.parametrize(
    ("options", "columns", "key", "reason"),
    [
        ("", {"a": [3.5]}, "intervals.mean", "one_value"),
        ("", {"a": [0.1] * 4}, "intervals.mean", "no_spread"),
        ("--paired", {"a": [3.5], "b": [2.5]}, "difference.p_value", "one_value"),
        ("--paired", {"a": [0.3, 0.2, 0.8], "b": [0.2, 0.1, 0.7]}, "difference.p_value", "no_spread"),
        ("", {"a": [1.5, 4.5, 2.5], "b": "xxy"}, "difference.interval", "one_value"),
        ("", {"a": [5, 5, 7, 7], "b": "xxyy"}, "difference.interval", "no_spread"),
        ("--calibration", {"a": [0.2, 0.9], "b": [1, 1]}, "auc", "one_class"),
        ("--calibration", {"a": [0.2, 1, 0], "b": [1, 0, 0]}, "log_loss", "certain_and_wrong"),
    ],
)
def test_what_cannot_be_known_has_a_reason(options, columns, key, reason):
    value = result = found(*options.split(), **columns)
    for step in key.split("."):
        value = value[step]
    assert (value, result["reasons"][key]) == ("inf" if key == "log_loss" else None, reason)
    report = probtui("data", "-", *BOTH[: 2 * len(columns)], *options.split(), stdin=table(**columns))
    assert "probtui learn " in report.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--column a --level 90", "0.9 or 90%"),
        ("--column a --level 1", "0.9 or 90%"),
        ("--column a --column b --level 0.9", "no effect"),
        ("--column a --paired", "two different columns"),
        ("--paired", "two different columns"),
        ("--paired --calibration", "together"),
        ("--column a --column b --paired --kind counts", "together"),
        ("--column a --column b --calibration", "'b' has 0.5"),
        ("--column a --column y --calibration", "'a' has 1.5"),
        ("--column word", "Row 4, column 'word': 'maybe'"),
    ],
)
def test_refusals(options, message):
    text = table(a=[0.1, 1.5, 0.7], b=[0.5, 0.2, 0.4], y=[0, 0, 1], word=["yes", "no", "maybe"])
    assert message in refusal("data", "-", *options.split(), stdin=text)


@pytest.mark.parametrize(
    ("first", "second", "words"), [(2, 14, "b is higher than a"), (4, 3, "do not show"), (5, 0, "borderline")]
)
def test_the_sentence_follows_the_test(first, second, words):
    text = table(a=[1] * (first + 9) + [0] * second, b=[0] * first + [1] * (9 + second))
    assert words in " ".join(probtui("data", "-", "--paired", stdin=text).out.split())
