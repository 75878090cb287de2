"""A lesson's words: its title, its text, and the names of its controls."""

import shlex
from typing import Any

from probtui.model.controls import Choice, Control
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State
from probtui.text.wording import Wording


def title_of(lesson_id: str) -> Phrase:
    return say(f"{lesson_id}:title")


def question_of(lesson_id: str) -> Phrase:
    return say(f"{lesson_id}:question")


def text_of(lesson: AnyLesson, words: Wording) -> str:
    return words(Phrase("lesson.text", lesson.quoted))


def control_label(control: Control[Any], words: Wording) -> str:
    return words.spelt(f"{control.symbol} {words(say(f'controls.{control.caption or control.name}'))}".strip())


def choice_label(control: Choice, choice: str) -> Words:
    return control.labels.get(choice) or say(f"choices.{control.name}.{choice}")


def command_for(opening: list[str], lesson: AnyLesson, state: State) -> str:
    """The command that reopens exactly this state."""
    settings = (f"{name}={shlex.quote(text)}" for name, text in lesson.settings(state).items())
    return " ".join(["probtui", *map(shlex.quote, opening), *settings])
