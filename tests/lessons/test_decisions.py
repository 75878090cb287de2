from functools import cache

import mpmath
import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from probtui.lessons import load_lesson
from probtui.model.figures import figures_in
from probtui.model.layers import Area
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def cost(t, d, q, c):
    return c * q * special.ndtr(t - d) + (1 - q) * special.ndtr(-t)


def cheapest(d, q, c):
    return optimize.minimize_scalar(cost, bounds=(-3, 7), args=(d, q, c), options={"xatol": 1e-9})


def bell(x):
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)


def scene_for(**settings):
    lesson = load_lesson("decisions")
    return lesson.scene(lesson.parse({name: str(value) for name, value in settings.items()}))


@pytest.mark.parametrize(("t", "d", "q", "c"), [(1, 2, 0.1, 4), (-0.4, 0.8, 0.7, 0.25), (9, 3, 0.001, 99)])
def test_values_agree_with_scipy(t, d, q, c):
    (fn, tp), (tn, fp) = (
        [share * f(t, mean) for f in (stats.norm.cdf, stats.norm.sf)] for share, mean in ((q, d), (1 - q, 0))
    )
    best = cheapest(d, q, c)
    expected = {
        "recall": tp / q,
        "precision": tp / (tp + fp),
        "auc": integrate.quad(lambda x: bell(x - d) * special.ndtr(x), -12, 15)[0],
        "best_threshold": best.x,
        "false_positive_rate": fp / (1 - q),
        "accuracy": tp + tn,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "false_negative": fn,
        "true_positive": tp,
        "true_negative": tn,
        "false_positive": fp,
        "expected_cost": cost(t, d, q, c),
        "least_cost": best.fun,
        "break_even": optimize.brentq(lambda p: c * p - (1 - p), 0, 1),
        "posterior": q * bell(t - d) / (q * bell(t - d) + (1 - q) * bell(t)),
    }
    shown = values("decisions", threshold=t, separation=d, prevalence=q, cost_ratio=c)
    assert shown == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize(("t", "d"), [(40, 0.05), (1000, 0.001), (50, 0), (37, -2)])
def test_precision_survives_tails_that_underflow(t, d):
    caught, alarms = 0.1 * mpmath.ncdf(mpmath.mpf(d) - t), 0.9 * mpmath.ncdf(-t)
    shown = values("decisions", threshold=t, separation=d)
    assert shown["precision"] == pytest.approx(float(caught / (caught + alarms)), rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("settings", "advice", "least"),
    [
        ({"separation": 0}, "best_none", 0.4),
        ({"separation": -1, "cost_ratio": 20}, "best_all", 0.9),
        ({"separation": 0, "cost_ratio": 9}, "best_tied", 0.9),
        ({"prevalence": 0}, "best_none", 0),
        ({"prevalence": 1}, "best_all", 0),
        ({"cost_ratio": 0}, "best_none", 0),
    ],
)
def test_it_says_what_to_do_when_no_threshold_is_best(settings, advice, least):
    scene = scene_for(**settings)
    assert (scene.values["best_threshold"], scene.readouts[-1].key) == (None, advice)
    assert scene.values["least_cost"] == pytest.approx(least)


def test_the_drawn_areas_are_the_rates_and_the_auc():
    scene = scene_for(threshold=0.7, separation=1.5)
    drawn = [layer for figure in figures_in(scene.picture) for layer in figure.layers if isinstance(layer, Area)]
    recall, false_rate, auc = (scene.values[name] for name in ("recall", "false_positive_rate", "auc"))
    areas = [abs(integrate.trapezoid(layer.y, layer.x)) for layer in drawn]
    assert areas == pytest.approx([1 - recall, false_rate, auc], abs=1e-3)


def test_steps():
    caught, alarms = round(100 * stats.norm.sf(-1)), round(900 * stats.norm.sf(1))
    pairs = stats.mannwhitneyu([1, 3], [-1, 0, 2]).statistic / 6

    def rule(c):
        return optimize.brentq(lambda p: c * p - (1 - p), 0, 1)

    check_steps("decisions", precision=caught / (caught + alarms), pairs=pairs, break_even=rule(4), rule=rule)
    lazy, rare, to_score = (step_numbers("decisions", name) for name in ("lazy", "rare", "to_score"))
    assert lazy["was_right"] == caught + 900 - alarms < lazy["right"] == 900
    assert lazy["caught"] == lazy["alarms"] == 0
    assert rare["auc"] == rare["was_auc"]
    t = to_score["best_threshold"]
    assert bell(t - 2) / bell(t) == pytest.approx(to_score["needed_ratio"])
    assert round(step_numbers("decisions", "cheapest")["posterior"], 2) == 1 / 50


def test_answers():
    def from_counts(caught, missed, alarms, passed):
        spam, flagged = (np.repeat(x, [caught, missed, alarms, passed]) == 1 for x in ([1, 1, 0, 0], [1, 0, 1, 0]))
        return [spam[flagged].mean(), flagged[spam].mean()]

    def auc_from_scores(positives, negatives, **_):
        ranks = np.searchsorted(sorted(positives + negatives), positives) - np.arange(len(positives))
        return {"beaten": ranks, "answer": ranks.mean() / len(negatives)}

    def cost_of_a_point(prevalence, recall, false_rate, miss, alarm, **_):
        table = 1000 * np.array([[prevalence], [1 - prevalence]]) * [[1 - recall, recall], [1 - false_rate, false_rate]]
        return {"missed": table[0, 0], "alarms": table[1, 1], "answer": (table * [[miss, 0], [0, alarm]]).sum()}

    @cache
    def where_to_cut(low, high, sigma, prevalence, cost, **_):
        def ratio(x):
            return bell((x - high) / sigma) / bell((x - low) / sigma)

        x = optimize.brentq(lambda x: cost * prevalence * ratio(x) - (1 - prevalence), low, high)
        return {"odds": ratio(x) * prevalence / (1 - prevalence), "ratio": ratio(x), "answer": x}

    def worth_a_look(fee, found, **_):
        def faulty(r, f):
            return np.average([r, f], weights=[found, 1 - found])

        return {
            "faulty": faulty,
            "saved": lambda r, f: f - faulty(r, f),
            "answer": lambda r, f: optimize.brentq(lambda p: fee + p * faulty(r, f) - p * f, 0, 1),
        }

    check_answers(
        "decisions",
        from_counts=from_counts,
        cutoff=lambda alarm, miss: optimize.brentq(lambda p: miss * p - alarm * (1 - p), 0, 1),
        auc_from_scores=auc_from_scores,
        cost_of_a_point=cost_of_a_point,
        where_to_cut=where_to_cut,
        worth_a_look=worth_a_look,
    )
