"""A scene's figures, which also answer the mouse."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip

from probtui.model.figures import Figure, Panels
from probtui.plot.canvas import Canvas, Target
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.plot.pointing import Cursor, Pointed
from probtui.widgets.drawn import Drawn


class FigureView(Drawn):
    @dataclass
    class Pressed(Message):
        pointed: Pointed
        dragged: int | None  # None for a click; then, as it is dragged, the rows that it has moved up

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._held: tuple[Target, int] | None = None

    def show(self, look: Look, picture: Figure | Panels | None, cursor: Cursor | None = None) -> None:
        self.changed_to(look, (picture, cursor))

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        self.canvas = Canvas(width, height)
        if self._content and self._content[0] and width and height:
            picture, cursor = self._content
            paint_picture(self.canvas, picture, self.look, cursor)
        return self.canvas.segments(self.look.theme)

    def as_strip(self, line: Sequence[Segment], width: int, base: Style) -> Strip:
        return Strip(line, width)  # A canvas's rows are whole already

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = next((target for target in reversed(self.canvas.targets) if target.holds(event.x, event.y)), None)
        if target and event.button == 1:
            self._held = (target, event.y)
            self.capture_mouse()
            self.post_message(self.Pressed(target.at(event.x, event.y), None))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button == 1:
            target, last_y = self._held
            self._held = (target, event.y)
            self.post_message(self.Pressed(target.at(event.x, event.y), last_y - event.y))

    def on_mouse_up(self) -> None:
        self._held = None
        self.release_mouse()
