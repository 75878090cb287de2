"""The steps of a guided lesson. Their words are under `steps.ID` in the lesson's text."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Literal

from probtui.model.answers import Amount, Answer, Options
from probtui.model.figures import Figure, Panels
from probtui.model.lesson import Values


@dataclass(frozen=True)
class View:
    """The demo as one step shows it. Lists of names are written as one string, with spaces between them."""

    show: str | None = None  # Of the figures, layers, margins and series that have a name, those to keep. None: all
    _: KW_ONLY
    settings: Mapping[str, Any] = field(default_factory=dict)  # Where they differ from the lesson's defaults
    lit: str = ""  # Layers that stand out while the others fade
    controls: str = ""
    # Fields in place of a control's own, to fit the story: {"at": {"caption": "courier", "value_names": (…)}}
    relabel: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    readouts: str = ""  # Keys of the scene's readouts, or of other labels, which get the step's numbers
    title: str = ""  # A label in place of the first figure's title
    about: str = ""  # A label in place of the figures' sentences, which tell of what is hidden too
    picture: Callable[[Any], Figure | Panels] | None = None  # In place of the scene's
    facts: Callable[[Any], Values] | None = None  # More numbers for the words, from the state
    # The settings from which it moves into place; or the states on the way, given the last.
    motion: Mapping[str, Any] | Callable[[Any], Iterable[Any]] | None = None
    pace: float = 0.05  # Seconds for each frame of that

    def but(self, **changes: Any) -> "View":
        """What is lit and what moves belong to one step, so they are not passed on."""
        return replace(replace(self, lit="", motion=None), **changes)

    def at(self, **settings: Any) -> "View":
        return self.but(settings={**self.settings, **settings})


@dataclass(frozen=True)
class Step:
    kind: ClassVar[str]
    minutes: ClassVar[float]

    id: str
    view: View
    _: KW_ONLY
    after: View | None = None  # What is shown once it is answered

    @property
    def result(self) -> View:
        return self.after or self.view


@dataclass(frozen=True)
class Read(Step):
    kind, minutes = "read", 0.5


@dataclass(frozen=True)
class Predict(Step):
    """Never marked wrong. Sliders that differ in `after` are seen to move there."""

    kind, minutes = "predict", 1.0

    ask: Amount | Options
    _: KW_ONLY
    mark: Literal["x", "y", None] = None  # The axis of the first plot on which the guess is drawn too


@dataclass(frozen=True)
class Check(Step):
    kind, minutes = "check", 1.5

    ask: Answer


@dataclass(frozen=True)
class Do(Step):
    """`goal` gets the step's numbers. `after` keeps the learner's settings."""

    kind, minutes = "do", 1.25

    goal: Callable[[Values], bool]
    solution: Mapping[str, str]  # Settings that reach it, as they would be typed
