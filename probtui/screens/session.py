"""What the screens share while the app runs."""

from dataclasses import dataclass, field
from typing import Any

from probtui.model.lesson import AnyLesson
from probtui.model.phrase import Phrase
from probtui.model.state import State
from probtui.plot.look import Look
from probtui.text.catalogue import LANGUAGES
from probtui.tutor.progress import Progress


@dataclass
class Session:
    look: Look
    progress: Progress
    languages: tuple[str, ...] = LANGUAGES  # Those that the terminal can carry
    remarks: list[Phrase] = field(default_factory=list)  # For whichever screen comes up next to show
    _states: dict[str, State] = field(default_factory=dict)
    _shared: dict[str, Any] = field(default_factory=dict)

    @property
    def next_language(self) -> str:
        return self.languages[(self.languages.index(self.look.words.language) + 1) % len(self.languages)]

    def keep(self, name: str, lesson: AnyLesson, state: State) -> None:
        """A demo reopens as it was left, and its shared controls go on to the others that have them."""
        self._states[name] = state
        self._shared |= {control.name: state[control.name] for control in lesson.controls if control.shared}

    def as_left(self, name: str, lesson: AnyLesson) -> State:
        shared = {
            one.name: self._shared[one.name] for one in lesson.controls if one.shared and one.name in self._shared
        }
        return lesson.changed(self._states.get(name, lesson.defaults), shared)
