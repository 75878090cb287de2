import pytest

from probtui.lessons import ORDER
from probtui.screens.messages import Pose, TakeTest
from probtui.tutor.plans import Fixed
from probtui.tutor.questions import make_question
from tests.support.learner import Learner


def practising(*types, **options):
    """Each type is written LESSON/TYPE."""
    learner = Learner(**options).go(Pose(Fixed([make_question(*name.split("/"), 1) for name in types])))
    return learner, learner.screen.quiz.question


def attempts(learner):
    return sum(card.attempts for card in learner.session.progress.cards.values())


def test_unreadable_then_a_known_mistake_then_right():
    learner, question = practising("variance/rescaled", "variance/batch_noise")
    assert "two ways" in learner.type("1,000").press("enter").text
    assert attempts(learner) == 0
    assert "squared too" in learner.type(repr(question.problem.mistakes["unsquared"])).press("enter").prose
    assert "Hint: What happens" in learner.press("tab enter").text
    assert "Correct." in learner.type(f"{question.answer:.3g}").press("enter").text
    assert (attempts(learner), learner.screen.quiz.correct) == (2, 0)
    assert "2/2" in learner.press("enter").text


@pytest.mark.parametrize(
    ("name", "typed", "reading"),
    [
        ("rescaled", "1 - 1/3", "Read as: 0.666667"),
        ("dropout", "4/p(1-p)", "can be read in two ways"),
        ("dropout", "4/p*(1-p)^2", "Read as: (4/p)·(1 − p)²"),
        ("dropout", "[b]x", "cannot be used here"),
    ],
)
def test_an_answer_is_shown_as_it_is_understood_before_it_is_given(name, typed, reading):
    learner, _ = practising(f"variance/{name}")
    assert reading in learner.type(typed).prose
    assert attempts(learner) == 0


def test_the_demo_opens_with_the_problems_numbers_and_makes_the_answer_a_helped_one():
    learner, question = practising("variance/batch_noise")
    assert learner.type("0").press("ctrl+d").screen.demo.scene.values["standard_error"] == pytest.approx(
        question.answer
    )
    assert "Your answer: 0" in learner.press("escape").text
    assert "once you solve one like it unaided" in learner.press("backspace").answer(question.answer).prose
    assert not learner.session.progress.cards["variance", "batch_noise"].known


def test_a_miss_leads_through_the_steps_and_back_to_the_lesson_of_the_one_that_fails():
    learner, question = practising("variance/from_table")
    mean, square = question.steps
    assert "Step 1 of 3: What is E[X]?" in learner.answer(-1).text
    assert "Step 2 of 3" in learner.answer(mean.answer).text
    said = learner.answer(square.problem.mistakes["mean_squared"]).prose
    assert "That is E[X]². Square each value before you average. This step is taught in: Expectation." in said
    assert learner.press("shift+tab enter").screen.guide.lesson.id == "expectation"
    assert "Step 3 of 3" in learner.press("escape tab tab enter").text
    assert "Correct." in learner.answer(question.answer).text
    assert attempts(learner) == 2
    assert "Expectation: a step from it went wrong" in learner.press("enter").text
    assert learner.press("enter").screen.guide.lesson.id == "expectation"


def test_an_estimates_figure_draws_its_data():
    learner, question = practising("variance/sd_by_eye")
    rows = learner.text.split("\n")
    ticks = next(row for row in rows if row.count("┬") == 11)
    left, right = ticks.index("┬"), ticks.rindex("┬")
    read = sorted(100 * (x - left) / (right - left) for row in rows for x, cell in enumerate(row) if cell == "●")
    assert read == pytest.approx(sorted(question.problem.numbers["times"]), abs=1.5)


def test_a_mix_ends_with_the_weak_lessons():
    learner, _ = practising("variance/rescaled", "bayes/next_toss", "variance/batch_noise")
    for _ in range(3):
        question = learner.screen.quiz.question
        learner.do(learner.screen.action_skip) if question.lesson == "bayes" else learner.answer(question.answer)
        learner.press("enter")
    assert "2 of 3 correct" in learner.text
    assert "Bayes' theorem: 0 of 1" in learner.text
    assert "Variance" not in learner.text
    assert attempts(learner) == 2


def test_a_parts_test_gives_one_try_and_no_help():
    learner = Learner().go(TakeTest("chance"))
    missed = learner.screen.quiz.question.lesson
    assert "Hint" not in learner.press("ctrl+t ctrl+d").text
    assert "Step 1" not in learner.text
    learner.do(learner.screen.action_skip)
    for _ in range(3):
        learner.press("enter").answer(learner.screen.quiz.question.answer)
    assert "3 of 4 correct" in learner.press("enter").text
    assert learner.press("enter").screen.guide.lesson.id == missed


def test_a_newcomer_is_placed_at_the_first_lesson_from_the_map():
    learner = Learner().press("p")
    while not learner.screen.query("#score"):
        learner.press("tab enter enter")
    assert "The first lesson is the place to start" in learner.text
    assert learner.press("enter").screen.guide.lesson.id == ORDER[0]


def test_a_test_says_at_its_first_question_how_to_pass_one_by():
    learner = Learner().go(TakeTest(None))
    assert "press Tab and then Enter" in learner.prose
    assert "2/15" in learner.press("tab enter enter").text
    assert "press Tab and then Enter" not in learner.prose
