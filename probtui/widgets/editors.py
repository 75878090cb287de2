"""The rows for controls that hold one value: how each looks and which keys change it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from probtui.model.controls import Choice, Control, Expression, Number
from probtui.model.demo import Demo
from probtui.model.phrase import Phrase, Words, say
from probtui.render.canvas import BOLD, REVERSE, Canvas
from probtui.render.cells import shortened, width_of
from probtui.render.lesson_text import choice_label
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.pointing import Pointed
from probtui.widgets.commands import Command, command, stepping

Kind = TypeVar("Kind", bound=Control)
VALUE_WIDTH = 6


@dataclass(frozen=True)
class Request:
    """Asks the learner to type something; `accept` raises InputError to ask again."""

    name: str
    present: str
    guide: Words
    accept: Callable[[str], None]


class Editor(ABC, Generic[Kind]):
    def __init__(self, control: Kind, demo: Demo, ask: Callable[[Request], None]) -> None:
        self.control, self.demo, self.ask = control, demo, ask

    @property
    def value(self) -> Any:
        return self.demo.state[self.control.name]

    @property
    def place(self) -> Any:
        """Where its cursor is, for a figure to show."""
        return None

    def set(self, value: Any) -> None:
        self.demo.set(self.control.name, value)

    def type_all(self) -> None:
        control = self.control
        self.ask(
            Request(control.name, control.spell(self.value), self.guide(), lambda text: self.set(control.parse(text)))
        )

    @abstractmethod
    def guide(self) -> Phrase: ...

    @abstractmethod
    def commands(self) -> list[Command]: ...

    @abstractmethod
    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None: ...

    def point(self, place: Any, dragged: int | None) -> None:
        """The mouse is at this place; `dragged` is None for a click, then the rows that it has moved up."""


class Slider(Editor[Number]):
    def guide(self) -> Phrase:
        low, high = self.control.allowed_in(self.demo.state)
        return say("screens:guide.whole" if self.control.whole else "screens:guide.number", low=low, high=high)

    def commands(self) -> list[Command]:
        ends = {"home": partial(self._move_to, self.control.low), "end": partial(self._move_to, self.control.high)}
        return [
            stepping(
                "adjust", "←→", lambda steps: self._move_to(self.control.stepped(self.value, steps)), "left", "right"
            ),
            command("type", "⏎", self.type_all, "enter", "="),
            Command("ends", "", ends),
        ]

    def _move_to(self, value: float) -> None:
        low, high = self.control.allowed_in(self.demo.state)
        self.set(min(max(value, low), high))

    def point(self, place: Any, dragged: int | None) -> None:
        on_slider = self.control.low <= self.value <= self.control.high  # Otherwise the plot has followed it away
        self._move_to(self.control.nearest_stop(place) if on_slider or self.control.whole else float(f"{place:.4g}"))

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        stops, glyphs = self.control.stops, look.glyphs
        if self.control.whole and self.control.bounds:  # Such as the classes of a list: the track ends where they do
            low, high = self.control.allowed_in(self.demo.state)
            stops = tuple(stop for stop in stops if low <= stop <= high) or stops
        number = look.words(self.value, "12")
        if len(number) > VALUE_WIDTH + 4:
            number = look.words(self.value, "4")
        length = max(canvas.width - 1 - max(VALUE_WIDTH, len(number)), 2)
        passed = max(sum(stop <= self.value for stop in stops) - 1, 0)
        knob = round(passed / max(len(stops) - 1, 1) * (length - 1))
        ink = Ink.ACCENT if focused else Ink.DIM
        canvas.write(0, 0, glyphs.filled_track * knob + glyphs.knob, ink)
        canvas.write(knob + 1, 0, glyphs.track * (length - knob - 1), Ink.FAINT)
        canvas.write(canvas.width, 0, number, Ink.TEXT | BOLD * focused, align="right")
        canvas.region(0, 0, length).on_click(
            lambda x, _: Pointed((self.control.name,), (stops[round(x / (length - 1) * (len(stops) - 1))],))
        )


class Chooser(Editor[Choice]):
    def guide(self) -> Phrase:
        return say("screens:guide.choice", choices=self.control.choices)

    def commands(self) -> list[Command]:
        return [
            stepping("switch", "←→", lambda steps: self.set(self.control.stepped(self.value, steps)), "left", "right"),
            command("type", "", self.type_all, "enter", "="),
        ]

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged is None:
            self.set(place)

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        control = self.control
        sets = control.sets.get(self.value, {}) if control.preset else {}
        holds = all(self.demo.state[name] == value for name, value in sets.items())
        labels = {choice: look.words(choice_label(control, choice)) for choice in control.choices[:12]}
        chosen = (Ink.ACCENT if focused else Ink.TEXT) | BOLD
        if len(labels) == len(control.choices) and width_of(" ".join(labels.values())) + 2 <= canvas.width:
            x, gap = 0, 1 + (width_of("  ".join(labels.values())) + 2 <= canvas.width)
            for choice, label in labels.items():
                lit = holds and choice == self.value
                padding = " " * (lit and gap > 1)
                canvas.write(x + 1 - len(padding), 0, padding + label + padding, chosen | REVERSE if lit else Ink.DIM)
                canvas.region(x + 1, 0, width_of(label)).button(Pointed((control.name,), (choice,)))
                x += width_of(label) + gap
            return
        position = f"{control.choices.index(self.value) + 1}/{len(control.choices)}" if holds else ""
        label = look.words(choice_label(control, self.value) if holds else say("screens:edited"))
        if width_of(label) + 5 + len(position) <= canvas.width:
            canvas.write(canvas.width, 0, position, Ink.DIM, align="right")
        end = canvas.write(2, 0, shortened(label, canvas.width - 4, look.ascii), chosen)
        for x, arrow, steps in ((0, "‹", -1), (end + 1, "›", 1)):
            canvas.write(x, 0, look.words.spelt(arrow), Ink.DIM)
            canvas.region(x, 0, 2).button(Pointed((control.name,), (control.stepped(self.value, steps),)))


class FormulaEditor(Editor[Expression]):
    def guide(self) -> Phrase:
        return say("screens:guide.formula")

    def commands(self) -> list[Command]:
        return [
            stepping(
                "examples", "←→", lambda steps: self.set(self.control.stepped(self.value, steps)), "left", "right"
            ),
            command("type", "⏎", self.type_all, "enter", "="),
        ]

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        text = shortened(look.words(self.value.text), canvas.width, look.ascii)
        canvas.write(0, 0, text, Ink.ACCENT | BOLD if focused else Ink.TEXT)
