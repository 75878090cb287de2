from contextlib import suppress

import pytest
from scipy import stats

from probtui.explore.demo import explorer_lesson, parameters_in
from probtui.explore.families import FAMILIES, TAUGHT_IN
from probtui.lessons import ORDER
from probtui.model.phrase import InputError
from probtui.screens.messages import Explore
from tests.support.learner import Learner
from tests.support.sweep import LANGUAGE_LOOKS, PLAIN_LOOK, check_scene, check_screen, extremes, in_turn


def exploring(name, **options):
    return Learner(**options).go(Explore(name))


@pytest.mark.parametrize("name", FAMILIES)
def test_every_control_at_its_extremes(name):
    lesson = explorer_lesson(name)
    for typed in (False, True):
        for control in lesson.visible(lesson.defaults):
            values = extremes(control, typed)[2 * typed :: 1 if control.name != "overlay" else 7]
            for index, value in enumerate(values):
                state = lesson.defaults
                with suppress(InputError):
                    state = lesson.changed(state, {control.name: control.parse(control.spell(value))})
                check_scene(lesson, state, [PLAIN_LOOK] if typed else in_turn(LANGUAGE_LOOKS, index), may_clip=typed)
    check_screen(learner := exploring(name, language="ko"))
    check_screen(learner.press("t"))


def test_the_interval_the_overlay_and_the_scipy_call_follow_the_keys():
    learner = exploring("binomial", size=(120, 40)).set_by_keys("lower", "3").set_by_keys("upper", "7")
    assert "P(3 ≤ X ≤ 7) = 0.8906" in learner.text
    assert "stats.binom(20, 0.5)" in learner.set_by_keys("n", "20").text
    learner.set_by_keys("overlay", "poisson").press("y")
    assert learner.app.clipboard == "probtui explore binomial n=20 lower=3 upper=7 overlay=poisson"
    assert learner.state["poisson_rate"] == 10
    assert learner.set_by_keys("poisson_rate", "4").press("y").app.clipboard.endswith("poisson poisson_rate=4")
    assert "Geometric" in learner.press("n").text
    assert learner.press("p").state.n == 20


def test_it_is_reached_from_the_course_map():
    assert "Student's t" in Learner().press("e").type("student").press("enter").text.splitlines()[0]


def test_each_distribution_leads_to_its_lesson():
    assert set(TAUGHT_IN) == set(FAMILIES)
    assert set(TAUGHT_IN.values()) <= set(ORDER)
    assert exploring("beta").press("f").screen.guide.lesson.id == "bayes"


@pytest.mark.parametrize("name", FAMILIES)
def test_an_overlay_of_the_same_family_starts_on_top_of_it(name):
    state = explorer_lesson(name).parse({"overlay": name})
    own, overlaid = (parameters_in(state, FAMILIES[name], overlay) for overlay in (False, True))
    assert overlaid == pytest.approx(own, rel=1e-5) or name == "hypergeometric"
    for other in FAMILIES:
        explorer_lesson(name).parse({"overlay": other})


def test_an_overlay_starts_with_the_same_mean_and_variance():
    state = explorer_lesson("binomial").parse({"overlay": "normal", "n": "40", "p": "0.2"})
    assert (state["normal_mu"], state["normal_sigma"]) == pytest.approx((8, stats.binom.std(40, 0.2)), rel=1e-5)
    assert explorer_lesson("binomial").parse({"overlay": "normal", "normal_mu": "1"})["normal_mu"] == 1
