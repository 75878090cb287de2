"""Answering problems."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from probtui.model.phrase import InputError, Words, say
from probtui.model.problem import LETTERS
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.messages import Learn, Summarise, Visit
from probtui.screens.session import Session
from probtui.text.lessons import title_of
from probtui.tutor.quiz import Quiz
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.field import Field
from probtui.widgets.figure import FigureView
from probtui.widgets.keys import key

BUTTONS = ("next", "hint", "steps", "skip", "solution", "demo", "lesson")
Note = tuple[Words, str]  # With its style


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
        key("ctrl+t", "steps", "steps_problem", "^T", priority=True),
        key("pagedown,down", "scroll(1)"),
        key("pageup,up", "scroll(-1)"),
    ]
    FIRST_KEYS = ("answer", "next_problem", "press", "choose_option", "buttons")
    replaceable = False

    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__(session)
        self.quiz, self._figure, self._reading = quiz, FigureView(), Lines("reading")
        self._question, self._notes, self._options = Lines(), Lines(), OptionList(compact=True)
        self._scroller = VerticalScroll(self._question, self._options, self._notes, can_focus=False)
        self._label, self._field = Static(markup=False), Field(select_on_focus=False)
        self._buttons = {name: Button(id=name, compact=True) for name in BUTTONS}
        for button in self._buttons.values():
            button.active_effect_duration = 0  # While that lasts, a button ignores Enter
        self._options.can_focus = False
        self._feedback: Note | None = (say("practice:type_or_pass"), "ink-dim") if quiz.plan.is_test else None
        self._feedback_is_on = quiz.asking  # The question or step that it answers
        self._hinted = False
        self._listed: object = None

    @property
    def look(self) -> Look:
        return self.session.look.of_lesson(self.quiz.question.lesson)

    @property
    def _letters(self) -> str:
        return LETTERS[: len(self.quiz.asking.options)]

    def body(self) -> ComposeResult:
        with Down(id="problem"):
            yield from (self._figure, self._scroller)
            yield Across(self._label, self._field, id="answer")
            yield self._reading
            yield Across(*self._buttons.values(), id="buttons")

    def show(self) -> None:
        if not self.quiz.finished:
            super().show()

    def fill(self) -> None:
        look, words, quiz, question = self.look, self.look.words, self.quiz, self.quiz.question
        place = quiz.plan.position(len(quiz.results) + 1)
        status = words.text("practice:status", level=question.level, correct=quiz.correct, place=place)
        if quiz.plan.names_lessons:
            self.title_bar.show(look, words(title_of(question.lesson)), words(quiz.plan.title), status)
        else:
            self.title_bar.show(look, words(quiz.plan.title), status=status)
        self._question.show(look, Paragraph(words(question.text)))
        if self._listed != (listed := (look, len(quiz.results), quiz.settled)):
            self._listed = listed
            self._figure.show(look, question.figure(answered=quiz.settled))
            self._options.set_options(Content(words(option)) for option in question.options)
            self._options.display = bool(question.options)
            self._label.update(words.text("practice:prompt"))
            for name, button in self._buttons.items():
                button.label = Content(f"[ {words.text(f'practice:buttons.{name}')} ]")
        typed = self._field.value.strip().upper()
        self._options.highlighted = self._letters.index(typed) if typed in list(self._letters) else None
        self._notes.show(look, *(Paragraph(words(phrase), style) for phrase, style in self._what_follows()))
        self._reading.show(look, Paragraph(words(self._understood()), "ink-dim"))

    def _understood(self) -> Words:
        """What the typed answer will be taken for, or why it cannot be read as it stands."""
        if self.quiz.settled or not self._field.value.strip():
            return "" if self.quiz.settled else self.quiz.asking.problem.form
        try:
            return self.quiz.asking.reading_of(self._field.value)
        except InputError as error:
            return error.phrase

    def _what_follows(self) -> list[Note]:
        quiz, question = self.quiz, self.quiz.question
        feedback = [self._feedback] if self._feedback else []
        if quiz.settled:
            answer = say("practice:answer", answer=question.problem.shown)
            return [
                ("", ""),
                *feedback,
                (answer, "strong"),
                *((one.solution, "") for one in (*question.steps, question)),
            ]
        worked: list[Note] = [(step.solution, "ink-dim") for step in quiz.steps[: quiz.steps_done]]
        notes: list[Note] = [(say("practice:hint", hint=question.hint), "formula")] if self._hinted else []
        prompt: list[Note] = [(quiz.step_prompt, "strong")] if quiz.steps else []
        if self._feedback_is_on is quiz.asking:
            notes += [*worked, *prompt, *feedback]
        else:
            notes += [*worked[:-1], *feedback, *worked[-1:], *prompt]
        return [("", ""), *notes] if notes else []

    def on_mount(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Show the buttons that apply, and put the focus where the next key is wanted."""
        quiz = self.quiz
        gives_up = bool(quiz.tries or quiz.steps)
        shown = {
            "next": quiz.settled,
            "skip": not (quiz.settled or gives_up),
            "solution": not quiz.settled and gives_up,
        }
        for name, button in self._buttons.items():
            button.display = shown.get(name, self.check_action(name, ()))
        self._field.can_focus = not quiz.settled
        self.set_class(quiz.question.problem.figure is not None, "-figure")
        self.set_focus(self._buttons["next"] if quiz.settled else self._field, scroll_visible=False)
        self.show()
        if self._what_follows():
            self._scroller.scroll_end(animate=False)
        else:
            self._scroller.scroll_home(animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        quiz, typing = self.quiz, self.focused is self._field
        return not quiz.finished and {
            "answer": typing,
            "option": typing and bool(self._letters),
            "next": self.focused is self._buttons["next"],
            "press": not typing,
            "hint": quiz.can_help,
            "steps": quiz.can_break_down,
            "skip_to_next": quiz.settled,
            "demo": bool(quiz.question.problem.demo) and not quiz.plan.is_test,
            "lesson": quiz.lesson_to_revisit is not None,
        }.get(action, True)

    def on_input_changed(self) -> None:
        self.show()

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.id or "")

    async def action_press(self) -> None:
        await self.run_action(self.focused.id or "") if self.focused else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._letters and not self.quiz.settled:
            self._field.value = LETTERS[event.option_index]
            self.action_answer()

    def action_option(self, steps: int) -> None:
        index = self._options.highlighted
        self._field.value = self._letters[(min(steps, 0) if index is None else index + steps) % len(self._letters)]
        self._field.select_all()

    def action_scroll(self, pages: int) -> None:
        self._scroller.scroll_relative(y=pages * max(self._scroller.size.height // 2, 1), animate=False, immediate=True)

    def action_answer(self) -> None:
        quiz, typed = self.quiz, self._field.value
        self._feedback_is_on = quiz.asking
        if not typed.strip():
            self._feedback = (say("practice:type_or_pass" if quiz.plan.is_test else "practice:type_or_skip"), "ink-dim")
        else:
            try:
                verdict = quiz.answer(typed)
            except InputError as error:
                self._feedback = (say("practice:unreadable", cause=error.phrase), "formula")
            else:
                self._feedback = (verdict.feedback, "right" if verdict.correct else "ink-bad")
                if quiz.can_break_down:
                    quiz.break_down()
        self._go_on()

    def _go_on(self) -> None:
        """A new step starts with an empty field; otherwise the next key replaces what was typed."""
        if self.quiz.settled:
            self._field.action_end()
        elif self._feedback_is_on is self.quiz.asking:
            self._field.select_all()
        else:
            self._field.value = ""
        self._arrange()

    def action_hint(self) -> None:
        self._hinted = True
        self.quiz.note_help()
        self._feedback = self._feedback if self.quiz.tries else None
        self._arrange()

    def action_steps(self) -> None:
        self._feedback, self._feedback_is_on = None, self.quiz.asking
        self.quiz.break_down()
        self._go_on()

    def action_skip(self) -> None:
        self._feedback_is_on = self.quiz.asking
        self._feedback = (self.quiz.skip(), "ink-dim")
        self._go_on()

    def action_solution(self) -> None:
        self.action_skip()

    def action_demo(self) -> None:
        self.quiz.note_help()
        self._arrange()
        self.post_message(Visit(self.quiz.question.lesson, self.quiz.question.problem.demo))

    def action_lesson(self) -> None:
        self._arrange()
        self.post_message(Learn(self.quiz.lesson_to_revisit or self.quiz.question.lesson))

    def action_skip_to_next(self) -> None:
        self.action_next()

    def action_next(self) -> None:
        self.quiz.move_on()
        if self.quiz.finished:
            self.post_message(Summarise(self.quiz))
            return
        self._feedback, self._hinted, self._field.value = None, False, ""
        self._arrange()
