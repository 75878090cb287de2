"""The rows for controls with a cursor: lists, sets of points and tables."""

from functools import partial
from typing import Any

from probtui.model.axis import round_up
from probtui.model.cell_controls import Numbers, Points, Table
from probtui.model.controls import spell_number, tidy
from probtui.model.expression import parse_number
from probtui.model.phrase import Phrase, say
from probtui.render.canvas import BOLD, REVERSE, Canvas
from probtui.render.cells import shortened, width_of
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.pointing import Pointed
from probtui.widgets.commands import BIG_STEP, Command, command, stepping
from probtui.widgets.editors import Editor, Request


def _summary(canvas: Canvas, look: Look, phrase: Phrase, focused: bool) -> None:
    canvas.write(0, 0, shortened(look.words(phrase), canvas.width, look.ascii), Ink.ACCENT if focused else Ink.TEXT)


class ListEditor(Editor[Numbers]):
    _index = 0

    @property
    def place(self) -> int:
        return min(self._index, len(self.value) - 1)

    def guide(self) -> Phrase:
        fewest, most = self.control.sizes
        return say("screens:guide.list" if fewest < most else "screens:guide.fixed_list", fewest=fewest, most=most)

    def commands(self) -> list[Command]:
        return [
            stepping("cursor", "←→", lambda steps: self.point(self.place + steps, None), "left", "right"),
            stepping("change", "+-", self._nudge, "-", "+"),
            command("type", "⏎", self._type_entry, "enter"),
            command("type_all", "=", self.type_all),
        ]

    def _nudge(self, steps: int) -> None:
        self.set(self.control.nudged(self.value, self.place, steps))

    def _type_entry(self) -> None:
        def accept(text: str) -> None:
            self.set(self.control.with_entry(self.value, self.place, parse_number(text)))

        guide = say("screens:guide.number", low=self.control.limits[0], high=self.control.limits[1])
        self.ask(Request(f"{self.control.name}[{self.place + 1}]", spell_number(self.value[self.place]), guide, accept))

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged:
            self._nudge(dragged)
        elif dragged is None and isinstance(place, int):
            self._index = min(max(place, 0), len(self.value) - 1)

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        entries = [look.words(entry) for entry in self.value]
        first = 0
        while (
            first < self.place and sum(len(entry) + 1 for entry in entries[first : self.place + 1]) > canvas.width - 3
        ):
            first += 1
        more = "~" if look.ascii else "…"
        x = canvas.write(0, 0, more, Ink.DIM) + 1 if first else 0
        for index, entry in enumerate(entries[first:], first):
            if x + width_of(entry) > canvas.width - 2 * (index + 1 < len(entries)) and index != self.place:
                canvas.write(min(x, canvas.width - 1), 0, more, Ink.DIM)
                break
            canvas.region(x, 0, len(entry)).button(Pointed((self.control.name,), (index,)))
            x = (
                canvas.write(x, 0, entry, Ink.ACCENT | BOLD | REVERSE if focused and index == self.place else Ink.TEXT)
                + 1
            )


class PointsEditor(Editor[Points]):
    _at: float | None = None

    def _reach(self) -> tuple[float, float, float]:
        """Where the cursor may go, and its step: the control's own, unless typed points lie far outside."""
        control, points = self.control, self.value
        low, high = min((control.low, *points)), max((control.high, *points))
        if high - low <= 2 * (control.high - control.low):
            return low, high, control.step
        low, high = min(points), max(points)
        step = round_up(max((high - low) / 80, abs(high) * 1e-13)) if high > low else control.step
        return max(low - BIG_STEP * step, control.limits[0]), min(high + BIG_STEP * step, control.limits[1]), step

    def _snapped(self, x: float) -> float:
        low, high, step = self._reach()
        return float(min(max(tidy(round(x / step) * step), low), high))

    @property
    def place(self) -> float:
        low, high, _ = self._reach()
        return self._snapped((low + high) / 2) if self._at is None or not low <= self._at <= high else self._at

    def guide(self) -> Phrase:
        return say("screens:guide.list", fewest=self.control.sizes[0], most=self.control.sizes[1])

    def commands(self) -> list[Command]:
        return [
            stepping("cursor", "←→", self._move, "left", "right"),
            command("add", "⏎", lambda: self.set(self.control.valid((*self.value, self.place))), "enter"),
            command("remove", "⌫", self._remove, "backspace", "delete"),
            stepping("drag", "+-", self._drag, "-", "+"),
            command("type_all", "=", self.type_all),
        ]

    def _move(self, steps: int) -> None:
        self._at = self._snapped(self.place + steps * self._reach()[2])

    def _nearest(self) -> int:
        return min(range(len(self.value)), key=lambda index: abs(self.value[index] - self.place))

    def _remove(self) -> None:
        if self.value:
            index = self._nearest()
            self.set(self.control.valid(self.value[:index] + self.value[index + 1 :]))

    def _drag(self, steps: int) -> None:
        if self.value:
            low, high, step = self._reach()
            self._move_nearest(min(max(tidy(round(self.value[self._nearest()] + steps * step, 12)), low), high))

    def _move_nearest(self, x: float) -> None:
        self.set(self.control.with_entry(self.value, self._nearest(), x))
        self._at = float(x)

    def point(self, place: Any, dragged: int | None) -> None:
        x = self._snapped(place)
        if dragged is not None and self.value:
            self._move_nearest(x)
        elif dragged is None:
            self._at = x
            if not self.value or abs(self.value[self._nearest()] - x) > self._reach()[2]:
                self.set(self.control.valid((*self.value, x)))

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        key = "screens:points_at" if focused else "screens:points"
        _summary(canvas, look, say(key, count=len(self.value), at=self.place), focused)


class TableEditor(Editor[Table]):
    _cell = (0, 0)

    @property
    def place(self) -> tuple[int, int]:
        rows, columns = self.value.shape
        return min(max(self._cell[0], 0), rows - 1), min(max(self._cell[1], 0), columns - 1)

    def guide(self) -> Phrase:
        return say("screens:guide.table")

    def commands(self) -> list[Command]:
        across = stepping("cursor", "", partial(self._move, 0), "left", "right")
        down = stepping("cursor", "", lambda steps: self._move(steps, 0), "up", "down")
        return [
            Command("cursor", "←↑↓→", {**across.actions, **down.actions}),
            stepping("change", "+-", self._nudge, "-", "+"),
            command("type", "⏎", self._type_cell, "enter"),
            command("type_all", "=", self.type_all),
        ]

    def _move(self, down: int, across: int) -> None:
        self._cell = (self.place[0] + down, self.place[1] + across)

    def _nudge(self, steps: int) -> None:
        self.set(self.control.nudged(self.value, *self.place, steps))

    def _type_cell(self) -> None:
        def accept(text: str) -> None:
            self.set(self.control.with_probability(self.value, row, column, parse_number(text)))

        row, column = self.place
        name = f"P({self.value.column_names[column]}, {self.value.row_names[row]})"
        self.ask(Request(name, f"{self.value.joint[row, column]:.12g}", say("screens:guide.cell"), accept))

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged is None:
            self._cell = place
        elif dragged:
            self._nudge(dragged)

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        (rows, columns), (row, column) = self.value.shape, self.place
        key = "screens:table_at" if focused else "screens:table"
        _summary(
            canvas,
            look,
            say(key, rows=rows, columns=columns, x=self.value.column_names[column], y=self.value.row_names[row]),
            focused,
        )
