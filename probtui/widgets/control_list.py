"""The list of a demo's controls, one of which has the focus."""

from collections.abc import Sequence
from typing import Any

from textual.containers import VerticalScroll

from probtui.model.controls import Control
from probtui.model.demo import Demo
from probtui.plot.cells import width_of
from probtui.plot.look import Look
from probtui.plot.pointing import Pointed
from probtui.text.lessons import control_label
from probtui.widgets.cell_controls import ListRow, PointsRow, TableRow
from probtui.widgets.controls import Chooser, ControlRow, FormulaRow, Slider, TextRow
from probtui.widgets.keys import key

ROWS: dict[str, type[ControlRow[Any]]] = {
    "number": Slider, "choice": Chooser, "expression": FormulaRow, "text": TextRow,
    "list": ListRow, "points": PointsRow, "table": TableRow,
}  # fmt: skip


class ControlList(VerticalScroll, can_focus=False, inherit_bindings=False):
    BLANK = True
    BINDINGS = [
        key("down", "choose(1)", "choose", "↑↓ Tab"),
        key("tab", "choose(1)", "choose", "Tab"),
        key("up,shift+tab", "choose(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ControlRow[Any]] = []
        self.last_used: ControlRow[Any] | None = None  # While something else has the focus

    @property
    def current(self) -> ControlRow[Any] | None:
        return next((row for row in self.rows if row is self.screen.focused), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.rows) > 1

    def action_choose(self, steps: int) -> None:
        index = self.rows.index(self.current) + steps if self.current else 0
        self.screen.set_focus(self.rows[index % len(self.rows)])

    def show(self, look: Look, demo: Demo, wanted: Sequence[Control[Any]]) -> None:
        kept = {row.setting.name: row for row in self.rows if row.demo is demo and row.setting in wanted}
        if len(kept) < len(self.rows) or list(kept) != [control.name for control in wanted]:
            self._become([kept.get(control.name) or ROWS[control.kind](control, demo) for control in wanted])
        label_width, current = max((width_of(control_label(x, look.words)) for x in wanted), default=0), self.current
        for row in self.rows:
            row.show(look, label_width, row is current)

    def _become(self, rows: list[ControlRow[Any]]) -> None:
        gone, self.rows = [row for row in self.rows if row not in rows], rows
        for index, row in enumerate(rows):
            if row.parent is None and index:
                self.mount(row, after=rows[index - 1])
            elif row.parent is None:
                self.mount(row, before=0 if self.children else None)
        if rows and self.screen.focused in (None, *gone):
            self.screen.set_focus(rows[0], scroll_visible=False)
            self.scroll_home(animate=False, immediate=True)
        self.remove_children(gone)

    def point(self, pointed: Pointed, dragged: int | None) -> None:
        rows = {row.setting.name: row for row in self.rows}
        for name, place in reversed(list(zip(pointed.controls, pointed.places, strict=False))):
            if name in rows:
                self.screen.set_focus(rows[name])
                rows[name].point(place, dragged)
