"""A lesson's words: its title, its text, and the names of its controls."""

import re
import shlex
from functools import cache
from typing import Any

from probtui.model.controls import Choice, Control, Number
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State
from probtui.text.catalogue import LANGUAGES, path_of
from probtui.text.wording import Wording

PLACEHOLDER = re.compile(r"\{[^{}]+\}")
NOT_PROSE = re.compile(r"""\n\[[\w.]+\]|(?<=\n)[\w.]+ = ["']+|["']+(?=\n)|\*\*|`|</?[a-z]*>""")


def title_of(lesson_id: str) -> Phrase:
    return say(f"{lesson_id}:title")


def question_of(lesson_id: str) -> Phrase:
    return say(f"{lesson_id}:question")


def text_of(lesson: AnyLesson, words: Wording) -> str:
    return words(Phrase("lesson.text", lesson.quoted))


def notes_of(lesson: AnyLesson, words: Wording) -> str:
    return f"**{words(question_of(lesson.id))}**\n\n{text_of(lesson, words)}"


@cache
def prose_of(lesson_id: str, first: str) -> str:
    """All that a lesson says, in every language, for search. Parsing each file would take ten times as long."""
    files = (path_of(lesson_id, language) for language in sorted(LANGUAGES, key=lambda language: language != first))
    text = "\n".join(file.read_text(encoding="utf-8") for file in files if file.exists())
    return NOT_PROSE.sub("", PLACEHOLDER.sub("…", text))


def control_label(control: Control[Any], words: Wording) -> str:
    return words.spelt(f"{control.symbol} {words(say(f'controls.{control.caption or control.name}'))}".strip())


def setting_line(control: Control[Any], state: State, words: Wording) -> str:
    setting = f"{control.name}={words(control.spell(state[control.name]))}  ({control_label(control, words)}"
    if isinstance(control, Number) and control.value_names:
        return f"{setting}; {', '.join(f'{at}: {words(name)}' for at, name in enumerate(control.value_names, 1))})"
    if isinstance(control, Number):
        return f"{setting}; {words.text('screens:handout.range', low=control.low, high=control.high)})"
    return f"{setting}; {words(control.choices)})" if isinstance(control, Choice) else f"{setting})"


def choice_label(control: Choice, choice: str) -> Words:
    return control.labels.get(choice) or say(f"choices.{control.name}.{choice}")


def command_for(opening: list[str], lesson: AnyLesson, state: State) -> str:
    """The command that reopens exactly this state."""
    settings = (f"{name}={shlex.quote(text)}" for name, text in lesson.settings(state).items())
    return " ".join(["probtui", *map(shlex.quote, opening), *settings])
