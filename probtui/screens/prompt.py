"""One typed line, asked for over the screen that wants it."""

from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from probtui.model.phrase import InputError, Words
from probtui.plot.cells import shortened
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.terminal.ordered_app import OrderedScreen
from probtui.widgets.bars import KeyBar
from probtui.widgets.boxes import Across, Down
from probtui.widgets.controls import Ask
from probtui.widgets.drawn import Lines
from probtui.widgets.field import Field
from probtui.widgets.keys import key


class Prompt(OrderedScreen, ModalScreen[None], inherit_bindings=False):
    BLANK = False
    AUTO_FOCUS = "Input"
    BINDINGS = [key("enter", "apply", "apply", "⏎", priority=True), key("escape", "dismiss", "cancel", "Esc")]

    def __init__(self, look: Look, ask: Ask, sign: str = " = ") -> None:
        super().__init__(classes="" if look.tinted else "-plain")
        self._look, self._ask, self._sign, self._guide = look, ask, sign, Lines()

    def compose(self) -> ComposeResult:
        with Down():
            with Across():
                yield Static(
                    shortened(self._look.words(self._ask.name), 36, self._look.ascii) + self._sign, markup=False
                )
                yield Field(self._ask.present)
            yield self._guide
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._say(self._ask.guide, "ink-dim")
        self.query_one(KeyBar).show(self._look, ())

    def _say(self, words: Words, style: str) -> None:
        self._guide.show(self._look, Paragraph(self._look.words(words), style))

    def action_apply(self) -> None:
        field = self.query_one(Input)
        try:
            if field.value != self._ask.present or not field.value:
                self._ask.accept(field.value)
        except InputError as error:
            self._say(error.phrase, "ink-bad")
            field.select_all()
        else:
            self.dismiss()
