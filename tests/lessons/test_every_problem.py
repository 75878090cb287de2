"""What holds for the problems of every lesson. `-k gaussian` runs it for one."""

import re
from collections import Counter

import numpy as np
import pytest

from probtui.lessons import ORDER, load_lesson, load_problems
from probtui.model.problem import LETTERS, Estimate, Listed, Numeric, Pick, Symbolic, tolerance
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.plot.prose import Paragraph
from probtui.plot.styles import plain_lines
from probtui.screens.messages import Pose
from probtui.text.catalogue import LANGUAGES, find
from probtui.text.wording import Wording
from probtui.tutor.course import with_needs
from probtui.tutor.plans import Fixed
from tests.support.learner import Learner
from tests.support.problems import distinct, drawn, gains_of_tricks
from tests.support.steps import terms_not_yet_taught
from tests.support.sweep import check_scene, in_turn
from tests.support.texts import entries

pytestmark = pytest.mark.parametrize("lesson_id", ORDER)
WORDINGS = [Wording("en"), Wording("ko"), Wording("en", ascii=True)]
ROWS, ROWS_UNDER_A_FIGURE = 16, 9  # For the words, at 80×24
WORDED = 12  # Questions of each type that are put into words


def test_climbs_to_exam_level_and_knows_its_steps(lesson_id):
    types = load_problems(lesson_id)
    levels = Counter(one.level for one in types.values())
    assert len(types) >= 5
    assert levels[1] >= 1 <= levels[3]
    assert levels[2] >= 1
    assert levels[2] + levels[3] >= 3
    assert set(types) == set(find(lesson_id, "problems", "en"))
    for type_id, one in types.items():
        for question in distinct(lesson_id, type_id):
            problem = question.problem
            assert (1 <= len(problem.steps) <= 3) if one.level > 1 else not problem.steps, type_id
            assert one.level < 3 or not isinstance(problem, Pick | Estimate), type_id
            assert problem.figure or not isinstance(problem, Estimate), type_id
            assert all(isinstance(step, Numeric | Listed | Symbolic) for step in problem.steps.values()), type_id
        assert {step.taught_in for step in question.steps} <= set(with_needs([lesson_id])), type_id


def best_blind_share(problems):
    """Of the questions that one fixed answer would pass."""
    if isinstance(problems[0], Numeric | Estimate):
        answers = np.array([problem.answer for problem in problems])
        reach = np.array([getattr(problem, "within", 0) or tolerance(problem.answer) for problem in problems])
        return (np.abs((answers - reach)[:, None] - answers) <= reach * (1 + 1e-6)).mean(axis=1).max()
    if isinstance(problems[0], Symbolic):
        keys = [problem.values_of(problem.read(problem.answer)).round(9).tobytes() for problem in problems]
    else:
        keys = [problem.typed for problem in problems]
    return max(Counter(keys).values()) / len(keys)


def test_cannot_be_memorised_or_guessed(lesson_id):
    for type_id in load_problems(lesson_id):
        problems = [question.problem for question in drawn(lesson_id, type_id)]
        variety = len({repr((problem.numbers, problem.answer)) for problem in problems})
        assert variety >= {"formula": 12, "choice": 30}.get(problems[0].kind, 50), type_id
        if not isinstance(problems[0], Pick):
            assert best_blind_share(problems) <= 0.2, type_id
            continue
        chance = np.mean([1 / len(problem.options) for problem in problems])
        for name in {name for problem in problems for name in problem.options}:
            share = np.mean([problem.answer == name for problem in problems if name in problem.options])
            assert abs(share - chance) < 0.16, (type_id, name)
        for language in LANGUAGES:  # The course as a whole is held much closer, by its greater number of draws
            gains = gains_of_tricks(lesson_id, type_id, language)
            assert max(map(abs, gains.values())) < 0.11, (type_id, language, gains)


def right_spellings(problem):
    answer = problem.typed
    if isinstance(problem, Pick):
        return [answer, answer.lower()]
    if isinstance(problem, Symbolic):
        return [answer, problem.shown, f"(2*({answer.upper()}) + 0)/2".replace("^", "**")]
    if isinstance(problem, Listed):
        return [answer, f"[{', '.join(f'{x:.3g}' for x in problem.answer)}]", answer.replace(",", ";")]
    if isinstance(problem, Estimate):
        return [repr(answer + 0.99 * side * problem.within) for side in (-1, 0, 1)]
    if problem.exact:
        return [str(answer), f"{answer + 1} - 1".replace("-", "−")]
    return [repr(answer), f"{answer:.3g}", f"{answer * 100:.3g}%", f"{answer:.2e}".replace(".", ",")]


def wrong_routes(problem):
    if isinstance(problem, Pick):
        return {name: LETTERS[index] for index, name in enumerate(problem.options) if name != problem.answer}
    assert problem.mistakes
    if isinstance(problem, Symbolic):
        return problem.mistakes
    return {name: "; ".join(map(repr, np.ravel(value).tolist())) for name, value in problem.mistakes.items()}


def test_right_spellings_pass_and_each_mistake_is_named(lesson_id):
    for type_id in load_problems(lesson_id):
        problems = [question.problem for question in distinct(lesson_id, type_id)]
        parts = [*problems, *(step for problem in problems for step in problem.steps.values())]
        unlike = {repr((part.typed, getattr(part, "mistakes", 0))): part for part in parts}
        for index, problem in enumerate(unlike.values()):
            spellings = in_turn(right_spellings(problem), index)
            assert all(problem.accepts(problem.read(text)) for text in spellings), (type_id, problem)
            for name, typed in wrong_routes(problem).items():
                given = problem.mistakes[name] if index % 8 and isinstance(problem, Numeric) else problem.read(typed)
                assert not problem.accepts(given), (type_id, name, problem)
                assert problem.mistake_behind(given) == name, (type_id, name, problem)


def all_that_is_said(question):
    yield from (question.hint, *question.options)
    for part in (question, *question.steps):
        yield from (part.text, part.solution, part.problem.form)
        yield from (part.grade(typed).feedback for typed in wrong_routes(part.problem).values())


def test_words_are_whole_and_use_only_what_has_been_taught(lesson_id):
    lesson = load_lesson(lesson_id)
    taught_by_now = ORDER[: ORDER.index(lesson_id) + 1]
    for type_id in load_problems(lesson_id):
        questions = distinct(lesson_id, type_id)
        for index, question in enumerate(questions[:WORDED]):
            words, problem = WORDINGS[index % 3].of_lesson(lesson_id), question.problem
            text = "\n".join(map(words, all_that_is_said(question)))
            assert not words.ascii or text.isascii(), text
            assert not re.search(r"\bnan\b|\*\*|`|np\.|[+−] −|\+ -|- -|\b[Aa] (8|11|18)\b", text), text
            early = terms_not_yet_taught(words(question.text), taught_by_now, words.language)
            assert not early, (type_id, early)
            settings = {name: lesson.control(name).spell(value) for name, value in problem.demo.items()}
            assert lesson.parse(settings) == lesson.changed(lesson.defaults, problem.demo)
        parts = [part for question in questions for part in (question, *question.steps)]
        used = {name for part in parts for name in getattr(part.problem, "mistakes", None) or part.problem.options}
        keys = " ".join(path for path, _ in entries(find(lesson_id, f"problems.{type_id}", "en")))
        assert set(re.findall(r"\.(?:mistakes|options)\.(\w+)", keys)) == used, type_id


def longest_of_each_type(lesson_id, words):
    drawn_types = (distinct(lesson_id, type_id)[:WORDED] for type_id in load_problems(lesson_id))
    return [max(questions, key=lambda question: len(words(question.text))) for questions in drawn_types]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_type_fits_a_small_screen_with_its_solution(lesson_id, language):
    look = Look(Wording(language, lesson=lesson_id))
    for question in longest_of_each_type(lesson_id, look.words):
        said = [question.text, *question.options, *(part.solution for part in (*question.steps, question))]
        rows = [row for phrase in said for row in plain_lines(Paragraph(look.words(phrase)), 78)]
        rows_left = (ROWS_UNDER_A_FIGURE if question.problem.figure else ROWS) - 3 - bool(question.options)
        assert len(rows) <= rows_left, "\n".join(rows)
        if figure := question.figure(answered=True):
            paint_picture(canvas := Canvas(78, 9), figure, look)
            assert not canvas.clipped, question.type
        if question.problem.demo:
            lesson = load_lesson(lesson_id)
            check_scene(lesson, lesson.changed(lesson.defaults, question.problem.demo), [look])


def test_the_hardest_type_can_be_taken_in_steps_on_the_screen(lesson_id):
    language = LANGUAGES[ORDER.index(lesson_id) % 2]
    question = longest_of_each_type(lesson_id, Wording(language, lesson=lesson_id))[-1]
    learner = Learner(language).go(Pose(Fixed([question]))).press("ctrl+t")
    learner.answer(*(part.answer for part in (*question.steps, question)))
    assert learner.screen.quiz.correct == 1, learner.text
    assert learner.screen.query_one("VerticalScroll").max_scroll_y == 0, learner.text
