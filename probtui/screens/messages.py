"""Where a screen asks the app to go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from textual.message import Message

from probtui.model.phrase import Phrase
from probtui.model.state import State
from probtui.plot.look import Look

if TYPE_CHECKING:
    from probtui.data.findings import Study
    from probtui.screens.entries import Entry
    from probtui.tutor.plans import Plan
    from probtui.tutor.quiz import Quiz


@dataclass(eq=False, repr=False)
class OpenLesson(Message):
    lesson_id: str
    state: State | None = None  # By default, as it was left


@dataclass(eq=False, repr=False)
class Learn(Message):
    lesson_id: str
    seed: int | None = None


@dataclass(eq=False, repr=False)
class EnterLesson(Message):
    """A lesson's steps until they are all done, and then its free play."""

    lesson_id: str


@dataclass(eq=False, repr=False)
class Aim(Message):
    goal: str


@dataclass(eq=False, repr=False)
class Visit(Message):
    """A lesson's demo with these settings, which leads only back."""

    lesson_id: str
    settings: Mapping[str, Any]


@dataclass(eq=False, repr=False)
class Explore(Message):
    family: str | None = None  # None offers them all
    state: State | None = None


@dataclass(eq=False, repr=False)
class Examine(Message):
    study: "Study | None" = None  # By default, of the sample data


@dataclass(eq=False, repr=False)
class Practise(Message):
    lesson_ids: Sequence[str]


@dataclass(eq=False, repr=False)
class TakeTest(Message):
    part: str | None = None  # By default, the placement test


@dataclass(eq=False, repr=False)
class Pose(Message):
    plan: "Plan"


@dataclass(eq=False, repr=False)
class Summarise(Message):
    quiz: "Quiz"


@dataclass(eq=False, repr=False)
class Offer(Message):
    title: Phrase
    entries: Sequence["Entry"]


@dataclass(eq=False, repr=False)
class Read(Message):
    title: Phrase
    typeset: Callable[[Look], RenderableType]
    closer: str  # The key that opened it, which also closes it


@dataclass(eq=False, repr=False)
class OpenLab(Message):
    lab_id: str | None = None  # None offers them all
    folder: str | None = None


class Calculate(Message):
    pass


class ShowMap(Message):
    pass


class Review(Message):
    pass


class ConfirmReset(Message):
    pass


@dataclass(eq=False, repr=False)
class Prepare(Message):
    """A lesson that one key would open, to get ready in the background."""

    lesson_id: str
