"""What the tests of single lessons share."""

import pytest

from probtui.lessons import load_lesson, load_problems
from probtui.model.problem import Numeric
from probtui.tutor.questions import make_question

SEEDS = range(200)


def values(lesson_id, /, **settings):
    """A lesson's public values, for settings as they would be typed."""
    lesson = load_lesson(lesson_id)
    return lesson.scene(lesson.parse({name: str(text) for name, text in settings.items()})).values


def check_answers(lesson_id, /, **oracles):
    """Each oracle works out a type's answer from the numbers in its question, without `probtui.math`."""
    for type_id in load_problems(lesson_id):
        for seed in SEEDS:
            problem = make_question(lesson_id, type_id, seed).problem
            if isinstance(problem, Numeric):
                assert problem.answer == pytest.approx(float(oracles[type_id](**problem.numbers)), rel=1e-9, abs=1e-13)
            elif type_id in oracles:
                assert problem.answer == oracles[type_id](**problem.numbers)
