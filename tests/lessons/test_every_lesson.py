"""What holds for every lesson. `-k gaussian` runs it for one."""

import inspect
import re
from itertools import product
from random import Random

import pytest

from probtui.lessons import NEEDS, ORDER, load_lesson, load_problems, load_steps
from probtui.model.controls import Number
from probtui.model.demo import Demo
from probtui.model.phrase import say
from probtui.plot.prose import Paragraph, typeset
from probtui.plot.styles import plain_lines
from probtui.text.catalogue import ids_under, path_of
from probtui.text.glossary import terms_of
from probtui.text.lessons import text_of
from probtui.text.wording import Wording
from probtui.widgets.source import source_listing
from tests.support.learner import Learner
from tests.support.snapshots import check_snapshot
from tests.support.sweep import (
    LANGUAGE_LOOKS,
    PLAIN_LOOK,
    ROOMS,
    check_scene,
    check_screen,
    extreme_states,
    figure_size,
    in_turn,
    reachable,
)

pytestmark = pytest.mark.parametrize("lesson_id", ORDER)
WORDINGS = [Wording("en"), Wording("ko"), Wording("en", ascii=True)]


def test_is_complete(lesson_id):
    lesson = load_lesson(lesson_id)
    assert lesson.id == lesson_id
    assert 2 <= len(lesson.challenges) <= 3
    assert sorted(ids_under(lesson_id, "challenges")) == sorted(challenge.id for challenge in lesson.challenges)
    assert ids_under(lesson_id, "steps") == [step.id for step in load_steps(lesson_id)]
    assert sorted(ids_under(lesson_id, "problems")) == sorted(load_problems(lesson_id))
    assert all(ORDER.index(need) < ORDER.index(lesson_id) for need in NEEDS[lesson_id])
    assert "def " in "".join(plain_lines(source_listing(lesson.source, PLAIN_LOOK), 78))
    assert all(inspect.unwrap(function).__module__.startswith("probtui.math") for function in lesson.source)
    assert terms_of(lesson_id)
    assert 150 <= len(text_of(lesson, Wording(lesson=lesson_id)).split()) <= 900


def test_nothing_is_clipped_at_the_ends_of_the_sliders(lesson_id):
    lesson = load_lesson(lesson_id)
    for index, state in enumerate(extreme_states(lesson, mixtures=8)):
        check_scene(lesson, state, in_turn(LANGUAGE_LOOKS, index))
        if index % 5 == 0:
            check_scene(lesson, state, in_turn(LANGUAGE_LOOKS, index), (120, 40))


def test_typed_extremes_crash_nothing_and_reopen_exactly(lesson_id):
    lesson = load_lesson(lesson_id)
    on_sliders = set(extreme_states(lesson, mixtures=0))
    for state in extreme_states(lesson, typed=True, mixtures=3):
        if state not in on_sliders:
            check_scene(lesson, state, [PLAIN_LOOK], may_clip=True)
        reopened = lesson.parse(lesson.settings(state))
        assert all(reopened[control.name] == state[control.name] for control in lesson.in_effect(state))


def test_opens_whole_in_every_look_and_the_keys_solve_its_challenges(lesson_id):
    """One app serves all three, as it takes as long to start as to check."""
    learner = Learner().open(lesson_id)
    check_snapshot(lesson_id, learner.text)
    check_looks(learner)
    check_challenges(learner, lesson_id)


def check_looks(learner):
    screen, (english, korean, ascii) = learner.screen, WORDINGS
    for size, words, depth, curves in [
        ((80, 24), korean, 24, "fine"),
        ((120, 40), english, 0, "bold"),
        ((110, 24), ascii, 0, "fine"),
    ]:
        check_screen(learner.restyle(words=words, depth=depth, curves=curves).resize(*size))
        if size in ROOMS:
            width, height = figure_size(screen.lesson, learner.state, screen.demo.scene, screen.look, size)
            assert screen.figure.size.width == width
            assert height - 1 <= screen.figure.size.height <= height  # The panel keeps its tallest height


def check_challenges(learner, lesson_id):
    lesson = load_lesson(lesson_id)
    for index, challenge in enumerate(lesson.challenges):
        assert not challenge.solved(lesson.defaults, lesson.scene(lesson.defaults).values)
        if index:
            learner.type("c0")
        assert (lesson_id, challenge.id) not in learner.session.progress.solved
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
    for changes in Random(0).sample(mixtures, min(len(mixtures), 81)):
        state = reachable(lesson, dict(changes))
        values = lesson.scene(state).values
        assert [challenge.id for challenge in lesson.challenges if challenge.solved(state, values)] == [], changes


def test_playback_ends(lesson_id):
    lesson, frames = load_lesson(lesson_id), 0
    demo = Demo(lesson, lesson.defaults)
    if lesson.playback:
        demo.play_or_pause()
    while demo.playing and frames < 600:
        demo.advance()
        frames += 1
    check_scene(lesson, demo.state, LANGUAGE_LOOKS)
    assert not demo.playing
    assert (frames > 1) == bool(lesson.playback)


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
