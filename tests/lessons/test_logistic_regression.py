from functools import cache

import mpmath
import numpy as np
import pytest
from scipy import optimize, special

from probtui.lessons import load_lesson
from probtui.lessons.logistic_regression.demo import X, Y
from probtui.model.figures import figures_in
from probtui.model.phrase import InputError
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "logistic-regression"


def mean_nll(x, y, w, b):
    z, y = w * np.array(x) + b, np.array(y)
    return -np.mean(y * special.log_expit(z) + (1 - y) * special.log_expit(-z))


def slope(f, at, h=1e-5):
    return (f(at + h) - f(at - h)) / (2 * h)


def slopes(x, y, w, b):
    return np.array([slope(lambda w: mean_nll(x, y, w, b), w), slope(lambda b: mean_nll(x, y, w, b), b)])


@pytest.mark.parametrize(("w", "b", "rate", "steps"), [(-0.5, 0, 0.2, 0), (2, -1, 0.7, 1), (0, 0, 1.5, 70)])
def test_steps_follow_the_numerical_gradient(w, b, rate, steps):
    shown, at = values(NAME, w=w, b=b, rate=rate, steps=steps), np.array([w, b], float)
    for _ in range(steps):
        at -= rate * slopes(X, Y, *at)
    assert [shown["fitted_w"], shown["fitted_b"], shown["boundary"]] == pytest.approx([*at, -at[1] / at[0]])
    assert [shown["start_nll"], shown["nll"]] == pytest.approx([mean_nll(X, Y, w, b), mean_nll(X, Y, *at)])
    assert shown["gradient"] == pytest.approx(slopes(X, Y, *at), abs=1e-8)
    assert shown["probabilities"] == pytest.approx(special.expit(at[0] * np.array(X) + at[1]))
    assert (shown["rises"], shown["separable"]) == (0, False)


@pytest.mark.parametrize("w", [-1e9, -1000, 1000, 40, 300])
def test_huge_logits_keep_every_digit(w):
    shown = values(NAME, x="-1,2", y="0,1", w=w)
    margins = {x: mpmath.mpf(w) * x for x in (1, 2)}
    loss = sum(mpmath.log1p(mpmath.exp(-margin)) for margin in margins.values()) / 2
    first, second = (1 / (1 + mpmath.exp(margin)) for margin in margins.values())
    assert shown["nll"] == pytest.approx(float(loss), rel=1e-12, abs=0)
    expected = [float(-first - 2 * second) / 2, float(first - second) / 2]
    assert shown["gradient"] == pytest.approx(expected, rel=1e-12, abs=0)


def test_separable_data_has_no_best_fit_and_the_weight_never_settles():
    runs = [values(NAME, x="-1,1", y="0,1", w=0, rate=1, steps=steps) for steps in (50, 500, 5000)]
    # Each step adds about exp(−w) to w, so w grows as the log of the steps.
    assert [run["fitted_w"] for run in runs] == pytest.approx(np.log([50, 500, 5000]), rel=0.02)
    assert [run["nll"] for run in runs] == pytest.approx([1 / 50, 1 / 500, 1 / 5000], rel=0.05)
    assert all(run["separable"] and run["gradient"][0] < 0 and not run["rises"] for run in runs)
    assert all(run["best_w"] is run["best_b"] is run["least_nll"] is None for run in runs)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ("1,2,3", "1,0,0", "separable"),
        ("1,2,2,3", "0,0,1,1", "touching"),
        ("1,2", "1,1", "one_label"),
        ("2,2", "0,1", "one_x"),
    ],
)
def test_it_says_why_there_is_no_best_fit(x, y, reason):
    lesson = load_lesson(NAME)
    scene = lesson.scene(lesson.parse({"x": x, "y": y}))
    assert (scene.values["best_w"], scene.readouts[-1].key) == (None, f"no_best_{reason}")


def test_the_best_fit_survives_a_shift_and_an_outlier():
    best = optimize.minimize(lambda at: mean_nll(X, Y, *at), [0, 0], tol=1e-9)
    shown = values(NAME)
    assert [shown["best_w"], shown["best_b"], shown["least_nll"]] == pytest.approx([*best.x, best.fun], rel=1e-5)
    for x in ([one + 1e8 for one in X], [*X[:-1], 1e9]):
        kept = [index for index, one in enumerate(x) if one < 1e9]
        near = optimize.minimize(
            lambda at, kept=kept: mean_nll(np.take(X, kept), np.take(Y, kept), *at), [0, 0], tol=1e-9
        )
        assert values(NAME, x=",".join(map(str, x)))["best_w"] == pytest.approx(near.x[0], rel=1e-5)


def test_labels_are_0_or_1_and_one_for_each_input():
    with pytest.raises(InputError):
        values(NAME, x="1,2", y="0,0.5")
    assert values(NAME, x="1,2") == dict.fromkeys(values(NAME))


def test_the_drawn_loss_descends_to_its_mark():
    lesson = load_lesson(NAME)
    scene = lesson.scene(lesson.parse({"steps": "25"}))
    *_, so_far, mark = list(figures_in(scene.picture))[1].layers
    assert (np.diff(so_far.y) < 0).all()
    assert (mark.x, mark.y) == (so_far.x[-1], so_far.y[-1]) == (25, scene.values["nll"])


def test_steps():
    at_a_tenth = slope(lambda b: mean_nll([0], [1], 0, b), special.logit(0.1))
    first_step = -0.4 * slopes(X, Y, 0, 0)[0]
    check_steps(NAME, odds=8 / 9, slope=at_a_tenth, weight=slopes([3], [1], 0, 0)[0], first_step=first_step)
    runaway = step_numbers(NAME, "separable")
    assert runaway["gradient"][0] < 0 == runaway["rises"]
    assert runaway["probabilities"][X.index(2)] > 0.9999


def test_answers():
    def one_step(x, y, rate, **_):
        gradient = slopes(x, y, 0, 0)
        return {"errors": 0.5 - np.array(y), "gradient": gradient, "answer": -rate * gradient}

    def huge_logits(x, y, w):
        losses = [mean_nll([one], [label], w, 0) for one, label in zip(x, y, strict=True)]
        return {"logits": w * np.array(x), "losses": losses, "answer": mean_nll(x, y, w, 0)}

    @cache
    def best_logit(k, n):
        return optimize.brentq(lambda z: k * special.expit(-z) - (n - k) * special.expit(z), -9, 9)

    def two_groups(n0, n1, k0, k1, **_):
        z0, z1 = best_logit(k0, n0), best_logit(k1, n1)
        return {"shares": special.expit([z0, z1]), "bias": z0, "answer": z1 - z0}

    def from_a_paper(x, t, strength):
        def data(w):
            return np.log(1 + np.exp(-t * w * x))

        return {
            "data": lambda w: slope(data, w),
            "answer": lambda w: slope(lambda w: data(w) + strength * w**2 / 2, w),
        }

    check_answers(
        NAME,
        probability=lambda w, b, x, **_: special.expit(w * x + b),
        bias_by_eye=lambda w, boundary: optimize.brentq(lambda b: special.expit(w * boundary + b) - 0.5, -9, 9),
        one_step=one_step,
        huge_logits=huge_logits,
        two_groups=two_groups,
        from_a_paper=from_a_paper,
    )
