from fractions import Fraction

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def die(p_six):
    return stats.rv_discrete(values=(range(1, 7), [(1 - p_six) / 5] * 5 + [p_six]))


def agree(p, q):
    return sum(stats.bernoulli.pmf(x, p) * stats.bernoulli.pmf(x, q) for x in (0, 1))


@pytest.mark.parametrize(
    ("p_coin", "p_exam", "same"),
    [(0.7, 0.7, True), (0.7, 0.3, False), (0.3, "0.1 + 0.2", True), (0, 0, True), (0, 1e-20, False), (1, 0.999, False)],
)
def test_only_the_probabilities_decide_sameness(p_coin, p_exam, same):
    assert values("distribution", p_coin=p_coin, p_exam=p_exam)["same_distribution"] is same


@pytest.mark.parametrize(("p_coin", "p_exam"), [(0.7, 0.7), (0.2, 0.9), (0, 1)])
def test_agreement(p_coin, p_exam):
    assert values("distribution", p_coin=p_coin, p_exam=p_exam)["agreement"] == pytest.approx(agree(p_coin, p_exam))


@pytest.mark.parametrize("p_six", [0, 1 / 6, 0.5, 0.85, 1])
def test_the_loaded_die(p_six):
    shown = values("distribution", p_six=p_six)
    assert shown["loaded"] == pytest.approx(die(p_six).pmf(range(1, 7)))
    assert shown["loaded_mean"] == pytest.approx(die(p_six).mean())
    assert shown["same_dice"] is (p_six == 1 / 6)


def test_the_arrow_keys_stop_at_a_fair_die():
    learner = Learner().open("distribution").press("down down left*7")
    assert "(1 − 1/6)/5 = 1/6" in learner.text
    assert not learner.session.progress.solved


def test_quoted_numbers():
    assert load_lesson("distribution").quoted == pytest.approx({"fair_mean": 3.5, "agreement": agree(0.7, 0.7)})


def test_answers():
    def chance(event, p, q):
        """Over the four values of two independent Bernoulli variables."""
        return sum((p if x else 1 - p) * (q if y else 1 - q) for x in (0, 1) for y in (0, 1) if event(x, y))

    def find_twin(sides, count, tickets, **_):
        zero = Fraction(sum(face > count for face in range(1, sides + 1)), sides)
        return next(zeros for zeros in range(tickets) if zeros == zero * tickets)

    def false_claim(p, **_):
        events = {
            "equal": lambda x, y: x == y,
            "mirror": lambda x, y: 1 - x == 0,
            "square": lambda x, y: x**2,
            "product": lambda x, y: x * y,
            "doubled": lambda x, y: x + x == 2,
        }
        return {name: chance(event, p, p) for name, event in events.items()}

    def loaded_set(p_six, least, **_):
        sixes = round(500 * p_six)
        rolls = [6] * sixes + [1, 2, 3, 4, 5] * ((500 - sixes) // 5)
        return {"other": rolls.count(1) / 500, "answer": sum(roll >= least for roll in rolls) / 500}

    def agreeing(p, **_):
        return {"zeros": chance(lambda x, y: x == y == 0, p, p), "answer": chance(lambda x, y: x == y, p, p)}

    def two_shots(p, q, **_):
        goals = np.convolve([1 - p, p], [1 - q, q])
        return {"one": goals[1], "answer": goals}

    def click_rank(n, shift, seen, **_):
        top, cut, bottom = special.digamma(shift + 1 + np.array([n, seen, 0]))
        return {"total": top - bottom, "answer": (top - cut) / (top - bottom)}

    def noisy_labels(lost, raised, **_):
        channel = np.array([[1 - raised, lost], [raised, 1 - lost]])
        return {
            "recorded": lambda p: (channel @ [1 - p, p])[1],
            "answer": lambda q: np.linalg.solve(channel, [1 - q, q])[1],
        }

    check_answers(
        "distribution",
        find_twin=find_twin,
        false_claim=false_claim,
        loaded_set=loaded_set,
        agree=agreeing,
        two_shots=two_shots,
        click_rank=click_rank,
        noisy_labels=noisy_labels,
    )


def test_samples_follow_their_own_probabilities():
    assert values("distribution")["sample_share_coin"] is None
    shown = values("distribution", p_coin=0.2, p_exam=0.9, n=100_000)
    assert (shown["sample_share_coin"], shown["sample_share_exam"]) == pytest.approx((0.2, 0.9), abs=0.005)
    certain = values("distribution", p_coin=0, p_exam=1, n=1000)
    assert (certain["sample_share_coin"], certain["sample_share_exam"]) == (0, 1)


def test_steps():
    check_steps(
        "distribution",
        agree=agree(0.7, 0.7),
        formula=lambda p: agree(p, p),
        rest=die(0.5).pmf(1),
        even=die(0.5).pmf([2, 4, 6]).sum(),
    )
    assert step_numbers("distribution", "draws")["sample_share_coin"] == pytest.approx(0.7, abs=0.035)
    whose = step_numbers("distribution", "whose")
    assert whose["same_distribution"]
    assert (whose["sample_share_coin"], whose["sample_share_exam"]) == pytest.approx((0.7, 0.7), abs=0.02)
    fail, passed = step_numbers("distribution", "revise")["exam"]
    assert passed == pytest.approx(4 * fail)
