"""A lesson in print, from top to bottom. With its text it needs no picture: a screen reader can take all of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from probtui.commands.printing import print_picture, print_wrapped
from probtui.model.figures import figures_in
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.plot.look import Look
from probtui.plot.prose import typeset
from probtui.plot.styles import plain_lines
from probtui.text.lessons import question_of, setting_line, text_of, title_of
from probtui.text.wording import Wording


def print_lesson(lesson: AnyLesson, state: State, look: Look, width: int, with_text: bool) -> None:
    words, scene = look.words, lesson.scene(state)

    def section(key: str, lines: list[str]) -> None:
        print(f"\n{words.text(f'screens:handout.{key}')}")
        for line in "\n".join(lines).splitlines():
            print_wrapped(f"  {line}", width, hang=4)

    print_wrapped(f"{words(title_of(lesson.id))}: {words(question_of(lesson.id))}\n", width)
    if with_text:
        print(*plain_lines(typeset(text_of(lesson, words)), width), "", sep="\n")
    print_picture(scene.picture, look, width)
    if with_text:
        section("figures", [words(figure.about) for figure in figures_in(scene.picture)])
    section("readouts", [words(line) for line in scene.readouts])
    section("controls", [setting_line(control, state, words) for control in lesson.visible(state)])
    section("values", [line for name, value in scene.values.items() for line in _value(name, value, words)])
    if with_text:
        section("challenges", list(_challenges(lesson, state, words)))
        print_wrapped(f"\n{words.text('screens:handout.next', lesson=lesson.id)}", width)


def _value(name: str, value: Any, words: Wording) -> Iterator[str]:
    if isinstance(value, bool | np.bool_):
        yield f"{name}: {words(say('screens:handout.yes' if value else 'screens:handout.no'))}"
    elif isinstance(value, list | tuple | np.ndarray) and len(value) and np.ndim(value[0]):
        yield f"{name}:"
        yield from (f"  {words(row, '4')}" for row in value)
    else:
        yield f"{name}: {words(value, '6')}"


def _challenges(lesson: AnyLesson, state: State, words: Wording) -> Iterator[str]:
    values = lesson.scene(state).values
    for number, challenge in enumerate(lesson.challenges, 1):
        parts = ("task", "insight") if challenge.solved(state, values) else ("task", "hint")
        for part in parts:
            text = words(say(f"challenges.{challenge.id}.{part}", **lesson.quoted))
            yield f"{words.text(f'screens:handout.{part}', number=number)} {text}"
