"""The words of the present step, and the place where it is answered."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from probtui.widgets.boxes import Across
from probtui.widgets.drawn import Lines
from probtui.widgets.field import Field

COMMAND_KEYS = "?/Bdfginqtw"


class AnswerField(Field):
    """While it is empty, keys that could not start an answer keep their usual meaning."""

    symbol = ""  # The letter of the formula that is asked for
    is_touched = False  # Then a Backspace that is held down stops here

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_command = character is not None and (character in COMMAND_KEYS or "\u1100" <= character <= "\ud7a3")
        return super().check_consume_key(key, character) and (
            bool(self.value) or not is_command or character == self.symbol
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete_left" or self.is_touched or bool(self.value)

    def on_key(self, event: events.Key) -> None:
        if self.check_consume_key(event.key, event.character):
            self.is_touched = True
        elif event.is_printable:
            event.prevent_default()


class StepCard(Widget):
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.words, self.remark = Lines(), Lines()
        self.options, self.field = OptionList(compact=True), AnswerField(select_on_focus=False)
        self.options.can_focus = False
        self._label = Static(markup=False)
        self._answer = Across(self._label, self.field)
        self._listed: object = None

    def compose(self) -> ComposeResult:
        yield from (self.words, self.options, self._answer, self.remark)

    def offer(self, options: Sequence[str], chosen: int | None, pointer: str) -> None:
        self.options.display = bool(options)
        if self._listed != (options, chosen, pointer):
            self._listed = (options, chosen, pointer)
            marks = (pointer if index == chosen else " " for index in range(len(options)))
            rows = (Content.assemble((mark, "$ink-accent"), " ", x) for mark, x in zip(marks, options, strict=True))
            self.options.set_options(rows).highlighted = chosen

    def ask(self, label: str, placeholder: str) -> None:
        """An empty label takes the field away."""
        self._answer.display = self.field.can_focus = bool(label)
        self.field.placeholder = placeholder
        if label != self._label.content:
            self._label.update(label)

    def clear(self) -> None:
        self.field.value, self.field.is_touched = "", False
