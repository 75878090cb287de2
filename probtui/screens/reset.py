"""Asks before progress is erased."""

from typing import TYPE_CHECKING

from probtui.model.phrase import say
from probtui.render.canvas import BOLD, Canvas
from probtui.render.palette import Ink
from probtui.render.prose import paint_rows, wrap
from probtui.screens.base import Screen
from probtui.tutor.progress import means_yes
from probtui.widgets.commands import Command, command
from probtui.widgets.text_field import TextField

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class ResetScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._field = TextField()

    @property
    def field(self) -> TextField:
        return self._field

    def commands(self) -> list[Command]:
        return [command("apply", "⏎", self._decide, "enter"), command("cancel", "Esc", self.shell.back, "escape")]

    def _decide(self) -> None:
        erased = means_yes(self._field.text) and self.shell.progress.reset()
        self.shell.back()
        self.shell.tell(say("progress:erased" if erased else "progress:kept"))

    def paint(self, canvas: Canvas) -> None:
        words = self.look.words
        body = self.paint_header(canvas, words.text("progress:reset")).region(2, 1, canvas.width - 4)
        row = paint_rows(body, wrap(words.text("progress:confirm"), body.width, Ink.BAD)) + 1
        self._field.paint(
            body.region(body.write(0, row, words.text("progress:type_yes"), Ink.TEXT | BOLD) + 1, row, 12, 1)
        )
