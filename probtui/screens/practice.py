"""Answering problems."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from probtui.model.layers import Role
from probtui.model.phrase import InputError, Phrase, say
from probtui.model.problem import Pick
from probtui.render.canvas import BOLD, REVERSE, Canvas
from probtui.render.lesson_text import title_of
from probtui.render.look import Look
from probtui.render.palette import Ink, ink_of
from probtui.render.prose import Row, wrap
from probtui.screens.base import Screen
from probtui.screens.summary import SummaryScreen
from probtui.tutor.questions import LETTERS
from probtui.tutor.quiz import Quiz
from probtui.widgets.commands import Command, command, stepping
from probtui.widgets.scroller import Scroller
from probtui.widgets.text_field import TextField

if TYPE_CHECKING:
    from probtui.screens.shell import Shell

WIDEST = 100


class PracticeScreen(Screen):
    replaceable = False

    def __init__(self, shell: "Shell", quiz: Quiz, title: Phrase) -> None:
        super().__init__(shell)
        self.quiz, self._title = quiz, title
        self._begin()

    def _begin(self) -> None:
        self._field, self._scroller = TextField(), Scroller()
        self._button: int | None = None  # None while the field has the focus
        self._feedback: tuple[Phrase, int] | None = None
        self._hinted = self._settled = False

    @property
    def look(self) -> Look:
        return self.shell.look.of_lesson(self.quiz.question.lesson)

    @property
    def field(self) -> TextField | None:
        return self._field if self._button is None else None

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def _buttons(self) -> dict[str, Callable[[], object]]:
        demo = {"demo": self._demo} if self.quiz.question.problem.demo else {}
        if self._settled:
            return {"next": self._next, **demo}
        return {"hint": self._hint, "solution" if self.quiz.tries else "skip": self._skip, **demo}

    def commands(self) -> list[Command]:
        buttons = self._buttons()
        tabs = Command("buttons", "Tab", {"shift+tab": partial(self._tab, -1), "tab": partial(self._tab, 1)})
        demo = [command("demo", "^D", self._demo, "ctrl+d")] * ("demo" in buttons)
        paging = [Command("page", "", self._scroller.paging().actions)]
        if self._button is None:
            options = isinstance(self.quiz.question.problem, Pick)
            choose = [stepping("choose", "↑↓", self._step_option, "up", "down")] * options
            return [command("answer", "⏎", self._submit, "enter"), *choose, tabs, *demo, *paging]
        name, action = list(buttons.items())[self._button]
        return [
            command("next" if name == "next" else "press", "⏎", action, "enter", "space"),
            tabs,
            stepping("buttons", "", self._tab, "left", "right"),
            stepping("scroll", "", self.scroll, "up", "down"),
            command("next", "", self._next, "n") if self._settled else command("hint", "i", self._hint),
            *demo,
            *paging,
        ]

    def _tab(self, steps: int) -> None:
        stops = [*[None] * (not self._settled), *range(len(self._buttons()))]
        self._button = stops[(stops.index(self._button) + (1 if steps > 0 else -1)) % len(stops)]

    def _step_option(self, steps: int) -> None:
        letters, typed = list(LETTERS[: len(self.quiz.question.options)]), self._field.text.upper()
        index = letters.index(typed) + steps if typed in letters else min(steps, 0)
        self._field = TextField(letters[index % len(letters)])

    def _submit(self) -> None:
        if not self._field.text.strip():
            self._feedback = (say("practice:type_or_skip"), Ink.DIM)
            return
        try:
            verdict = self.quiz.answer(self._field.text)
        except InputError as error:
            self._feedback = (say("practice:unreadable", cause=error.phrase), ink_of(Role.TRUTH))
        else:
            self._feedback = (verdict.feedback, Ink.GOOD | BOLD if verdict.correct else Ink.BAD)
            if verdict.correct:
                self._settled, self._button = True, 0
        self._field.selected = not self._settled
        self._show_end()

    def _choose(self, letter: str) -> None:
        if not self._settled:
            self._field, self._button = TextField(letter), None
            self._submit()

    def _hint(self) -> None:
        self._hinted = self.quiz.helped = True
        self._feedback = self._feedback if self.quiz.tries else None
        self._button = None
        self._show_end()

    def _skip(self) -> None:
        if not self.quiz.tries:
            self._feedback = (say("practice:skipped"), Ink.DIM)
        self._settled, self._button, self._field.selected = True, 0, False
        self._show_end()

    def _show_end(self) -> None:
        self._scroller.scroll(1000)

    def _demo(self) -> None:
        self.quiz.helped = True
        self._button = 0 if self._settled else None
        self.shell.routes.visit(self.quiz.question.lesson, self.quiz.question.problem.demo)

    def _next(self) -> None:
        self.quiz.move_on()
        if self.quiz.finished:
            self.shell.back()
            self.shell.push(SummaryScreen(self.shell, self.quiz, self._title))
        else:
            self._begin()

    def paint(self, canvas: Canvas) -> None:
        look, quiz = self.look, self.quiz
        status = f"✓ {quiz.correct}   {quiz.index + 1}/{len(quiz.questions)}"
        body = self.paint_header(canvas, look.words(title_of(quiz.question.lesson)), look.words(self._title), status)
        width = min(body.width - 3, WIDEST)
        body = body.region((body.width - width) // 2, 1 + (body.height > 30), width + 1)
        rows, option_rows = self._rows(look, width - 1)
        height = min(max(len(rows), 8), body.height - 4)
        self._scroller.paint(body.region(0, 0, None, height), look, rows)
        if len(rows) <= height:
            for y, letter in option_rows.items():
                body.region(0, y, None, 1).button(partial(self._choose, letter))
        answer = body.region(0, height + 1, width, 1)
        start = answer.write(0, 0, look.words.text("practice:prompt"), Ink.ACCENT | BOLD) + 1
        self._field.paint(answer.region(start, 0), focused=self._button is None)
        x = 0
        for index, (name, action) in enumerate(self._buttons().items()):
            ink = Ink.ACCENT | BOLD | REVERSE if index == self._button else Ink.DIM
            end = body.write(x, height + 3, f"[ {look.words.text(f'practice:buttons.{name}')} ]", ink)
            body.region(x, height + 3, end - x, 1).button(action)
            x = end + 2

    def _rows(self, look: Look, width: int) -> tuple[list[Row], dict[int, str]]:
        """The text, and the letter of the option on each row that has one."""
        question, option_rows = self.quiz.question, {}
        rows = [*wrap(look.words(question.text), width), *[()] * bool(question.options)]
        for letter, option in zip(LETTERS, question.options, strict=False):
            ink = Ink.ACCENT | BOLD if self._field.text.strip().upper() == letter else Ink.TEXT
            for row in wrap(look.words(option), width, ink, hang=3):
                option_rows[len(rows)] = letter
                rows.append(row)
        rows += wrap(look.words(question.precision), width, Ink.DIM)
        notes: list[tuple[Phrase, int]] = []
        if self._hinted and not self._settled:
            notes.append((say("practice:hint", hint=question.hint), ink_of(Role.TRUTH)))
        if self._feedback:
            notes.append(self._feedback)
        if self._settled:
            notes.append((say("practice:solution", answer=question.answer, solution=question.solution), Ink.TEXT))
        for phrase, note_ink in notes:
            rows += [(), *wrap(look.words(phrase), width, note_ink)]
        return rows, option_rows
