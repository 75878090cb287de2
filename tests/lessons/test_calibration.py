from functools import cache

import numpy as np
import pytest
from scipy import optimize, special, stats

from probtui.lessons import load_lesson
from probtui.math.information.calibration import draw_cases, fitted_temperature
from probtui.model.figures import figures_in
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def log_loss(z, y):
    return -np.mean(y * special.log_expit(z) + (1 - y) * special.log_expit(-z))


def in_bins(p, y, bins):
    counts, *sums = (np.histogram(p, bins, (0, 1), weights=weights)[0] for weights in (None, p, y))
    return counts[counts > 0], *(total[counts > 0] / counts[counts > 0] for total in sums)


def ece(p, y, bins):
    return np.abs(np.histogram(p, bins, (0, 1), weights=p - y)[0]).sum() / len(p)


def vertex(parabola):
    left, middle, right = map(parabola, (-1, 0, 1))
    return (left - right) / (2 * (left - 2 * middle + right))


@pytest.mark.parametrize(("temperature", "n", "bins"), [(1, 2000, 10), (4.5, 37, 20), (1e-6, 300, 7), (1e6, 300, 1)])
def test_values_agree_with_a_direct_calculation(temperature, n, bins):
    logits, y = draw_cases(n, 5)
    z = 3 * logits / temperature
    p, shown = special.expit(z), values("calibration", temperature=temperature, n=n, bins=bins, seed=5)
    expected = {
        "ece": ece(p, y, bins),
        "brier": np.mean(np.where(y, 1 - p, p) ** 2),
        "nll": log_loss(z, y),
        "accuracy": np.mean(p.round() == y),
        "fitted_temperature": optimize.minimize_scalar(lambda t: log_loss(3 * logits / t, y), (1, 3)).x,
        **dict(zip(("bin_counts", "bin_forecasts", "bin_observed"), in_bins(p, y, bins), strict=True)),
        "expected_brier": 0.25,
        "expected_absolute": 0.5,
    }
    assert set(shown) == set(expected)
    for name, value in expected.items():
        assert shown[name] == pytest.approx(value, rel=1e-6), name


def test_the_model_is_calibrated_when_the_temperature_undoes_its_overconfidence():
    shown = values("calibration", n=20000, overconfidence=2, temperature=2)
    least = stats.norm.expect(lambda z: special.expit(z) * special.expit(-z), scale=1.5)
    assert shown["ece"] < 0.015
    assert [shown["fitted_temperature"], shown["brier"]] == pytest.approx([2, least], rel=0.04)


def test_more_cases_extend_the_same_sample():
    assert np.array_equal(draw_cases(30, 1), np.array(draw_cases(90, 1))[:, :30])


@pytest.mark.parametrize("y", [[0, 1, 1], [1, 1, 0]])
def test_no_temperature_is_best_for_a_model_that_is_always_right_or_no_better_than_a_coin(y):
    assert fitted_temperature(np.array([-1.0, 0.5, 2.0]), np.array(y)) is None


def test_only_the_squared_penalty_is_drawn_lowest_at_the_truth():
    lesson = load_lesson("calibration")
    scene = lesson.scene(lesson.parse({"view": "honesty", "chance": "0.2", "report": "0.35"}))
    absolute, on_absolute, squared, on_squared = list(figures_in(scene.picture))[1].layers
    assert [line.x[line.y.argmin()] for line in (absolute, squared)] == pytest.approx([0, 0.2])
    errors = np.abs(0.35 - np.array([1, 0, 0, 0, 0]))
    assert [on_absolute.y, on_squared.y] == pytest.approx([errors.mean(), np.mean(errors**2)])


def test_steps():
    logits, y = draw_cases(1000, 13)
    p, mended = special.expit(3 * logits), special.expit(logits)
    two_bins = np.repeat([0.9, 0.2], [80, 20]), np.repeat([1, 0, 1, 0], [56, 24, 6, 14])
    reports = np.linspace(0, 1, 101)
    check_steps(
        "calibration",
        promise=y[p > 0.8].mean(),
        ece=ece(*two_bins, 2),
        month=ece(mended[:30], y[:30], 10),
        brier=np.mean(np.square([0.1, 0.8, 0.2])),
        bluff=reports[np.abs(reports[:, None] - np.repeat([1, 0], [7, 3])).mean(axis=1).argmin()],
    )
    accuracy, rival = (step_numbers("calibration", name) for name in ("accuracy", "rival"))
    assert accuracy["accuracy"] == accuracy["was_accuracy"]
    assert rival["rival_ece"] == pytest.approx(abs(y.mean() - 0.5))
    assert rival["rival_ece"] < rival["ece"] / 4
    assert np.mean((mended - y) ** 2) == pytest.approx(rival["mended_brier"])
    assert rival["mended_brier"] < rival["brier"] < rival["rival_brier"] == 0.25


def test_answers():
    def ece_from_counts(counts, said, hits, **_):
        y = np.concatenate([np.arange(count) < hit for count, hit in zip(counts, hits, strict=True)])
        observed = np.divide(hits, counts)
        return {"observed": observed, "gaps": np.abs(observed - said), "answer": ece(np.repeat(said, counts), y, 3)}

    @cache
    def logit(p):
        return optimize.brentq(lambda z: special.softmax([z, 0])[0] - p, 0, 9)

    def find_temperature(said, right, **_):
        return {"has": logit(said), "wants": logit(right), "answer": logit(said) / logit(right)}

    def relabelled(share, seen_high, seen_low, **_):
        groups = [np.arange(100) < round(100 * seen) for seen in (seen_high, seen_low)]
        best, floors = [vertex(lambda p, y=y: np.mean((p - y) ** 2)) for y in groups], np.var(groups, axis=1)
        return {"forecasts": best, "floors": floors, "answer": np.average(floors, weights=[share, 1 - share])}

    def lopsided(a, b):
        def mean(r, p):
            return np.average([a * (1 - p) ** 2, b * p**2], weights=[r, 1 - r])

        return {"mean": mean, "answer": lambda r: vertex(lambda p: mean(r, p))}

    check_answers(
        "calibration",
        brier=lambda p, y, **_: np.linalg.norm(np.subtract(p, y)) ** 2 / 4,
        read_the_diagram=lambda nights, share, **_: nights * share,
        ece_from_counts=ece_from_counts,
        find_temperature=find_temperature,
        relabelled=relabelled,
        lopsided=lopsided,
    )
