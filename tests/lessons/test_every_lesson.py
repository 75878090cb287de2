"""What holds for every lesson. `-k gaussian` runs it for one."""

import inspect
import re
from itertools import cycle, product
from random import Random

import pytest

from probtui.lessons import NEEDS, ORDER, load_lesson, load_problems, load_steps
from probtui.model.controls import Number
from probtui.model.phrase import say
from probtui.plot.look import CURVES
from probtui.plot.prose import Paragraph, typeset
from probtui.plot.styles import plain_lines
from probtui.text.catalogue import LANGUAGES, ids_under, path_of
from probtui.text.glossary import terms_of
from probtui.text.lessons import text_of
from probtui.text.wording import Wording
from tests.support.learner import Learner
from tests.support.sweep import check_screen, extreme_states, reachable

pytestmark = pytest.mark.parametrize("lesson_id", ORDER)
WORDINGS = [Wording("en"), Wording("ko"), Wording("en", ascii=True)]


def test_is_complete(lesson_id):
    lesson = load_lesson(lesson_id)
    assert lesson.id == lesson_id
    assert 2 <= len(lesson.challenges) <= 3
    assert ids_under(lesson_id, "challenges") == [challenge.id for challenge in lesson.challenges]
    assert ids_under(lesson_id, "steps") == [step.id for step in load_steps(lesson_id)]
    assert sorted(ids_under(lesson_id, "problems")) == sorted(load_problems(lesson_id))
    assert all(ORDER.index(need) < ORDER.index(lesson_id) for need in NEEDS[lesson_id])
    assert lesson.source
    assert all(inspect.unwrap(function).__module__.startswith("probtui.math") for function in lesson.source)
    assert terms_of(lesson_id)
    assert 150 <= len(text_of(lesson, Wording(lesson=lesson_id)).split()) <= 900


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_at_the_ends_of_the_sliders(lesson_id, language):
    learner = Learner(language).open(lesson_id)
    for state in extreme_states(learner.screen.lesson):
        check_screen(learner.become(state))
        words = learner.screen.look.words
        rows = sum(len(plain_lines(Paragraph(words(line), hang=2), 38)) for line in learner.screen.demo.scene.readouts)
        assert rows <= 7, f"the readouts crowd out the figure: {[words(x) for x in learner.screen.demo.scene.readouts]}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_beside_the_text(lesson_id, language):
    learner = Learner(language, (120, 40)).open(lesson_id)
    for state in extreme_states(learner.screen.lesson, mixtures=5)[:: 1 + (language == "ko")]:
        check_screen(learner.become(state))


def test_typed_extremes_crash_nothing_and_reopen_exactly(lesson_id):
    learner, lesson = Learner(ascii=True, depth=0).open(lesson_id), load_lesson(lesson_id)
    for state in extreme_states(lesson, typed=True):
        check_screen(learner.become(state), may_clip=True)
        reopened = lesson.parse(lesson.settings(state))
        assert all(reopened[control.name] == state[control.name] for control in lesson.in_effect(state))


def test_opens_whole_in_every_look(lesson_id):
    learner = Learner().open(lesson_id)
    for size in [(80, 24), (110, 24), (120, 40), (300, 90)]:
        learner.resize(*size)
        for words, depth, curves in zip([*WORDINGS, *WORDINGS[1:]], (0, 24, 0, 0, 24), cycle(CURVES)):
            check_screen(learner.restyle(words=words, depth=depth, curves=curves))


def test_each_challenge_starts_unsolved_and_the_keys_solve_it(lesson_id, monkeypatch, tmp_path):
    lesson = load_lesson(lesson_id)
    for challenge in lesson.challenges:
        monkeypatch.setenv("PROBTUI_HOME", str(tmp_path / challenge.id))
        assert not challenge.solved(lesson.defaults, lesson.scene(lesson.defaults).values)
        learner = Learner().open(lesson_id).press(f"c*{lesson.challenges.index(challenge)}")
        for name, text in challenge.solution.items():
            learner.set_by_keys(name, text)
        assert (lesson_id, challenge.id) in learner.session.progress.solved
        for words in WORDINGS:
            for part in ("task", "hint", "insight"):
                text = words.of_lesson(lesson_id)(say(f"challenges.{challenge.id}.{part}", **lesson.quoted))
                assert text.isascii() if words.ascii else len(plain_lines(Paragraph(f"* Solved! {text}"), 78)) <= 2, (
                    text
                )


def test_no_challenge_is_earned_at_the_ends_of_the_sliders(lesson_id):
    lesson = load_lesson(lesson_id)
    sliders = [control for control in lesson.visible(lesson.defaults) if isinstance(control, Number)]
    mixtures = list(product(*([(one.name, value) for value in (one.default, one.low, one.high)] for one in sliders)))
    for changes in Random(0).sample(mixtures, min(len(mixtures), 243)):
        state = reachable(lesson, dict(changes))
        values = lesson.scene(state).values
        assert [challenge.id for challenge in lesson.challenges if challenge.solved(state, values)] == [], changes


def test_playback_ends(lesson_id):
    learner = Learner().open(lesson_id).press("space")
    demo, frames = learner.screen.demo, 0
    while demo.playing and frames < 600:
        demo.advance()
        frames += 1
    check_screen(learner.become(demo.state))
    assert not demo.playing
    assert (frames > 1) == bool(demo.lesson.playback)


def test_korean_keeps_to_one_word_for_one_thing(lesson_id):
    text = path_of(lesson_id, "ko").read_text(encoding="utf-8")
    assert not re.findall(r'(?:"|\. )그것은|표본 수|참 평균|맞춘 확률', text)


def test_text_is_typeset_cleanly(lesson_id):
    for words in WORDINGS:
        text = text_of(load_lesson(lesson_id), words.of_lesson(lesson_id))
        assert not words.ascii or text.isascii(), set(re.findall("[^ -~\n]", text))
        assert not re.search(r"\*\*|`|^#", "\n".join(plain_lines(typeset(text), 37)), re.MULTILINE)
        formulas = [line for line in text.split("\n") if line.startswith("    ")]
        assert words.ascii or all(len(plain_lines(typeset(line), 37)) == 1 for line in formulas), (
            "a formula is over 35 cells"
        )
