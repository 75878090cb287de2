"""Reading a demo's NAME=VALUE arguments."""

from collections.abc import Sequence

from probtui.model.lesson import AnyLesson
from probtui.model.phrase import InputError, excerpt
from probtui.model.state import State


def state_from(lesson: AnyLesson, settings: Sequence[str]) -> State:
    return lesson.parse(settings_in(settings, lesson))


def settings_in(settings: Sequence[str], lesson: AnyLesson) -> dict[str, str]:
    typed: dict[str, str] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(
                "errors:not_a_setting", text=excerpt(setting), known=[c.name for c in lesson.controls][:12]
            )
        if name.strip() in typed:
            raise InputError("errors:repeated", name=name.strip())
        typed[name.strip()] = text
    return typed
