import time

import pytest

from probtui.lessons import PARTS, load_lesson, load_problems
from probtui.tutor.mastery import Standings
from probtui.tutor.plans import Climb, Fixed
from probtui.tutor.progress import Progress
from probtui.tutor.questions import make_question, types_of
from probtui.tutor.quiz import Quiz
from probtui.tutor.schedule import Attempt
from probtui.tutor.store import Store, default_path

DAY = 86_400


@pytest.fixture
def progress():
    return Progress(Store(default_path()))


def levels_met(lessons, progress, conduct):
    """`conduct` has + for a right answer, h for one after a hint, and - for a skip."""
    quiz, levels = Quiz(Climb(lessons, progress, 1, len(conduct) + 1), progress), []
    for turn in conduct:
        levels.append(quiz.question.level)
        if turn == "h":
            quiz.note_help()
        quiz.skip() if turn == "-" else quiz.answer(str(quiz.question.answer))
        quiz.move_on()
    return "".join(map(str, [*levels, quiz.question.level]))


@pytest.mark.parametrize(
    ("conduct", "levels"), [("++++", "11223"), ("++++--", "1122321"), ("hhhh", "11111"), ("+-+-", "11111")]
)
@pytest.mark.parametrize("lessons", [["variance"], PARTS["spread"]])
def test_up_after_unaided_right_answers_and_down_after_misses(progress, lessons, conduct, levels):
    assert levels_met(lessons, progress, conduct) == levels


def test_one_faultless_run_meets_every_type_and_the_next_starts_at_the_top(progress):
    levels_met(["variance"], progress, "+" * len(load_problems("variance")))
    standing = Standings(progress)["variance"]
    assert (standing.known, Standings(progress).level("variance")) == (standing.types, 3)
    assert levels_met(["variance"], progress, "") == "3"


@pytest.mark.parametrize("help_taken", [Quiz.note_help, Quiz.break_down])
def test_a_helped_answer_is_not_known(progress, help_taken):
    quiz = Quiz(Fixed([make_question("variance", "from_table", 1)]), progress)
    help_taken(quiz)
    while not quiz.settled:
        assert quiz.answer(str(quiz.asking.answer)).correct
    standing = Standings(progress)["variance"]
    assert (standing.attempts, standing.correct, standing.known) == (1, 1, 0)


def test_mastery_needs_the_higher_levels_and_lasting_needs_days(progress):
    def status_after(types, days_ago):
        for type_id in types:
            progress.record(Attempt("variance", type_id, time.time() - days_ago * DAY, True))
        return Standings(progress).status("variance")

    for challenge in load_lesson("variance").challenges:
        progress.solve("variance", challenge.id)
    assert status_after(types_of("variance", 1), 0) == "started"
    assert status_after(types_of("variance"), 0) == status_after(types_of("variance"), 0) == "mastered"
    progress.reset()
    for challenge in load_lesson("variance").challenges:
        progress.solve("variance", challenge.id)
    status_after(types_of("variance"), 3)
    assert status_after(types_of("variance"), 0) == "kept"
    progress.record(Attempt("variance", "dropout", time.time(), False))
    assert status_after(["dropout"], 0) == "mastered"
