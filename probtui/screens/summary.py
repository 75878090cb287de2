"""The end of a run of problems: the score, and the lessons that need another look."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.messages import Learn, Practise
from probtui.screens.session import Session
from probtui.tutor.quiz import Quiz
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key


class SummaryScreen(TutorScreen):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        key("enter", "open", "open", "⏎", priority=True),
        key("enter", "done", "done", "⏎", priority=True),
        key("down", "down", "choose", "↑↓", priority=True),
        key("x", "again", "again"),
    ]

    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__(session)
        self._quiz, self._conclusion = quiz, quiz.conclude()
        self._weak = self._conclusion.lessons
        self.replaceable = len(self._weak) < 2
        self._score, self._list = Lines("score"), OptionList(compact=True)

    def body(self) -> ComposeResult:
        yield from (self._score, self._list)

    def fill(self) -> None:
        look, words, quiz = self.look, self.look.words, self._quiz
        self.title_bar.show(look, words(quiz.plan.title))
        score = words.text("practice:score", correct=quiz.correct, count=len(quiz.results))
        advice = words(self._conclusion.advice)
        self._score.show(
            look, Paragraph(score, "right" if quiz.correct == len(quiz.results) else "strong"), Paragraph(f"\n{advice}")
        )
        selected = self._list.highlighted or 0
        self._list.set_options(Content(f" {words(line)}") for line in self._weak.values()).highlighted = selected

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._quiz.plan.is_recorded if action == "again" else (action == "done") != bool(self._weak)

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        self.post_message(Learn(list(self._weak)[self._list.highlighted or 0]))

    def action_down(self) -> None:
        self._list.action_cursor_down()

    def action_done(self) -> None:
        self.app.call_later(self.app.run_action, "back")

    def action_again(self) -> None:
        self.app.pop_screen()
        asked = dict.fromkeys(result.question.lesson for result in self._quiz.results)
        self.app.post_message(Practise(list(self._weak or asked)))
