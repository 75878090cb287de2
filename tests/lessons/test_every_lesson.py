"""What holds for every lesson. `-k gaussian` runs it for one."""

import inspect
import re
from string import Formatter

import pytest

from probtui.content.catalogue import LANGUAGES, load
from probtui.content.glossary import glossary
from probtui.content.wording import Wording
from probtui.lessons import ORDER, load_lesson
from probtui.model.phrase import say
from probtui.model.problem import Numeric
from probtui.render.lesson_text import text_of
from probtui.render.prose import plain_lines, typeset, wrap
from probtui.tutor.questions import make_question
from tests.support.learner import Learner
from tests.support.lessons import SEEDS
from tests.support.sweep import check_screen, extreme_states
from tests.support.texts import entries

pytestmark = pytest.mark.parametrize("lesson_id", ORDER)
WORDINGS = [Wording("en"), Wording("ko"), Wording("en", ascii=True)]


def test_is_complete(lesson_id):
    lesson = load_lesson(lesson_id)
    assert lesson.id == lesson_id
    assert 2 <= len(lesson.challenges) <= 3
    numeric = [isinstance(make_question(lesson_id, name, 0).problem, Numeric) for name in lesson.problems]
    assert numeric.count(True) >= 2
    assert numeric.count(False) >= 1
    assert lesson.source
    assert all(inspect.unwrap(function).__module__.startswith("probtui.math") for function in lesson.source)
    assert any(term.lesson == lesson_id for term in glossary())
    assert 300 <= len(text_of(lesson, Wording(lesson=lesson_id)).split()) <= 900


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_at_the_ends_of_the_sliders(lesson_id, language):
    learner = Learner(language).open(lesson_id)
    for state in extreme_states(learner.screen.lesson):
        learner.screen.demo.state = state
        check_screen(learner)
        words = learner.screen.look.words
        rows = sum(len(wrap(words(line), 38, hang=2)) for line in learner.screen.demo.scene.readouts)
        assert rows <= 7, f"the readouts crowd out the figure: {[words(x) for x in learner.screen.demo.scene.readouts]}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_beside_the_text(lesson_id, language):
    learner = Learner(language, (120, 40)).open(lesson_id)
    for state in extreme_states(learner.screen.lesson, mixtures=5)[:: 1 + (language == "ko")]:
        learner.screen.demo.state = state
        check_screen(learner)


def test_typed_extremes_crash_nothing_and_reopen_exactly(lesson_id):
    learner, lesson = Learner(ascii=True, depth=0).open(lesson_id), load_lesson(lesson_id)
    for state in extreme_states(lesson, typed=True):
        learner.screen.demo.state = state
        check_screen(learner, may_clip=True)
        reopened = lesson.parse(lesson.settings(state))
        assert all(reopened[control.name] == state[control.name] for control in lesson.in_effect(state))


@pytest.mark.parametrize("size", [(80, 24), (110, 24), (120, 40), (400, 120)])
def test_opens_whole_in_every_look(lesson_id, size):
    for words in WORDINGS:
        for depth in (24, 0):
            check_screen(Learner(words.language, size, words.ascii, depth).open(lesson_id))


def test_each_challenge_starts_unsolved_and_the_keys_solve_it(lesson_id, monkeypatch, tmp_path):
    lesson = load_lesson(lesson_id)
    for challenge in lesson.challenges:
        monkeypatch.setenv("PROBTUI_HOME", str(tmp_path / challenge.id))
        assert not challenge.solved(lesson.defaults, lesson.scene(lesson.defaults).values)
        learner = Learner().open(lesson_id)
        for name, text in challenge.solution.items():
            learner.set_by_keys(name, text)
        assert (lesson_id, challenge.id) in learner.shell.progress.solved
        for words in WORDINGS:
            for part in ("task", "hint", "insight"):
                text = words.of_lesson(lesson_id)(say(f"challenges.{challenge.id}.{part}", **lesson.quoted))
                assert text.isascii() if words.ascii else len(wrap(f"* Solved! {text}", 77)) <= 2, text


def test_playback_ends(lesson_id):
    learner = Learner().open(lesson_id).press("space")
    demo, frames = learner.screen.demo, 0
    while demo.playing and frames < 600:
        learner.shell.tick()
        frames += 1
    check_screen(learner)
    assert not demo.playing
    assert (frames > 1) == bool(demo.lesson.playback)


def test_both_languages_say_the_same_things(lesson_id):
    for path, entry in entries(load(f"lessons/{lesson_id}")):
        if not isinstance(entry, str):
            assert set(entry) == set(LANGUAGES), path
            english, korean = ({field[1:3] for field in Formatter().parse(entry[x]) if field[1]} for x in LANGUAGES)
            assert english == korean, path
            assert not re.search(r"\}(은|는|을|를|과|와|로|으로|이|가|이면|면)[ ,.]", entry["ko"]), f"{path}: particle"


def test_text_is_typeset_cleanly(lesson_id):
    for words in WORDINGS:
        text = text_of(load_lesson(lesson_id), words.of_lesson(lesson_id))
        assert not words.ascii or text.isascii(), set(re.findall("[^ -~\n]", text))
        assert not re.search(r"\*\*|`|^#", "\n".join(plain_lines(typeset(text, 37))), re.MULTILINE)
        formulas = [line for line in text.split("\n") if line.startswith("    ")]
        assert words.ascii or all(len(typeset(line, 37)) == 1 for line in formulas), "a formula is over 35 cells"


def spellings(answer, exact):
    if exact:
        return [str(answer), f"{answer}.0", f"{answer + 1} - 1", f"{2 * answer}/2".replace("-", "−")]
    comma = f"{answer:.2e}".replace(".", ",")
    return [repr(answer), f"{answer:.3g}", f"{answer * 100:.3g}%", comma, f"{answer * 3!r}/3".replace("-", "−")]


def test_problems_grade_their_own_answers_and_name_each_mistake(lesson_id):
    lesson = load_lesson(lesson_id)
    for type_id in lesson.problems:
        answers = set()
        for seed in SEEDS:
            question = make_question(lesson_id, type_id, seed)
            problem, said = question.problem, [question.text, question.hint, question.solution, *question.options]
            answers.add(question.answer)
            if isinstance(problem, Numeric):
                assert all(question.grade(text).correct for text in spellings(question.answer, problem.exact))
                assert problem.mistakes
                wrong = {f"mistakes.{name}": repr(float(value)) for name, value in problem.mistakes.items()}
            else:
                assert question.grade(question.answer.lower()).correct
                wrong = {f"options.{name}.why": letter for name, letter in zip(problem.options, "ABCDEF", strict=False)}
                del wrong[f"options.{problem.answer}.why"]
            for key, typed in wrong.items():
                verdict = question.grade(typed)
                assert not verdict.correct
                assert verdict.feedback.arguments["why"].key == f"problems.{type_id}.{key}"
                said.append(verdict.feedback)
            for words in WORDINGS[seed % 3 :][:1]:
                text = "\n".join(map(words.of_lesson(lesson_id), said))
                assert not words.ascii or text.isascii(), text
                assert not re.search(r"\bnan\b|\*\*|`", text), text
            settings = {name: lesson.control(name).spell(value) for name, value in problem.demo.items()}
            assert lesson.parse(settings) == lesson.changed(lesson.defaults, problem.demo)
        assert len(answers) >= (2 if isinstance(problem, Numeric) else len(problem.options))
        if problem.demo:
            learner = Learner()
            learner.shell.routes.visit(lesson_id, problem.demo)
            check_screen(learner)
