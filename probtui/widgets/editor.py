"""Several lines of typing."""

from textual import events
from textual.binding import Binding
from textual.widgets import TextArea

from probtui.text.plain import printable


def as_typed(text: str) -> str:
    """Without anything that a terminal would obey."""
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.replace("\r\n", "\n").split("\n"))


class Editor(TextArea):
    """The cursor does not blink, so an idle screen sends nothing."""

    def __init__(self, text: str) -> None:
        super().__init__(as_typed(text), compact=True, show_line_numbers=True, highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = as_typed(event.text.replace("\r\n", "\n").replace("\r", "\n"))

    def rewrite(self, text: str, start: int = 0, end: int | None = None) -> None:
        """Between two places in the text, in a way that can be undone."""
        places = [self.text[:at].split("\n") for at in (start, end)]
        first, last = ((len(lines) - 1, len(lines[-1])) for lines in places)
        self.replace(text, first, last)


class CodeEditor(Editor):
    """Tab indents, and a new line starts where the last one did, or further in after a colon."""

    BINDINGS = [Binding("enter", "new_line", priority=True)]

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.tab_behavior = "indent"

    def action_new_line(self) -> None:
        row, column = min(self.selection)
        line = self.document[row][:column]
        indent = line[: len(line) - len(line.lstrip())] + "    " * line.rstrip().endswith(":")
        if not self.read_only:
            self.replace(f"\n{indent}", *self.selection, maintain_selection_offset=False)
