"""Drives the screens by keys, with no terminal."""

from probtui.content.wording import Wording
from probtui.lessons import load_lesson
from probtui.model.controls import Choice, Number
from probtui.render.look import Look
from probtui.screens.shell import Shell
from probtui.tutor.progress import Progress
from probtui.tutor.store import Store, default_path


class Learner:
    def __init__(self, language="en", size=(80, 24), ascii=False, depth=24):
        self.shell = Shell(Look(Wording(language, ascii), depth=depth), Progress(Store(default_path())))
        self.resize(*size)

    def resize(self, width, height):
        self.shell.width, self.shell.height = width, height
        return self

    def open(self, lesson_id, **settings):
        state = load_lesson(lesson_id).parse({name: str(text) for name, text in settings.items()})
        self.shell.routes.lesson(lesson_id, state)
        self.shell.report_store()
        return self

    def press(self, keys):
        """Key names, separated by spaces; `right*3` repeats one."""
        for word in keys.split():
            key, _, count = word.rpartition("*")
            for name in [key] * int(count) if key and count.isdigit() else [word]:
                self.shell.press(name)
                self.shell.paint()
        return self

    def type(self, text):
        for character in text:
            self.shell.press("space" if character == " " else character)
        return self

    def click(self, text, offset=0):
        x, y = self.find(text)
        self.shell.mouse_down(x + offset, y)
        return self

    def find(self, text):
        """The first place where ASCII or narrow text stands."""
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        return line.index(text), y

    def set_by_keys(self, name, text):
        """Sliders and choices by the arrow keys alone; other controls by typing."""
        control = self.screen.lesson.control(name)
        wanted = control.parse(text)
        if control.kind == "seed":
            return self.press(f"r*{wanted - self.state[name]}")
        for _ in self.screen.lesson.controls:
            if self.screen.panel.focused.control is not control:
                self.shell.press("tab")
        assert self.screen.panel.focused.control is control, f"{name} is hidden"
        if isinstance(control, Number | Choice):
            key = "left" if isinstance(control, Number) and wanted < self.state[name] else "right"
            for _ in range(400):
                if self.state[name] != wanted:
                    self.shell.press(key)
        else:
            self.press("=").type(text).press("enter")
        self.shell.paint()
        assert self.state[name] == wanted, f"the keys do not reach {name}={text}"
        return self

    @property
    def screen(self):
        return self.shell.screen

    @property
    def state(self):
        return self.screen.demo.state

    @property
    def text(self):
        return "\n".join(self.shell.paint().lines())

    @property
    def prose(self):
        """The screen's text with line breaks undone."""
        return " ".join(self.text.split())
