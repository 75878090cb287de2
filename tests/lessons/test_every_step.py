"""What holds for the guided steps of every lesson. `-k gaussian` runs it for one."""

import re
from itertools import product

import pytest

from probtui.lessons import ORDER, load_lesson, load_steps
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.controls import Number
from probtui.model.figures import figures_in
from probtui.model.phrase import Phrase
from probtui.model.problem import LETTERS
from probtui.model.step import Check, Do, Predict, Read
from probtui.plot.prose import typeset, unmarked
from probtui.plot.styles import plain_lines
from probtui.text.catalogue import LANGUAGES, find
from probtui.text.wording import Wording
from probtui.tutor import script
from probtui.tutor.guide import Guide
from probtui.tutor.staging import state_of
from tests.support.commands import as_json, probtui
from tests.support.learner import Learner
from tests.support.steps import LEAST_FIGURE_ROWS, named_parts, numbers_in, terms_not_yet_taught
from tests.support.sweep import reachable
from tests.support.texts import entries
from tests.support.walk import walk

pytestmark = pytest.mark.parametrize("lesson_id", ORDER)
WORDINGS = [Wording("en"), Wording("ko"), Wording("en", ascii=True)]


def all_that_is_said(guide, step):
    numbers, texts = guide.numbers_after(step), find(guide.lesson.id, f"steps.{step.id}", "en")
    for path, _ in entries(texts):
        is_before = path in (".text", ".hint") or path.endswith(".text")
        yield path[1:], guide.phrase(step, path[1:]) if is_before else Phrase(f"steps.{step.id}{path}", numbers)


def test_has_the_shape_of_a_guided_lesson(lesson_id):
    steps, guide = load_steps(lesson_id), Guide(lesson_id, None)
    assert 6 <= len(steps) <= 14
    assert [step.id for step in steps] == list(find(lesson_id, "steps", "en"))
    assert 2 * sum(not isinstance(step, Read) for step in steps) >= len(steps)
    assert {Predict, Do, Check} <= set(map(type, steps))
    guide.go(0)
    assert len(list(figures_in(guide.stage.picture))) == 1
    assert len(guide.stage.controls) <= 1
    assert isinstance(steps[-1], Read)
    assert not steps[-1].view.controls, "the arrow keys choose where to go next"
    for step in steps:
        assert not (isinstance(step, Predict | Check) and step.view.controls), step.id
        assert not isinstance(step, Do) or (step.view.motion is None and 1 <= len(step.view.controls.split()) <= 2)
        assert not (isinstance(step, Read) and step.after), step.id


def test_views_name_what_exists_and_describe_only_what_they_show(lesson_id):
    lesson = load_lesson(lesson_id)
    for step in load_steps(lesson_id):
        for view in (step.view, step.result):
            state = state_of(lesson, view, None)
            figures = list(figures_in(view.picture(state) if view.picture else lesson.scene(state).picture))
            names = {figure.name for figure in figures}.union(*map(named_parts, figures))
            assert {*(view.show or "").split(), *view.lit.split()} <= names, step.id
            assert {*view.controls.split()} <= {control.name for control in lesson.in_effect(state)}, step.id
            shown = [figure for figure in figures if figure.name in ("", *(view.show or "").split())]
            if view.show is not None and any(named_parts(figure) - {*view.show.split()} for figure in shown):
                assert view.about, f"{step.id} hides part of a figure, so it needs a sentence of its own"


def test_words_are_few_and_use_only_what_has_been_taught(lesson_id):
    guide = Guide(lesson_id, None)
    for step, words in product(guide.steps, (one.of_lesson(lesson_id) for one in WORDINGS)):
        said = {key: words(phrase) for key, phrase in all_that_is_said(guide, step)}
        wanted = {"text"} | ({"then"} if step.kind != "read" else set())
        wanted |= {"hint"} if isinstance(step, Check | Do) else set()
        ask = getattr(step, "ask", None)
        if isinstance(ask, Options):
            assert 2 <= len(ask.names.split()) <= 4
            wanted |= {f"options.{name}.text" for name in ask.names.split()}
            wanted |= {f"options.{name}.reply" for name in ask.names.split() if name != ask.answer}
        elif isinstance(step, Check):
            assert ask.mistakes, step.id
            wanted |= {f"mistakes.{name}" for name in ask.mistakes}
        elif isinstance(step, Predict):
            wanted |= said.keys() & {"low", "near", "high"} or {"low or high"}
        assert set(said) == wanted, step.id
        for key, text in said.items():
            where, plain = f"{step.id}.{key}: {text}", unmarked(text)
            assert plain == text or not re.match("hint|mistakes|options.*text", key), f"no marks here: {where}"
            assert not re.search(r"\*\*|`|</|\bnan\b|np\.float", "".join(plain_lines(typeset(text), 43))), where
            if words.ascii:
                assert text.isascii(), where
                continue
            prose = [line for line in plain.split("\n") if not line.startswith("    ")]
            assert sum(any(map(str.isalnum, word)) for word in " ".join(prose).split()) <= 50, where
            formulas = (line for line in text.split("\n") if line.startswith("    "))
            assert all(len(plain_lines(typeset(line), 43)) == 1 for line in formulas), f"over 41 cells: {where}"
            assert not terms_not_yet_taught(plain, [lesson_id], words.language), where


@pytest.mark.parametrize("language", LANGUAGES)
def test_can_be_walked_by_keys_with_nothing_clipped_or_given_away(lesson_id, language):
    learner = Learner(language).learn(lesson_id)
    screen, guide = learner.screen, learner.screen.guide
    for moment in walk(learner):
        text, step = learner.text, guide.step
        where = f"{step.id}, {moment}:\n{text}"
        assert screen.query_one("#story").max_scroll_y == 0, where
        if guide.stage.picture:
            assert not screen.figure.canvas.clipped, where
            assert screen.figure.size.height >= LEAST_FIGURE_ROWS, where
        assert not re.search(r"\bnan\b|np\.float", text), where
        if not guide.is_last:  # Which names the next lesson, and shows all of free play
            assert not terms_not_yet_taught(text.partition("\n")[2], [lesson_id], language), where
        if moment == "posed" and isinstance(getattr(step, "ask", None), Amount):
            figures = figures_in(guide.stage.picture) if guide.stage.picture else ()
            shown = numbers_in(text, *(screen.look.words(figure.about) for figure in figures))
            assert not any(map(step.ask.problem(guide.numbers_after(step)).accepts, shown)), where
    assert {(lesson_id, step.id) for step in guide.steps} == learner.session.progress.steps


def test_goals_start_unmet_and_are_not_at_the_end_of_a_slider(lesson_id):
    guide = Guide(lesson_id, None)
    for index, step in enumerate(guide.steps):
        if isinstance(step, Do):
            shown = map(guide.lesson.control, step.view.controls.split())
            ends = [[{}, {one.name: one.low}, {one.name: one.high}] for one in shown if isinstance(one, Number)]
            for changes in product(*ends):
                guide.go(index)
                guide.demo.state = reachable(
                    guide.lesson, dict(x for one in changes for x in one.items()), guide.demo.state
                )
                guide.judge()
                assert guide.is_asking, (step.id, changes)


def test_each_mistake_is_named_and_each_guess_gets_a_reply(lesson_id):
    guide = Guide(lesson_id, None)
    for index, step in enumerate(guide.steps):
        ask, numbers = getattr(step, "ask", None), guide.numbers_after(step)
        if isinstance(ask, Options):
            wrong = {f"options.{x}.reply": letter for x, letter in zip(ask.names.split(), LETTERS, strict=False)}
            del wrong[f"options.{ask.answer}.reply"]
        elif isinstance(step, Check):
            routes = ask.mistakes if isinstance(ask, Algebra) else ask.problem(numbers).mistakes
            wrong = {f"mistakes.{name}": str(value) for name, value in routes.items()}
        else:
            continue
        for key, typed in wrong.items():
            guide.go(index)
            guide.start_again()
            guide.answer(typed)
            if isinstance(step, Check):
                assert guide.is_asking, (step.id, key)
                assert guide.remark.arguments["why"].key == f"steps.{step.id}.{key}"
            else:
                assert script.resolution(guide, step)[1].text.key == f"steps.{step.id}.{key}"


@pytest.mark.parametrize(("seed", "language"), [("1", "ko"), ("12345", "en")])
def test_the_plain_lesson_accepts_the_answers_in_the_json(lesson_id, seed, language):
    steps = as_json("learn", lesson_id, "--seed", seed)
    lines = "".join(f"{step['answer']}\n" for step in steps if step["kind"] != "read")
    status, printed, _ = probtui(
        "learn", lesson_id, "--plain", "--seed", seed, "--lang", language, "--ascii", stdin=lines
    )
    assert (status, printed.splitlines()[-1]) == (0, f"{len(steps)} of {len(steps)} steps done")
    assert printed.isascii() == (language == "en")
