"""The stack of screens, with the keys, the footer and the messages that all of them share."""

from collections.abc import Callable
from dataclasses import replace

from probtui.content.catalogue import LANGUAGES
from probtui.model.phrase import InputError, Words, say
from probtui.render.canvas import Canvas, Target
from probtui.render.look import Look
from probtui.render.palette import THEMES, Ink
from probtui.render.pointing import Pointed
from probtui.render.prose import paint_rows, wrap
from probtui.screens.base import Screen
from probtui.screens.routes import Routes
from probtui.tutor.progress import Progress
from probtui.widgets.commands import Command, as_command_key, command, paint_footer
from probtui.widgets.text_field import MAX_LENGTH

SMALLEST = (60, 20)
LONG_COMMAND = 300


class Shell:
    """Input changes it at once and in order; `paint` may follow after any number of keys."""

    def __init__(self, look: Look, progress: Progress, languages: tuple[str, ...] = LANGUAGES) -> None:
        self.look, self.progress, self.languages = look, progress, languages
        self.routes = Routes(self)
        self.stack: list[Screen] = []
        self.width, self.height = 80, 24
        self.finished = False
        self.clipboard: str | None = None  # Text on its way to the terminal's clipboard
        self._message: tuple[Words, int] | None = None
        self._targets: list[Target] = []
        self._held: tuple[Target, int] | None = None

    @property
    def screen(self) -> Screen:
        if not self.stack:
            self.routes.home()
        return self.stack[-1]

    def push(self, screen: Screen) -> None:
        if self.stack:
            self.screen.leave()
        self.stack.append(screen)
        self._targets, self._held = [], None

    def back(self) -> None:
        self.stack.pop().leave()
        self._targets, self._held = [], None

    def tell(self, message: Words, ink: int = Ink.TEXT) -> None:
        """Shown above the footer until the next key."""
        self._message = (message, ink)

    def copy(self, text: str) -> None:
        self.clipboard = text
        if len(text) > LONG_COMMAND:
            self.routes.long_command(say("screens:copied", command=text))
        else:
            self.tell(say("screens:copied", command=text))

    def quit(self) -> None:
        if self.stack:
            self.screen.leave()
        self.finished = True

    def shared_commands(self) -> list[Command]:
        return [
            command("back", "Esc", self.back, "escape"),
            command("search", "/", self.routes.search),
            command("glossary", "w", self.routes.glossary),
            command("language", "g", self._switch_language),
            command("theme", "d", self._switch_theme),
            command("help", "?", self.routes.help),
            command("quit", "q", self.quit),
        ]

    def _switch_language(self) -> None:
        if len(self.languages) == 1:
            raise InputError("screens:no_korean")
        language = next(other for other in self.languages if other != self.look.words.language)
        self.look = replace(self.look, words=replace(self.look.words, language=language))
        self.progress.remember("language", language)

    def _switch_theme(self) -> None:
        self.look = replace(self.look, theme=next(other for other in THEMES if other != self.look.theme))
        self.progress.remember("theme", self.look.theme)

    def press(self, key: str) -> None:
        """`key` is a printable character or a name such as `enter` or `shift+left`."""
        self._message = None
        field = self.screen.field
        if key == "ctrl+c" or (key == "q" and not self._fits):
            self.quit()
        elif not (field and field.press(key)):
            key = as_command_key(key)
            for candidate in (*self.screen.commands(), *self.shared_commands()):
                if key in candidate.actions:
                    self._run(candidate.actions[key])
                    return

    def paste(self, text: str) -> None:
        field = self.screen.field
        if field and not field.insert(text.strip()):
            self.tell(say("errors:too_long", limit=MAX_LENGTH), Ink.BAD)

    def mouse_down(self, x: int, y: int) -> None:
        self._message = self._held = None
        if target := next((target for target in reversed(self._targets) if target.holds(x, y)), None):
            meaning = target.meaning(x - target.left, y - target.top)
            self._targets = []  # They are stale until the next paint
            if isinstance(meaning, Pointed):
                self._held = (target, y)
                self._run(lambda: self.screen.point(meaning, None))
            else:
                self._run(meaning)

    def mouse_drag(self, x: int, y: int) -> None:
        if self._held:
            target, last_y = self._held
            self._held = (target, y)
            column, row = min(max(x - target.left, 0), target.width - 1), min(max(y - target.top, 0), target.height - 1)
            self._run(lambda: self.screen.point(target.meaning(column, row), last_y - y))

    def tick(self) -> None:
        self._run(self.screen.tick)

    def _run(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self.tell(error.phrase, Ink.BAD)
        self.report_store()

    def report_store(self) -> None:
        if news := self.progress.news():
            self.tell(news, Ink.BAD)

    @property
    def _fits(self) -> bool:
        return self.width >= SMALLEST[0] and self.height >= SMALLEST[1]

    def paint(self) -> Canvas:
        canvas, screen = Canvas(self.width, self.height), self.screen
        self._targets = canvas.targets
        if not self._fits:
            sizes = {"width": self.width, "height": self.height, "columns": SMALLEST[0], "rows": SMALLEST[1]}
            paint_rows(canvas, wrap(self.look.words.text("screens:too_small", **sizes), self.width))
            return canvas
        screen.paint(canvas.region(0, 0, None, self.height - 1))
        own, shared = screen.commands(), self.shared_commands()
        taken = {key for item in own for key in item.actions}
        shared = [
            item for item in shared if taken.isdisjoint(item.actions) and (not screen.field or item.name == "back")
        ]
        always = [item for item in shared if item.name in ("help", "quit")]
        paint_footer(canvas.region(0, self.height - 1), self.look, own + [c for c in shared if c not in always], always)
        if self._message:
            self._paint_message(canvas, screen.look, *self._message)
        return canvas

    def _paint_message(self, canvas: Canvas, look: Look, message: Words, ink: int) -> None:
        rows = wrap(look.words(message), self.width - 2, ink)
        height = max(len(rows), 2)
        box = canvas.region(0, self.height - 1 - height, None, height)
        box.fill(paper=Ink.SELECTED)
        paint_rows(box.region(1, 0), rows)
