import pytest

from probtui.lessons import ORDER
from probtui.model.phrase import say
from probtui.screens.messages import Pose
from probtui.tutor.quiz import problem_set
from tests.support.learner import Learner


def practising(*lessons, count=None, **options):
    return Learner(**options).go(Pose(problem_set(lessons, 1, count), say("practice:title")))


def attempts(learner):
    return sum(card.attempts for card in learner.session.progress.cards.values())


def test_unreadable_then_a_known_mistake_then_right():
    learner = practising("gaussian")
    question = learner.screen.quiz.question
    assert "two ways" in learner.type("1,000").press("enter").text
    assert attempts(learner) == 0
    assert "Divide by σ" in learner.type(repr(question.problem.mistakes["unscaled"])).press("enter").prose
    assert "Hint: Find σ" in learner.press("tab enter").text
    assert "Correct." in learner.type(f"{question.answer:.3g}").press("enter").text
    assert (attempts(learner), learner.screen.quiz.correct) == (2, 0)
    assert "2/4" in learner.press("enter").text


def test_the_demo_opens_with_the_problems_numbers_and_returns():
    learner = practising("gaussian").type("0.")
    question = learner.screen.quiz.question
    assert learner.press("ctrl+d").screen.demo.scene.values["density"] == pytest.approx(question.answer)
    assert "Your answer: 0." in learner.press("escape").text


def test_mixed_practice_ends_with_the_weak_lessons():
    learner = practising("gaussian", "bayes", count=4)
    for _ in range(4):
        question = learner.screen.quiz.question
        if question.lesson == "bayes":
            learner.press("tab tab enter enter")
        else:
            learner.type(str(question.answer)).press("enter enter")
    assert "2 of 4 correct" in learner.text
    assert "Bayes' theorem: 0 of 2" in learner.text
    assert "Gaussian" not in learner.text
    assert attempts(learner) == 2
    assert learner.press("enter").screen.lesson.id == "bayes"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_question_is_on_the_screen_whole(language):
    learner = practising(*ORDER, count=4 * len(ORDER), language=language)
    for question in learner.screen.quiz.questions:
        words, shown = learner.screen.look.words, "".join(learner.text.split())
        assert all("".join(words(part).split()) in shown for part in (question.text, *question.options))
        assert words.text("practice:buttons.next") in learner.press("tab tab enter").text
        learner.press("enter")
