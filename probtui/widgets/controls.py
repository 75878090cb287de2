"""The rows for controls that hold one value: how each looks, and which keys change it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.message import Message

from probtui.model.controls import Choice, Control, Expression, FreeText, Number
from probtui.model.demo import Demo
from probtui.model.phrase import Phrase, Words, say
from probtui.plot.cells import shortened, width_of
from probtui.plot.look import Look
from probtui.plot.pointing import Cursor, Pointed
from probtui.plot.styles import render_lines
from probtui.text.lessons import choice_label, control_label
from probtui.widgets.drawn import Drawn
from probtui.widgets.figure import FigureView
from probtui.widgets.keys import key, stepping

Kind = TypeVar("Kind", bound=Control[Any])
VALUE_WIDTH, LEAST_EDITOR_WIDTH = 6, 15


@dataclass
class Ask(Message):
    """Asks the learner to type something; `accept` raises InputError to ask again."""

    name: str
    present: str
    guide: Words
    accept: Callable[[str], None]


class CursorMoved(Message):
    pass


class ControlRow(Drawn, Generic[Kind], can_focus=True):
    def __init__(self, setting: Kind, demo: Demo) -> None:
        super().__init__()
        self.setting, self.demo = setting, demo
        self._zones: list[tuple[int, Any]] = []  # From which column of the editor a click means which place
        self._left = 0

    @property
    def value(self) -> Any:
        return self.demo.state[self.setting.name]

    @property
    def place(self) -> Any:
        """Where its cursor is, for a figure to show."""
        return None

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.setting.name, self.place)

    def appearance(self) -> object:
        """Whatever its drawing depends on."""
        return self.value, self.place

    def guide(self) -> Phrase:
        raise NotImplementedError

    def editor(self, width: int, focused: bool) -> Text:
        raise NotImplementedError

    def point(self, place: Any, dragged: int | None) -> None:
        """The mouse is at this place, here or on a figure."""

    def set(self, value: Any) -> None:
        self.demo.set(self.setting.name, value)

    def action_type_all(self) -> None:
        setting = self.setting
        self.post_message(
            Ask(setting.name, setting.spell(self.value), self.guide(), lambda x: self.set(setting.parse(x)))
        )

    def show(self, look: Look, label_width: int, focused: bool) -> None:
        self.changed_to(look, (label_width, focused, self.appearance()))

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        look, (label_width, focused, _) = self.look, self._content or (0, False, None)
        self._left, self._zones = max(min(label_width + 3, width - LEAST_EDITOR_WIDTH), 3), []
        label = shortened(control_label(self.setting, look.words), self._left - 3, look.ascii)
        line = Text.assemble(
            (look.glyphs.pointer if focused else " ", "ink-accent"), " ", no_wrap=True, overflow="crop"
        )
        line.append(label, "strong" if focused else "ink-dim").truncate(self._left, pad=True)
        return render_lines(line.append(self.editor(width - self._left, focused)), width, look.theme)

    def _press(self, x: int, dragged: int | None) -> None:
        place = next((place for start, place in reversed(self._zones) if start <= x - self._left), None)
        if place is not None:
            self.post_message(FigureView.Pressed(Pointed((self.setting.name,), (place,)), dragged))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.capture_mouse()
            self._press(event.x, None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self.app.mouse_captured is self:
            self._press(max(event.x, self._left), 0)

    def on_mouse_up(self) -> None:
        self.release_mouse()


class Slider(ControlRow[Number]):
    BINDINGS = [
        *stepping("left", "right", "step", "adjust", "←→"),
        key("home", "end(False)", "ends", "Home End", show=False),
        key("end", "end(True)"),
        key("enter,equals_sign", "type_all", "type", "⏎ ="),
    ]

    def appearance(self) -> object:
        return self.value, self.setting.allowed_in(self.demo.state)

    def guide(self) -> Phrase:
        low, high = self.setting.allowed_in(self.demo.state)
        return say("screens:guide.whole" if self.setting.whole else "screens:guide.number", low=low, high=high)

    def action_step(self, steps: int) -> None:
        self._move_to(self.setting.stepped(self.value, steps))
        self.demo.repeat = {self.setting.name: self.setting.stepped(self.value, steps)}

    def action_end(self, upper: bool) -> None:
        self._move_to(self.setting.high if upper else self.setting.low)

    def _move_to(self, value: float) -> None:
        low, high = self.setting.allowed_in(self.demo.state)
        self.set(min(max(value, low), high))

    def point(self, place: Any, dragged: int | None) -> None:
        on_slider = self.setting.low <= self.value <= self.setting.high  # Otherwise the plot has followed it away
        self._move_to(self.setting.nearest_stop(place) if on_slider or self.setting.whole else float(f"{place:.4g}"))

    def editor(self, width: int, focused: bool) -> Text:
        stops, glyphs = self.setting.stops, self.look.glyphs
        if self.setting.whole and self.setting.bounds:  # Such as the classes of a list: the track ends where they do
            low, high = self.setting.allowed_in(self.demo.state)
            stops = tuple(stop for stop in stops if low <= stop <= high) or stops
        number = self.look.words(self.value, "12")
        if len(number) > VALUE_WIDTH + 4:
            number = self.look.words(self.value, "4")
        if name := self.setting.name_of(self.value):
            number = self.look.words(name)
        names = (width_of(self.look.words(name)) for name in self.setting.value_names)
        length = max(width - 1 - max(VALUE_WIDTH, width_of(number), *names), 2)
        passed = max(sum(stop <= self.value for stop in stops) - 1, 0)
        knob = round(passed / max(len(stops) - 1, 1) * (length - 1))
        self._zones = [(x, stops[round(x / (length - 1) * (len(stops) - 1))]) for x in range(length)]
        return Text.assemble(
            (glyphs.filled_track * knob + glyphs.knob, "ink-accent" if focused else "ink-dim"),
            (glyphs.track * (length - knob - 1), "ink-faint"),
            (" " * (width - length - width_of(number)) + number, "strong" if focused else ""),
        )


class Chooser(ControlRow[Choice]):
    BINDINGS = [
        *stepping("left", "right", "step", "switch", "←→"),
        key("enter,equals_sign", "type_all", "type", "⏎ =", show=False),
    ]

    @property
    def _holds(self) -> bool:
        """A preset shows no choice once the values that it set are edited."""
        sets = self.setting.sets.get(self.value, {}) if self.setting.preset else {}
        return all(self.demo.state[name] == value for name, value in sets.items())

    def appearance(self) -> object:
        return self.value, self._holds

    def guide(self) -> Phrase:
        return say("screens:guide.choice", choices=self.setting.choices)

    def action_step(self, steps: int) -> None:
        self.set(self.setting.stepped(self.value, steps))

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged is None:
            self.set(place)

    def editor(self, width: int, focused: bool) -> Text:
        choices, words = self.setting.choices, self.look.words
        labels = {choice: words(choice_label(self.setting, choice)) for choice in choices[:12]}
        if len(labels) < len(choices) or width_of(" ".join(labels.values())) + 2 > width:
            return self._one_at_a_time(width, focused)
        padding = " " * (width_of("  ".join(labels.values())) + 2 <= width)
        line = Text()
        for choice, label in labels.items():
            self._zones.append((line.cell_len, choice))
            lit = self._holds and choice == self.value
            line.append(" " * (not padding))
            line.append(padding + label + padding, ("cursor" if focused else "chosen") if lit else "ink-dim")
        return line

    def _one_at_a_time(self, width: int, focused: bool) -> Text:
        setting, words = self.setting, self.look.words
        label = words(choice_label(setting, self.value) if self._holds else say("screens:edited"))
        label = shortened(label, width - 4, self.look.ascii)
        line = Text.assemble(words.spelt("‹ "), (label, "heading" if focused else "strong"), words.spelt(" ›"))
        line.stylize_before("ink-dim")
        end, position = line.cell_len, f"{setting.choices.index(self.value) + 1}/{len(setting.choices)}"
        self._zones = [(0, setting.stepped(self.value, -1)), (2, None), (end - 2, setting.stepped(self.value, 1))]
        return (
            line.append(position.rjust(width - end), "ink-dim") if self._holds and end + len(position) < width else line
        )


class FormulaRow(ControlRow[Expression]):
    BINDINGS = [
        *stepping("left", "right", "step", "examples", "←→"),
        key("enter,equals_sign", "type_all", "type", "⏎ ="),
    ]

    def guide(self) -> Phrase:
        return say("screens:guide.formula")

    def action_step(self, steps: int) -> None:
        self.set(self.setting.stepped(self.value, steps))

    def editor(self, width: int, focused: bool) -> Text:
        return Text(shortened(self.look.words(self.value.text), width, self.look.ascii), "heading" if focused else "")


class TextRow(ControlRow[FreeText]):
    BINDINGS = FormulaRow.BINDINGS

    def guide(self) -> Phrase:
        return say("screens:guide.text", longest=self.setting.longest)

    def action_step(self, steps: int) -> None:
        self.set(self.setting.stepped(self.value, steps))

    def editor(self, width: int, focused: bool) -> Text:
        return Text(shortened(self.look.words(self.value), width, self.look.ascii), "heading" if focused else "")
