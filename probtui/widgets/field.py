"""One line of typing."""

from textual import events
from textual.widgets import Input

from probtui.text.plain import printable

MAX_LENGTH = 8000


class Field(Input):
    """What is pasted stays on one line and stays text. The cursor does not blink, so an idle screen sends nothing."""

    def __init__(self, value: str = "", select_on_focus: bool = True) -> None:
        super().__init__(value, compact=True, max_length=MAX_LENGTH, select_on_focus=select_on_focus)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(" ".join(event.text.split()))
