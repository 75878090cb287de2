from random import Random

import pytest

from probtui.lessons import OPTIONAL, ORDER, PARTS
from probtui.tutor.course import with_needs
from probtui.tutor.mastery import Standings
from probtui.tutor.placement import MOST_QUESTIONS, Belief, Placement
from probtui.tutor.plans import PartTest
from probtui.tutor.progress import Progress
from probtui.tutor.quiz import Quiz
from probtui.tutor.store import Store, default_path


def placed(known, rng, slip, luck):
    belief = Belief()
    for _ in range(MOST_QUESTIONS):
        if not belief.is_sure:
            lesson = belief.most_telling()
            belief.observe(lesson, rng.random() < (1 - slip if lesson in known else luck))
    return belief.start


@pytest.mark.parametrize(("slip", "luck"), [(0, 0), (0.1, 0), (0.1, 0.1)])
def test_those_who_know_the_first_lessons_are_placed_within_two(slip, luck):
    rng, knowing = Random(1), range(len(ORDER) + 1)
    errors = [abs(placed(ORDER[:k], rng, slip, luck) - k) for k in knowing for _ in range(12 if slip else 1)]
    assert sum(error <= 2 for error in errors) >= (0.9 if slip else 1) * len(errors)


def test_knowing_a_later_lesson_does_not_hide_an_earlier_gap():
    known = {*ORDER[: ORDER.index("chain-rule")], *with_needs(["variance"])}
    assert abs(placed(known, Random(0), 0, 0) - ORDER.index("chain-rule")) <= 2


@pytest.mark.parametrize("known", [0, 14, len(ORDER)])
def test_the_test_itself_leads_the_map_to_the_start_and_records_no_attempts(known):
    progress = Progress(Store(default_path()))
    quiz = Quiz(Placement(3), progress)
    while not quiz.finished:
        assert not quiz.can_help
        assert quiz.question.problem.kind != "choice"
        quiz.answer(str(quiz.question.answer)) if quiz.question.lesson in ORDER[:known] else quiz.skip()
        quiz.move_on()
    suggested = list(quiz.conclude().lessons)[:1]
    assert len(quiz.results) <= 15
    assert suggested == list(ORDER[known : known + 1])
    assert Standings(progress).to_continue() == (suggested or ORDER)[0]
    assert progress.cards == {}


@pytest.mark.parametrize("part", PARTS)
def test_a_parts_test_asks_each_lesson_at_levels_2_and_3(part):
    asked = [(question.lesson, question.level) for question in PartTest(part, 1).questions]
    assert sorted(asked) == sorted(
        (lesson, level) for lesson in PARTS[part] if lesson not in OPTIONAL for level in (2, 3)
    )
