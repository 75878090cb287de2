"""A scene's figures, which also answer the mouse."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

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


def _paint(
    picture: Figure | Panels | None, cursor: Cursor | None, look: Look, width: int, height: int
) -> tuple[Canvas, list[list[Segment]]]:
    canvas = Canvas(width, height)
    if picture and width and height:
        paint_picture(canvas, picture, look, cursor)
    return canvas, canvas.segments(look.theme)


class FigureView(Drawn):
    @dataclass
    class Pressed(Message):
        pointed: Pointed
        dragged: int | None  # None for a click; then, as it is dragged, the rows that it has moved up

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._held: tuple[Target, int] | None = None
        self._painted = lru_cache(maxsize=1)(_paint)

    def show(self, look: Look, picture: Figure | Panels | None, cursor: Cursor | None = None) -> None:
        self.changed_to(look, (picture, cursor))

    def prepare(self, picture: Figure | Panels) -> None:
        """Paints it out of sight, in case it is the next to be shown."""
        self._painted(picture, self._content[1], self.look, *self.outer_size)

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        self.canvas, lines = self._painted(*(self._content or (None, None)), self.look, width, height)
        return lines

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
