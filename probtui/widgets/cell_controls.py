"""The rows for controls with a cursor: lists, sets of points and tables."""

from typing import Any

from rich.text import Text

from probtui.model.axis import round_up
from probtui.model.cell_controls import Numbers, Points, Table
from probtui.model.controls import spell_number, tidy
from probtui.model.expression import parse_number
from probtui.model.phrase import Phrase, say
from probtui.plot.cells import shortened
from probtui.plot.look import Look
from probtui.widgets.controls import Ask, ControlRow, CursorMoved
from probtui.widgets.keys import BIG_STEP, key, stepping

TYPE_ALL = key("equals_sign", "type_all", "type_all", "=")
EDIT_ENTRY = (
    *stepping("minus", "plus", "nudge", "change", "+-"),
    key("enter", "type_entry", "type_entry", "⏎"),
    TYPE_ALL,
)


def _summary(look: Look, phrase: Phrase, width: int, focused: bool) -> Text:
    return Text(shortened(look.words(phrase), width, look.ascii), "ink-accent" if focused else "")


class ListRow(ControlRow[Numbers]):
    BINDINGS = [*stepping("left", "right", "move", "cursor", "←→"), *EDIT_ENTRY]
    _index = 0

    @property
    def place(self) -> int:
        return min(self._index, len(self.value) - 1)

    def guide(self) -> Phrase:
        fewest, most = self.setting.sizes
        return say("screens:guide.list" if fewest < most else "screens:guide.fixed_list", fewest=fewest, most=most)

    def action_move(self, steps: int) -> None:
        self.point(self.place + steps, None)

    def action_nudge(self, steps: int) -> None:
        self.set(self.setting.nudged(self.value, self.place, steps))

    def action_type_entry(self) -> None:
        def accept(text: str) -> None:
            self.set(self.setting.with_entry(self.value, self.place, parse_number(text)))

        guide = say("screens:guide.number", low=self.setting.limits[0], high=self.setting.limits[1])
        self.post_message(
            Ask(f"{self.setting.name}[{self.place + 1}]", spell_number(self.value[self.place]), guide, accept)
        )

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged:
            self.action_nudge(dragged)
        elif dragged is None and isinstance(place, int):
            self._index = min(max(place, 0), len(self.value) - 1)
            self.post_message(CursorMoved())

    def editor(self, width: int, focused: bool) -> Text:
        entries, more = [self.look.words(entry) for entry in self.value], "~" if self.look.ascii else "…"
        first = next(
            (x for x in range(self.place) if len(" ".join(entries[x : self.place + 1])) < width - 3), self.place
        )
        line = Text.assemble((f"{more} " if first else "", "ink-dim"))
        for index, entry in enumerate(entries[first:], first):
            if line.cell_len + len(entry) > width - 2 * (index + 1 < len(entries)) and index != self.place:
                return line.append(more, "ink-dim")
            self._zones.append((line.cell_len, index))
            line.append(entry, "cursor" if focused and index == self.place else None).append(" ")
        return line


class PointsRow(ControlRow[Points]):
    BINDINGS = [
        *stepping("left", "right", "move", "cursor", "←→"),
        key("enter", "add", "add", "⏎"),
        key("backspace,delete", "remove", "remove", "⌫"),
        *stepping("minus", "plus", "drag", "drag", "+-"),
        TYPE_ALL,
    ]
    _at: float | None = None

    def _reach(self) -> tuple[float, float, float]:
        """Where the cursor may go, and its step: the control's own, unless typed points lie far outside."""
        setting, points = self.setting, self.value
        low, high = min((setting.low, *points)), max((setting.high, *points))
        if high - low <= 2 * (setting.high - setting.low):
            return low, high, setting.step
        low, high = min(points), max(points)
        step = round_up(max((high - low) / 80, abs(high) * 1e-13)) if high > low else setting.step
        return max(low - BIG_STEP * step, setting.limits[0]), min(high + BIG_STEP * step, setting.limits[1]), step

    def _snapped(self, x: float) -> float:
        low, high, step = self._reach()
        return float(min(max(tidy(round(x / step) * step), low), high))

    @property
    def place(self) -> float:
        low, high, _ = self._reach()
        return self._snapped((low + high) / 2) if self._at is None or not low <= self._at <= high else self._at

    def guide(self) -> Phrase:
        return say("screens:guide.list", fewest=self.setting.sizes[0], most=self.setting.sizes[1])

    def _put_cursor(self, x: float) -> None:
        self._at = float(x)
        self.post_message(CursorMoved())

    def _nearest(self) -> int:
        return min(range(len(self.value)), key=lambda index: abs(self.value[index] - self.place))

    def action_move(self, steps: int) -> None:
        self._put_cursor(self._snapped(self.place + steps * self._reach()[2]))

    def action_add(self) -> None:
        self.set(self.setting.valid((*self.value, self.place)))

    def action_remove(self) -> None:
        if self.value:
            index = self._nearest()
            self.set(self.setting.valid(self.value[:index] + self.value[index + 1 :]))

    def action_drag(self, steps: int) -> None:
        if self.value:
            low, high, step = self._reach()
            self._move_nearest(min(max(tidy(round(self.value[self._nearest()] + steps * step, 12)), low), high))

    def _move_nearest(self, x: float) -> None:
        self.set(self.setting.with_entry(self.value, self._nearest(), x))
        self._put_cursor(x)

    def point(self, place: Any, dragged: int | None) -> None:
        x = self._snapped(place)
        if dragged is not None and self.value:
            self._move_nearest(x)
        elif dragged is None:
            self._put_cursor(x)
            if not self.value or abs(self.value[self._nearest()] - x) > self._reach()[2]:
                self.action_add()

    def editor(self, width: int, focused: bool) -> Text:
        summary = say("screens:points_at" if focused else "screens:points", count=len(self.value), at=self.place)
        return _summary(self.look, summary, width, focused)


class TableRow(ControlRow[Table]):
    BINDINGS = [*stepping("left", "right", "across", "cell", "←↑↓→"), *stepping("up", "down", "down"), *EDIT_ENTRY]
    _cell = (0, 0)

    @property
    def place(self) -> tuple[int, int]:
        rows, columns = self.value.shape
        return min(max(self._cell[0], 0), rows - 1), min(max(self._cell[1], 0), columns - 1)

    def guide(self) -> Phrase:
        return say("screens:guide.table")

    def action_across(self, steps: int) -> None:
        self.point((self.place[0], self.place[1] + steps), None)

    def action_down(self, steps: int) -> None:
        self.point((self.place[0] + steps, self.place[1]), None)

    def action_nudge(self, steps: int) -> None:
        self.set(self.setting.nudged(self.value, *self.place, steps))

    def action_type_entry(self) -> None:
        def accept(text: str) -> None:
            self.set(self.setting.with_probability(self.value, row, column, parse_number(text)))

        row, column = self.place
        name, guide = self.setting.asking_for(self.value, row, column)
        self.post_message(Ask(name, f"{self.value.joint[row, column]:.12g}", guide, accept))

    def point(self, place: Any, dragged: int | None) -> None:
        if dragged is None:
            self._cell = place
            self.post_message(CursorMoved())
        elif dragged:
            self.action_nudge(dragged)

    def editor(self, width: int, focused: bool) -> Text:
        (rows, columns), (row, column) = self.value.shape, self.place
        names = {"x": self.value.column_names[column], "y": self.value.row_names[row]}
        summary = say("screens:table_at" if focused else "screens:table", rows=rows, columns=columns, **names)
        return _summary(self.look, summary, width, focused)
