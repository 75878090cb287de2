"""The list of a demo's controls, one of which has the focus."""

from collections.abc import Callable
from functools import partial
from typing import Any

from probtui.model.demo import Demo
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import shortened, width_of
from probtui.render.lesson_text import control_label
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.pointing import Cursor, Pointed
from probtui.widgets.cell_editors import ListEditor, PointsEditor, TableEditor
from probtui.widgets.commands import Command, stepping
from probtui.widgets.editors import Chooser, Editor, FormulaEditor, Request, Slider
from probtui.widgets.scroller import window_on

EDITORS: dict[str, type[Editor[Any]]] = {
    "number": Slider, "choice": Chooser, "expression": FormulaEditor,
    "list": ListEditor, "points": PointsEditor, "table": TableEditor,
}  # fmt: skip
LEAST_EDITOR_WIDTH = 15


class ControlPanel:
    def __init__(self, demo: Demo, ask: Callable[[Request], None]) -> None:
        self._demo = demo
        self._editors = {c.name: EDITORS[c.kind](c, demo, ask) for c in demo.lesson.controls if c.kind in EDITORS}
        self._focus = ""
        self._top = 0

    @property
    def rows(self) -> list[Editor[Any]]:
        return [self._editors[control.name] for control in self._demo.lesson.visible(self._demo.state)]

    @property
    def focused(self) -> Editor[Any]:
        rows = self.rows
        return next((editor for editor in rows if editor.control.name == self._focus), rows[0])

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.focused.control.name, self.focused.place)

    def focus(self, name: str) -> None:
        self._focus = name

    def _move(self, steps: int) -> None:
        rows = self.rows
        self.focus(rows[(rows.index(self.focused) + (1 if steps > 0 else -1)) % len(rows)].control.name)

    def commands(self) -> list[Command]:
        first, *rest = self.focused.commands()
        if len(self.rows) == 1:
            return [first, *rest]
        keeps_arrows = "up" in first.actions
        tabs = {"shift+tab": partial(self._move, -1), "tab": partial(self._move, 1)}
        arrows = {} if keeps_arrows else stepping("", "", self._move, "up", "down").actions
        return [first, *rest[:1], Command("choose", "Tab" if keeps_arrows else "↑↓", {**tabs, **arrows}), *rest[1:]]

    def point(self, pointed: Pointed, dragged: int | None) -> None:
        shown = {editor.control.name for editor in self.rows}
        for name, place in reversed(list(zip(pointed.controls, pointed.places, strict=False))):
            if name in shown:
                self.focus(name)
                self._editors[name].point(place, dragged)

    def paint(self, canvas: Canvas, look: Look) -> None:
        rows, focused = self.rows, self.focused
        labels = [control_label(editor.control, look.words) for editor in rows]
        label_width = min(max(map(width_of, labels)), canvas.width - LEAST_EDITOR_WIDTH - 3)
        self._top = window_on(rows.index(focused), self._top, canvas.height, len(rows))
        for y, (editor, label) in enumerate(list(zip(rows, labels, strict=True))[self._top :][: canvas.height]):
            row, has_focus = canvas.region(0, y, None, 1), editor is focused
            row.button(partial(self.focus, editor.control.name))
            hidden = (y == 0 and self._top > 0, y == canvas.height - 1 and self._top + canvas.height < len(rows))
            if has_focus or any(hidden):
                row.write(0, 0, look.glyphs.pointer if has_focus else look.glyphs.more[hidden[1]], Ink.ACCENT)
            if width_of(label) > label_width and not look.ascii:
                canvas.clipped.append(label)
            row.write(2, 0, shortened(label, label_width, look.ascii), Ink.TEXT | BOLD if has_focus else Ink.DIM)
            editor.paint(row.region(label_width + 3, 0), look, has_focus)
