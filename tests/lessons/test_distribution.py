import pytest
from scipy import stats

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
    check_answers(
        "distribution",
        loaded_set=lambda p_six, least, **_: die(p_six).sf(least - 1),
        agree=lambda p, **_: agree(p, p),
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
