"""A figure with its controls and readouts: what free play and guided steps share."""

from collections.abc import Sequence
from dataclasses import replace

from probtui.model.demo import Demo
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import Phrase
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.session import Session
from probtui.widgets.control_list import ControlList
from probtui.widgets.controls import Ask
from probtui.widgets.drawn import Readouts
from probtui.widgets.figure import FigureView

EDITING_KEYS = ("adjust", "switch", "examples", "cursor", "cell", "change", "add", "choose", "remove", "drag")


class StageScreen(TutorScreen):
    lesson: AnyLesson
    demo: Demo

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.figure, self.controls, self.readouts = FigureView(), ControlList(), Readouts()

    @property
    def look(self) -> Look:
        return self.session.look.of_lesson(self.lesson.id)

    def fill_readouts(self, readouts: Sequence[Phrase]) -> None:
        self.readouts.least_height = min(len(self.controls.rows), 9 if self.has_class("-tall") else 6)
        self.readouts.show(self.look, *(Paragraph(self.look.words(line), hang=2) for line in readouts))

    def on_cursor_moved(self) -> None:
        self.show()

    def on_figure_view_pressed(self, event: FigureView.Pressed) -> None:
        with self.telling_errors():
            self.controls.point(event.pointed, event.dragged)

    def on_ask(self, ask: Ask) -> None:
        from probtui.screens.prompt import Prompt

        def accept(text: str) -> None:
            ask.accept(text)
            self.session.remarks += [x for x in self.lesson.remarks(self.demo.state) if x.arguments["name"] == ask.name]

        ask.stop()
        self.app.push_screen(Prompt(self.look, replace(ask, accept=accept)))
