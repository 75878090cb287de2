"""One line of typing."""

from probtui.content.plain import printable
from probtui.render.canvas import REVERSE, Canvas
from probtui.render.cells import fitting, width_of
from probtui.render.palette import Ink

MAX_LENGTH = 8000


class TextField:
    """Text that is there at the start is selected: typing replaces it, and an arrow key keeps it."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = len(text)
        self.selected = bool(text)

    def insert(self, typed: str) -> bool:
        """Returns False, and changes nothing, if the text would be too long."""
        before, after = ("", "") if self.selected else (self.text[: self.caret], self.text[self.caret :])
        typed = printable(" ".join(typed.replace("\t", " ").splitlines()))
        if len(before + typed + after) > MAX_LENGTH:
            return False
        self.text, self.caret, self.selected = before + typed + after, len(before + typed), False
        return True

    def press(self, key: str) -> bool:
        """Returns whether the key was for the field."""
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
            return True
        end = len(self.text)
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": (self.caret - 1, self.caret), "delete": (self.caret, self.caret + 1), "ctrl+u": (0, end)}
        if key in moves:
            self.caret = min(max(moves[key], 0), end)
        elif key in cuts:
            start, stop = (0, end) if self.selected else cuts[key]
            self.caret = max(start, 0)
            self.text = self.text[: self.caret] + self.text[stop:]
        else:
            return False
        self.selected = False
        return True

    def paint(self, canvas: Canvas, placeholder: str = "", focused: bool = True) -> None:
        canvas.fill(paper=Ink.SELECTED if focused else Ink.PANEL)
        room = canvas.width - 2
        before = fitting(self.text[: self.caret][::-1][: 2 * room], room)[::-1]
        shown = before + fitting(self.text[self.caret :][: 2 * room], room - width_of(before))
        if shown:
            canvas.write(0, 0, shown, Ink.TEXT | REVERSE * self.selected)
        else:
            canvas.write(1, 0, fitting(placeholder, room), Ink.DIM)
        if focused and canvas.width > width_of(before):
            canvas.ink[0, width_of(before)] = Ink.ACCENT | REVERSE
            canvas.carets.append((canvas.left + width_of(before), canvas.top))
