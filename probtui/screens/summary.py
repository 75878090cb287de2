"""The end of a run of problems: the score, and the lessons that need another look."""

from functools import partial
from typing import TYPE_CHECKING

from probtui.model.phrase import Phrase
from probtui.render.canvas import BOLD, Canvas
from probtui.render.palette import Ink
from probtui.render.prose import paint_rows, wrap
from probtui.screens.base import Screen
from probtui.tutor.quiz import Quiz
from probtui.widgets.commands import Command, command, stepping
from probtui.widgets.scroller import window_on

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class SummaryScreen(Screen):
    def __init__(self, shell: "Shell", quiz: Quiz, title: Phrase) -> None:
        super().__init__(shell)
        self._quiz, self._title = quiz, title
        self._weak = quiz.weak_lessons()
        self._selected = 0

    def scroll(self, rows: int) -> None:
        self._selected = max(min(self._selected + rows, len(self._weak) - 1), 0)

    def commands(self) -> list[Command]:
        again = command("again", "x", self._again)
        if not self._weak:
            return [command("done", "⏎", self.shell.back, "enter"), again]
        return [
            command("open", "⏎", lambda: self.shell.routes.lesson(list(self._weak)[self._selected]), "enter"),
            stepping("choose", "↑↓", self.scroll, "up", "down"),
            again,
        ]

    def _again(self) -> None:
        self.shell.back()
        self.shell.routes.practice(list(self._weak or dict.fromkeys(one.lesson for one in self._quiz.questions)))

    def paint(self, canvas: Canvas) -> None:
        look, quiz = self.look, self._quiz
        body = self.paint_header(canvas, look.words(self._title)).region(2, 1)
        score = look.words.text("practice:score", correct=quiz.correct, count=quiz.index)
        body.write(0, 0, score, (Ink.TEXT if self._weak else Ink.GOOD) | BOLD)
        advice = look.words.text("practice:weak" if self._weak else "practice:all_right")
        rows = body.region(0, paint_rows(body, wrap(advice, body.width - 2), 2) + 1)
        top = window_on(self._selected, 0, rows.height, len(self._weak))
        for y, (lesson, line) in enumerate(list(self._weak.items())[top:][: rows.height]):
            selected = top + y == self._selected
            rows.write(0, y, look.glyphs.pointer * selected, Ink.ACCENT)
            rows.write(2, y, look.words(line), Ink.TEXT | BOLD * selected)
            rows.region(0, y, None, 1).button(partial(self.shell.routes.lesson, lesson))
