import math

import mpmath
import numpy as np
import pytest
from scipy import optimize, special

from probtui.lessons import load_lesson
from probtui.math.information.softmax import CORNERS, cooling_path, simplex_point
from probtui.model.phrase import InputError
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("categorical")


@pytest.mark.parametrize("size", range(2, 13))
@pytest.mark.parametrize("temperature", [0.1, 1, 50])
def test_values_agree_with_scipy(size, temperature):
    logits = np.random.default_rng(size).normal(0, 2, size)
    shown = values("categorical", logits=logits.tolist(), temperature=temperature, target=size)
    assert shown["probabilities"] == pytest.approx(special.softmax(logits / temperature), rel=1e-11, abs=0)
    assert shown["cross_entropy"] == pytest.approx(-special.log_softmax(logits / temperature)[-1])


def test_a_probability_that_rounds_to_zero_has_a_finite_loss():
    shown = values("categorical", logits="1000,0", target=2)
    assert (shown["probabilities"].tolist(), shown["cross_entropy"]) == ([1, 0], 1000)
    learner = Learner().open("categorical").set_by_keys("logits", "1000,0").set_by_keys("target", "2")
    assert "exp(−1000)" in learner.text


def test_a_tiny_loss_keeps_its_digits():
    loss = values("categorical", logits="50,0")["cross_entropy"]
    assert loss == pytest.approx(float(mpmath.log1p(mpmath.exp(-50))), rel=1e-12, abs=0)


def test_equal_leaders_share_everything_when_cold():
    assert values("categorical", logits="1e12,1e12,0", temperature=1e-9)["probabilities"].tolist() == [0.5, 0.5, 0]


def test_the_target_is_bounded_by_the_number_of_logits():
    with pytest.raises(InputError):
        values("categorical", logits="1,2,3", target=4)
    assert LESSON.changed(LESSON.parse({"target": "5"}), {"logits": (1.0, 2.0)}).target == 2


def test_distance_from_each_side_of_the_triangle_is_the_opposite_probability():
    x, y = simplex_point([0.5, 0.3, 0.2])
    distances = np.array([y, (math.sqrt(3) * (1 - x) - y) / 2, (math.sqrt(3) * x - y) / 2])
    assert distances / (math.sqrt(3) / 2) == pytest.approx([0.5, 0.3, 0.2])


def test_cooling_runs_from_the_centre_to_the_leader():
    path = cooling_path([0, 3, 2.9])
    assert path[0] == pytest.approx(CORNERS.mean(axis=0), abs=0.01)
    assert path[-1] == pytest.approx(CORNERS[1], abs=0.01)


def test_quoted_numbers():
    cold, warm = (special.softmax(np.array(LESSON.defaults.logits) / temperature) for temperature in (0.1, 3))
    assert LESSON.quoted == pytest.approx({"cold_top": cold.max(), "warm_top": warm.max(), "warm_bottom": warm.min()})
    assert warm == pytest.approx(0.2, abs=0.06)


def test_the_shown_division_has_enough_digits_to_check():
    assert "1 / 1.007 ≈ 0.993" in Learner().open("categorical").set_by_keys("temperature", "0.1").text


def test_answers():
    def false_claim(classes, a, b, temperature, p, **_):
        logits = np.array([a, b, *range(classes - 2)])
        plain, warm, hot = (special.softmax(logits / t) for t in (1, temperature, 1e12))
        return {
            "freedom": np.linalg.matrix_rank(np.eye(classes) - 1 / classes),
            "negative_logit": plain[0] / plain[1],
            "warmer": warm[0] / warm[1],
            "hot_is_uniform": hot[1],
            "loss": -mpmath.log(p),
        }

    def class_probability(logits, temperature, target, **_):
        scaled = np.divide(logits, temperature)
        total = math.exp(special.logsumexp(scaled))
        return {"scaled": scaled, "total": total, "answer": special.softmax(scaled)[target - 1]}

    def reheated(p, temperature, **_):
        weights = np.exp(np.log(p) / temperature)
        return {"weights": weights, "answer": weights / weights.sum()}

    def find_temperature(p, q, times, **_):
        logits = np.log([p, q, 1 - p - q]) + 7
        found = optimize.brentq(lambda t: np.divide(*special.softmax(logits / t)[:2]) - times, 0.1, 20)
        gap = logits[0] - logits[1]
        return {"gap": gap, "wanted": gap / found, "answer": found}

    def contrastive_loss(own, other):
        def scaled(n, tau):
            return np.array([own, *[other] * n]) / tau

        return {
            "total": lambda n, tau: np.exp(scaled(n, tau)).sum(),
            "share": lambda n, tau: special.softmax(scaled(n, tau))[0],
            "answer": lambda n, tau: -special.log_softmax(scaled(n, tau))[0],
        }

    check_answers(
        "categorical",
        target_loss=lambda shares, target, **_: -mpmath.log(shares[target - 1]),
        predict_shift=lambda logits, **_: special.softmax(logits),
        false_claim=false_claim,
        class_probability=class_probability,
        reheated=reheated,
        find_temperature=find_temperature,
        contrastive_loss=contrastive_loss,
    )


def test_steps():
    song = np.array([2, 0, -0.5])
    hot = special.softmax(song / 1e12)[2]
    check_steps("categorical", divide=-1 / 3, share=special.softmax(song)[1], hot=hot, sure=-mpmath.log(0.001))
    assert step_numbers("categorical", "birds")["probabilities"] == pytest.approx([0.6, 0.3, 0.1])
    share, shift = (step_numbers("categorical", name) for name in ("share", "shift"))
    assert share["total"] == pytest.approx(np.exp(song).sum())
    assert share["answer"] == pytest.approx(1 / 9, abs=1e-4), "the rounded bars give an accepted answer"
    assert shift["logits"] == shift["raised"] == tuple(song + 3)
    assert shift["probabilities"] == pytest.approx(special.softmax(song))
    assert shift["factor"] == pytest.approx(shift["total"] / shift["was_total"])
    assert step_numbers("categorical", "temperature")["leader"] == pytest.approx(special.softmax(song / 3.2)[0])
    log = step_numbers("categorical", "log")
    assert np.log([log["highest"], log["lowest"]]) == pytest.approx([2, -0.5])
    assert step_numbers("categorical", "loss")["crow"] == pytest.approx(special.softmax(song)[2])
    assert step_numbers("categorical", "loss")["cross_entropy"] == pytest.approx(-special.log_softmax(song)[2])
    assert step_numbers("categorical", "sure")["was_cross_entropy"] == pytest.approx(math.log(10))
