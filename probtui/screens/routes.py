"""The ways from one screen to another. Screens are imported when they are first opened, to keep start-up short."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from probtui.lessons import load_lesson
from probtui.model.lesson import Lesson, Values
from probtui.model.phrase import Words
from probtui.model.state import State
from probtui.screens.lesson import LessonScreen

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class Routes:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._states: dict[str, State] = {}
        self._shared: dict[str, Any] = {}

    def keep(self, lesson: Lesson, state: State) -> None:
        """A lesson reopens as it was left, and its shared controls go on to the others that have them."""
        self._states[lesson.id] = state
        self._shared |= {control.name: state[control.name] for control in lesson.controls if control.shared}

    def lesson(self, lesson_id: str, state: State | None = None) -> None:
        """Takes the place of the lesson that is open, if any, so that Esc does not go back through all of them."""
        shell, lesson = self._shell, load_lesson(lesson_id)
        while shell.stack and shell.screen.replaceable:
            shell.back()
        if state is None:
            shared = {c.name: self._shared[c.name] for c in lesson.controls if c.shared and c.name in self._shared}
            state = lesson.changed(self._states.get(lesson_id, lesson.defaults), shared)
        shell.push(LessonScreen(shell, lesson, state))
        shell.progress.remember("lesson", lesson_id)

    def visit(self, lesson_id: str, settings: Values) -> None:
        lesson = load_lesson(lesson_id)
        self._shell.push(LessonScreen(self._shell, lesson, lesson.changed(lesson.defaults, settings), visit=True))

    def home(self) -> None: ...
    def search(self) -> None: ...
    def glossary(self) -> None: ...
    def help(self) -> None: ...
    def source(self, lesson: Lesson) -> None: ...
    def page(self, title: Words, text: Words) -> None: ...
    def practice(self, lesson_ids: Sequence[str]) -> None: ...
