"""What every screen has."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import shortened, width_of
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.pointing import Pointed
from probtui.widgets.commands import Command
from probtui.widgets.text_field import TextField

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class Screen(ABC):
    replaceable = True  # Opening a lesson closes it; otherwise Esc leads back to it

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def look(self) -> Look:
        return self.shell.look

    @property
    def field(self) -> TextField | None:
        """The field that takes every printable key just now."""
        return None

    @property
    def frame_interval(self) -> float | None:
        """Seconds until `tick`, while something is playing."""
        return None

    @property
    def likely_next(self) -> tuple[str, ...]:
        """Lessons that one key would open, to get ready in the background."""
        return ()

    @abstractmethod
    def commands(self) -> list[Command]:
        """What works now, the most useful first."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    def tick(self) -> None:  # noqa: B027
        """Show the next frame of what is playing."""

    def scroll(self, rows: int) -> None:  # noqa: B027
        """The mouse wheel turned."""

    def point(self, pointed: Pointed, dragged: int | None) -> None:  # noqa: B027
        """The mouse was pressed on a figure or a control, or dragged from there."""

    def leave(self) -> None:  # noqa: B027
        """Another screen is about to cover or replace this one."""

    def paint_header(self, canvas: Canvas, title: str, above: str = "", status: str = "") -> Canvas:
        """Returns the room below it."""
        look = self.look
        bar, status = canvas.region(0, 0, None, 1), look.words.spelt(status)
        bar.fill(paper=Ink.PANEL)
        room = bar.width - width_of(status) - 4
        above = look.words.spelt(f"{above} › ") if above else ""
        x = bar.write(1, 0, above, Ink.DIM) if width_of(above + title) <= room else 1
        bar.write(x, 0, shortened(title, room, look.ascii), Ink.TEXT | BOLD)
        bar.write(bar.width - 1, 0, status, Ink.ACCENT, align="right")
        return canvas.region(0, 1)
