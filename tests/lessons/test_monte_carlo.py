import math

import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.model.expression import parse_formula
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

PUBLIC = ("estimate", "run_sd", "standard_error", "reference")


def screen(**settings):
    learner = Learner().open("monte-carlo", **settings)
    return learner.text, learner.screen.demo.scene


def test_the_worked_example():
    shown, quoted = values("monte-carlo", n=10_000, repeats=100), load_lesson("monte-carlo").quoted
    assert shown["reference"] == quoted["integral"] == pytest.approx(math.sqrt(math.pi) * math.erf(1), abs=1e-12)
    assert shown["run_sd"] == pytest.approx(0.0040, rel=0.05)
    assert shown["standard_error"] == pytest.approx(shown["run_sd"] / 10)
    assert shown["estimate"] == pytest.approx(1.4936482656, abs=3 * 0.0004)
    assert (quoted["run_sd"], quoted["standard_error"]) == pytest.approx((0.0040, 0.00040), rel=0.01)


@pytest.mark.parametrize(
    ("f", "a", "b"),
    [
        ("2*sqrt(1-x^2)", -1, 1),
        ("sin(50*x)", -1, 2),
        ("sin(x)/x", -1, 1),
        ("(1-cos(x))/x^2", -1, 1),
        ("log(x)", 0, 1),
        ("x^x", 0, 1),
        ("tan(x)", 0, 1.5),
        ("abs(x-0.3)/(x-0.3)", 0, 1),
    ],
)
def test_reference_and_estimate_agree_with_scipy(f, a, b):
    truth = integrate.quad(parse_formula(f), a, b, points=[p for p in (0, 0.3) if a < p < b], limit=200)[0]
    shown = values("monte-carlo", f=f, a=a, b=b, n=1000, repeats=50)
    assert shown["reference"] == pytest.approx(truth, rel=1e-7)
    assert abs(shown["estimate"] - truth) < 4 * shown["standard_error"] < 0.1


@pytest.mark.parametrize(
    ("f", "a", "b", "truth"),
    [
        ("exp(-x^2)", -1e6, 9e5, math.sqrt(math.pi)),
        ("1/x", 1e-15, 1, 15 * math.log(10)),
        ("1/(1+1e12*(x-0.3)^2)", 0, 1, (math.atan(7e5) + math.atan(3e5)) / 1e6),
        ("sin(5*x)", -1, 1, 0),
    ],
)
def test_narrow_features_are_neither_missed_nor_taken_for_poles(f, a, b, truth):
    assert values("monte-carlo", f=f, a=a, b=b)["reference"] == pytest.approx(truth, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("f", "a", "b", "why", "near"),
    [
        ("1/x", -1, 1, "pole", 0),
        ("1/x", 0, 1, "pole", 0),
        ("1/x", 0, -1, "pole", 0),
        ("1/(x-0.3)", -1, 1, "pole", 0.3),
        ("1/(x-0.3)^2", -1, 1, "pole", 0.3),
        ("tan(x)", 0, 2, "pole", math.pi / 2),
        ("tan(x)", 0, "pi/2", "pole", math.pi / 2),
        ("exp(x)/x", -1, 50, "pole", 0),
        ("exp(-x^2)/(x-6.1)", -10, 10, "pole", 6.1),
        ("sqrt(x)", -1, 1, "undefined", -1),
        ("sqrt(x)", -1e-9, 1, "undefined", 0),
        ("9^9^9", -1, 1, "too_large", -1),
        ("exp(x)", 0, 300, "too_large", 300),
        ("1/(x*log(x))", 0, 0.5, "unsettled", 0),
        ("(exp(x)-1-x)/x^2", -1, 1, "unsettled", 0),
    ],
)
def test_without_a_trustworthy_integral_there_is_a_reason_and_no_number(f, a, b, why, near):
    text, scene = screen(f=f, a=a, b=b)
    assert [scene.values[name] for name in PUBLIC] == [None] * 4
    reason = scene.picture.parts[1].about
    assert (reason.key, reason.arguments["near"]) == (f"why_{why}", pytest.approx(near, abs=1e-5))
    assert "No estimate" in text


@pytest.mark.parametrize(("f", "a", "truth"), [("1/sqrt(x)", 0, 2), ("1/sqrt(1-x^2)", -1, math.pi)])
def test_infinite_variance_leaves_an_estimate_without_an_error_bar(f, a, truth):
    text, scene = screen(f=f, a=a, b=1, n=2000)
    assert scene.values["reference"] == pytest.approx(truth, abs=1e-5)
    assert scene.values["estimate"] == pytest.approx(truth, rel=0.05)
    assert (scene.values["run_sd"], scene.values["standard_error"]) == (None, None)
    assert "infinite variance" in text


def test_the_measured_spread_varies_between_seeds_as_theory_says():
    mean, square = (integrate.quad(lambda x, k=k: math.exp(-k * x**2), -1, 1)[0] for k in (1, 2))
    variance = (2 * square - mean**2) / 100
    ratios = [values("monte-carlo", n=100, repeats=20, seed=seed)["run_sd"] ** 2 / variance for seed in range(300)]
    assert stats.kstest(ratios, stats.chi2(19, scale=1 / 19).cdf).pvalue > 0.01


def test_reversed_limits_change_the_sign():
    forward, backward = values("monte-carlo", a=-0.5, b=2), values("monte-carlo", a=2, b=-0.5)
    assert [backward[name] * sign for name, sign in zip(PUBLIC, (-1, 1, 1, -1), strict=True)] == [
        forward[name] for name in PUBLIC
    ]
    assert backward["estimate"] < 0


@pytest.mark.parametrize("f", ["exp(-x^2)", "1/x"])
def test_no_width_gives_zero(f):
    assert [screen(f=f, a=0, b=0)[1].values[name] for name in PUBLIC] == [0] * 4


def test_one_run_has_no_spread_and_more_runs_extend_it():
    one, two = values("monte-carlo", repeats=1), values("monte-carlo", repeats=2)
    assert (one["run_sd"], one["standard_error"]) == (None, None)
    runs = [one["estimate"], 2 * two["estimate"] - one["estimate"]]
    assert two["run_sd"] == pytest.approx(np.std(runs, ddof=1))


def test_the_needle_challenge_goes_by_the_numbers_on_screen():
    lesson, verdicts = load_lesson("monte-carlo"), set()
    for seed in range(20):
        state = lesson.parse({"f": "exp(-100*x^2)", "n": "50", "seed": str(seed)})
        shown = lesson.scene(state).values
        verdicts.add(solved := lesson.challenges[2].solved(state, shown))
        assert solved == (shown["run_sd"] > shown["reference"] / 3)
    assert verdicts == {True, False}


def test_answers():
    nodes, weights = np.polynomial.legendre.leggauss(6)

    def false_claim(n, area, sd, more, **_):
        one = n * sd**2
        sds = {"more_draws": one / more, "one_draw": one, "dimension": one / n, "scatter": one / n}
        return {name: spread**0.5 for name, spread in sds.items()} | {"unbiased": area}

    def by_hand(a, b, points, **_):
        return {"height": np.dot(points, points) / 4, "answer": sum((b - a) / 4 * x * x for x in points)}

    def lake(width, height, n, hits, **_):
        scores = np.arange(n) < hits
        areas = width * height * scores
        return {"area": areas.mean(), "point": scores.var(), "answer": (areas.var() / n) ** 0.5}

    def estimator_variance(c, k):
        def heights(b):
            return c * (b * (nodes + 1) / 2) ** k

        return {
            "mean": lambda b: np.average(heights(b), weights=weights),
            "spread": lambda b: np.cov(heights(b), aweights=weights, ddof=0),
            "answer": lambda b, n: n * np.cov(b * heights(b) / n, aweights=weights, ddof=0),
        }

    def rare_failure(cost, p, q, n, **_):
        real, simulated = np.array([1 - p, p]), np.array([1 - q, q])
        terms = np.array([0, cost]) * real / simulated
        spread = np.cov(terms, aweights=simulated, ddof=0)
        failures = stats.binom.std(n, q)
        return {"term": terms[1], "mean": terms @ simulated, "spread": spread, "answer": failures * terms[1] / n}

    check_answers(
        "monte-carlo",
        samples_needed=lambda n, sd, target, **_: n * sd**2 / target**2,
        error_of_mean=lambda repeats, sd, **_: (sd**2 / repeats) ** 0.5,
        false_claim=false_claim,
        by_hand=by_hand,
        lake=lake,
        estimator_variance=estimator_variance,
        rare_failure=rare_failure,
    )


@pytest.mark.parametrize(
    ("f", "area"),
    [
        ("exp(-(x-5000)^2/2)", (2 * np.pi) ** 0.5),
        ("exp(-1e4*(x-314159.26)^2)", (np.pi / 1e4) ** 0.5),
        ("1e-6+exp(-abs(2x-7777))", 2),
        ("exp(-(x^2-10000x+25e6))", np.pi**0.5),
        ("exp(-(x-100)^2)+exp(-(x-9e5)^2)", 2 * np.pi**0.5),
    ],
)
def test_a_narrow_peak_far_from_0_is_not_missed(f, area):
    assert values("monte-carlo", f=f, a=0, b=1e6)["reference"] == pytest.approx(area, rel=1e-5)


def test_n_and_repeats_open_with_different_values():
    defaults = load_lesson("monte-carlo").defaults
    assert defaults.n != defaults.repeats


def test_steps():
    storms = np.repeat([0, 100, 700], [192, 6, 2])
    check_steps("monte-carlo", four=2 * np.mean([0.8, 1, 0.9, 0.5]), pooled=0.04 / 4, storms=storms.mean())
    x = np.random.default_rng([221, 0]).uniform(-1, 1, 30)
    assert step_numbers("monte-carlo", "four")["measured"] == pytest.approx(np.exp(-(np.sort(x[:4]) ** 2)), abs=0.05)
    shown = step_numbers("monte-carlo", "shortcut")
    assert [shown["first_run"], shown["shortcut"]] == pytest.approx(
        [2 * np.exp(-(x**2)).mean(), 2 * np.exp(-(x.mean() ** 2))]
    )
    assert shown["shortcut"] > 1.3 * shown["reference"]
    sigma = math.sqrt(math.sqrt(2 * math.pi) * math.erf(math.sqrt(2)) - math.pi * math.erf(1) ** 2)
    shown = step_numbers("monte-carlo", "enough")
    assert [shown["sigma"], shown["error"]] == pytest.approx([sigma, sigma / 20])
    shown = step_numbers("monte-carlo", "inputs")
    assert (shown["goal"], shown["points"]) == (pytest.approx(stats.binom.std(2500, 0.5) / 2500), 10**10)


def test_most_runs_on_the_spire_are_too_low():
    def too_low(x):
        return 2 * np.exp(-1000 * x**2).mean(axis=1) < math.sqrt(math.pi / 1000)

    shown = np.array([np.random.default_rng([221, run]).uniform(-1, 1, 5) for run in range(100)])
    assert step_numbers("monte-carlo", "spire")["too_low"] == too_low(shown).sum() > 70
    assert too_low(np.random.default_rng(0).uniform(-1, 1, (100_000, 5))).mean() > 0.75
