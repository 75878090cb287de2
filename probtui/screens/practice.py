"""Answering problems."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from probtui.model.phrase import InputError, Phrase, say
from probtui.model.problem import LETTERS
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.messages import Summarise, Visit
from probtui.screens.session import Session
from probtui.text.lessons import title_of
from probtui.tutor.quiz import Quiz
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.field import Field
from probtui.widgets.keys import key

BUTTONS = ("next", "hint", "skip", "solution", "demo")


class PracticeScreen(TutorScreen):
    AUTO_FOCUS = "Input"
    BINDINGS = [
        key("enter", "answer", "answer", "⏎", priority=True),
        key("enter", "next", "next_problem", "⏎", priority=True),
        key("enter,space", "press", "press", "⏎", priority=True),
        key("down", "option(1)", "choose_option", "↑↓"),
        key("up", "option(-1)"),
        key("tab,right", "app.focus_next", "buttons", "Tab"),
        key("shift+tab,left", "app.focus_previous"),
        key("i", "hint", "hint_problem"),
        key("n", "skip_to_next"),
        key("ctrl+d", "demo", "demo_problem", "^D", priority=True),
        key("pagedown,down", "scroll(1)"),
        key("pageup,up", "scroll(-1)"),
    ]
    FIRST_KEYS = ("answer", "next_problem", "press", "choose_option", "buttons")
    replaceable = False

    def __init__(self, session: Session, quiz: Quiz, title: Phrase) -> None:
        super().__init__(session)
        self.quiz, self._title = quiz, title
        self._question, self._notes, self._options = Lines(), Lines(), OptionList(compact=True)
        self._scroller = VerticalScroll(self._question, self._options, self._notes, can_focus=False)
        self._label, self._field = Static(markup=False), Field(select_on_focus=False)
        self._buttons = {name: Button(id=name, compact=True) for name in BUTTONS}
        for button in self._buttons.values():
            button.active_effect_duration = 0  # While that lasts, a button ignores Enter
        self._options.can_focus = False
        self._feedback: tuple[Phrase, str] | None = None
        self._hinted = self._settled = False
        self._listed: object = None

    @property
    def look(self) -> Look:
        return self.session.look.of_lesson(self.quiz.question.lesson)

    @property
    def _letters(self) -> str:
        return LETTERS[: len(self.quiz.question.options)]

    def body(self) -> ComposeResult:
        with Down(id="problem"):
            yield self._scroller
            yield Across(self._label, self._field, id="answer")
            yield Across(*self._buttons.values(), id="buttons")

    def show(self) -> None:
        if not self.quiz.finished:
            super().show()

    def fill(self) -> None:
        look, words, quiz = self.look, self.look.words, self.quiz
        status = f"✓ {quiz.correct}   {quiz.index + 1}/{len(quiz.questions)}"
        self.title_bar.show(look, words(title_of(quiz.question.lesson)), words(self._title), status)
        self._question.show(look, Paragraph(words(quiz.question.text)))
        if self._listed != (look, quiz.index):
            self._listed = (look, quiz.index)
            self._options.set_options(Content(words(option)) for option in quiz.question.options)
            self._options.display = bool(self._letters)
            self._label.update(words.text("practice:prompt"))
            for name, button in self._buttons.items():
                button.label = Content(f"[ {words.text(f'practice:buttons.{name}')} ]")
        typed = self._field.value.strip().upper()
        self._options.highlighted = self._letters.index(typed) if typed in list(self._letters) else None
        self._notes.show(look, *(Paragraph(words(phrase), style) for phrase, style in self._what_follows()))

    def _what_follows(self) -> list[tuple[Phrase | str, str]]:
        question = self.quiz.question
        notes: list[tuple[Phrase | str, str]] = [(question.precision, "ink-dim")]
        if self._hinted and not self._settled:
            notes += [("", ""), (say("practice:hint", hint=question.hint), "formula")]
        if self._feedback:
            notes += [("", ""), self._feedback]
        if self._settled:
            notes += [("", ""), (say("practice:solution", answer=question.answer, solution=question.solution), "")]
        return notes

    def on_mount(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Show the buttons that apply, and put the focus where the next key is wanted."""
        shown = ["next"] if self._settled else ["hint", "solution" if self.quiz.tries else "skip"]
        for name, button in self._buttons.items():
            button.display = name in shown or (name == "demo" and bool(self.quiz.question.problem.demo))
        self._field.can_focus = not self._settled
        self.set_focus(self._buttons["next"] if self._settled else self._field, scroll_visible=False)
        self.show()
        self._scroller.scroll_end(animate=False) if self._feedback or self._hinted else self._scroller.scroll_home(
            animate=False
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        typing, on_next = self.focused is self._field, self.focused is self._buttons["next"]
        return not self.quiz.finished and {
            "answer": typing,
            "option": typing and bool(self._letters),
            "next": on_next,
            "press": not typing,
            "hint": not self._settled,
            "skip_to_next": self._settled,
            "demo": bool(self.quiz.question.problem.demo),
        }.get(action, True)

    def on_input_changed(self) -> None:
        self.show()

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.id or "")

    async def action_press(self) -> None:
        await self.run_action(self.focused.id or "") if self.focused else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self._settled:
            self._field.value = LETTERS[event.option_index]
            self.action_answer()

    def action_option(self, steps: int) -> None:
        index = self._options.highlighted
        self._field.value = self._letters[(min(steps, 0) if index is None else index + steps) % len(self._letters)]
        self._field.select_all()

    def action_scroll(self, pages: int) -> None:
        self._scroller.scroll_relative(y=pages * max(self._scroller.size.height // 2, 1), animate=False, immediate=True)

    def action_answer(self) -> None:
        if not self._field.value.strip():
            self._feedback = (say("practice:type_or_skip"), "ink-dim")
        else:
            try:
                verdict = self.quiz.answer(self._field.value)
            except InputError as error:
                self._feedback = (say("practice:unreadable", cause=error.phrase), "formula")
            else:
                self._feedback, self._settled = (
                    (verdict.feedback, "right" if verdict.correct else "ink-bad"),
                    verdict.correct,
                )
            self._field.action_end() if self._settled else self._field.select_all()
        self._arrange()

    def action_hint(self) -> None:
        self._hinted = self.quiz.helped = True
        self._feedback = self._feedback if self.quiz.tries else None
        self._arrange()

    def action_skip(self) -> None:
        self._feedback = (say("practice:skipped"), "ink-dim")
        self.action_solution()

    def action_solution(self) -> None:
        self._settled = True
        self._field.action_end()
        self._arrange()

    def action_demo(self) -> None:
        self.quiz.helped = True
        self._arrange()
        self.post_message(Visit(self.quiz.question.lesson, self.quiz.question.problem.demo))

    def action_skip_to_next(self) -> None:
        self.action_next()

    def action_next(self) -> None:
        self.quiz.move_on()
        if self.quiz.finished:
            self.post_message(Summarise(self.quiz, self._title))
            return
        self._feedback, self._hinted, self._settled, self._field.value = None, False, False, ""
        self._arrange()
