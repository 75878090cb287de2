"""A live demo beside its text: the layout that lessons, the explorer and the data screen share."""

from abc import abstractmethod
from functools import lru_cache
from typing import TYPE_CHECKING

from probtui.model.demo import Demo
from probtui.model.lesson import Lesson
from probtui.model.phrase import InputError, Words
from probtui.model.state import State
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import shortened
from probtui.render.lesson_text import text_of
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.picture import paint_picture
from probtui.render.pointing import Pointed
from probtui.render.prose import Row, paint_rows, typeset, wrap
from probtui.screens.base import Screen
from probtui.widgets.commands import Command, command, stepping
from probtui.widgets.editors import Request
from probtui.widgets.panel import ControlPanel
from probtui.widgets.scroller import Scroller
from probtui.widgets.text_field import TextField

if TYPE_CHECKING:
    from probtui.screens.shell import Shell

WIDE = 110  # From this many columns the text stands beside the demo
DEMO_WIDTH, TEXT_WIDTHS = 78, (34, 72)
TALL = 30  # From this many rows the parts get air between them
CONTROL_ROWS = 6

typeset_once = lru_cache(maxsize=8)(typeset)


class DemoScreen(Screen):
    def __init__(self, shell: "Shell", lesson: Lesson, state: State) -> None:
        super().__init__(shell)
        self.lesson = lesson
        self.demo = Demo(lesson, state)
        self.panel = ControlPanel(self.demo, self._ask)
        self._scroller = Scroller()
        self._text_toggled = False
        self._prompt: tuple[Request, TextField] | None = None
        self._refusal: Words = ""
        self._panel_heights: dict[tuple[int, int, Look], int] = {}

    @abstractmethod
    def reopening(self) -> str:
        """The command that opens this screen as it is now."""

    @abstractmethod
    def heading(self) -> tuple[str, str, str]:
        """The header's title, what it is part of, and its status."""

    @abstractmethod
    def own_commands(self) -> list[Command]: ...

    def text(self) -> str:
        return text_of(self.lesson, self.look.words)

    def text_rows(self, width: int) -> list[Row]:
        return typeset_once(self.text(), width)

    def task_rows(self, width: int) -> tuple[Row, ...]:
        return ()

    @property
    def look(self) -> Look:
        return self.shell.look.of_lesson(self.lesson.id)

    @property
    def field(self) -> TextField | None:
        return self._prompt[1] if self._prompt else None

    @property
    def frame_interval(self) -> float | None:
        return self.lesson.playback.interval if self.demo.playing and self.lesson.playback else None

    @property
    def _reading(self) -> bool:
        """Whether the text covers the demo."""
        return self._text_toggled and self.shell.width < WIDE

    def tick(self) -> None:
        self.demo.advance()

    def leave(self) -> None:
        self.demo.playing = False

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def point(self, pointed: Pointed, dragged: int | None) -> None:
        self._prompt = None
        self.panel.point(pointed, dragged)

    def commands(self) -> list[Command]:
        if self._prompt:
            return [command("apply", "⏎", self._submit, "enter"), command("cancel", "Esc", self._cancel, "escape")]
        if self._reading:
            back = command("demo", "t", self._toggle_text, "t", "escape")
            return [
                stepping("scroll", "↑↓", self.scroll, "up", "down"),
                self._scroller.paging(),
                back,
                *self.own_commands(),
            ]
        lesson, wide = self.lesson, self.shell.width >= WIDE
        play = command("pause" if self.demo.playing else "play", "Space", self.demo.play_or_pause, "space")
        text_shown = wide and not self._text_toggled
        toggle = command("hide_text" if text_shown else "text", "t", self._toggle_text)
        paging = self._scroller.paging() if text_shown else command("page", "", self._toggle_text, "pageup", "pagedown")
        editing, own = self.panel.commands(), self.own_commands()
        typing, rare = ([item for item in editing if item.name == name] for name in ("type", "type_all"))
        return [
            *(item for item in editing if item not in typing + rare),
            *[play] * bool(lesson.playback),
            paging if text_shown else toggle,
            *own[:2],
            *typing,
            *[command("resample", "r", self.demo.resample)] * bool(lesson.seed),
            *own[2:],
            *rare,
            command("reset", "0", self.demo.reset),
            command("copy", "y", lambda: self.shell.copy(self.reopening())),
            toggle if text_shown else paging,
        ]

    def _toggle_text(self) -> None:
        self._text_toggled = not self._text_toggled

    def _ask(self, request: Request) -> None:
        self.demo.playing = False
        self._prompt, self._refusal = (request, TextField(request.present)), ""

    def _cancel(self) -> None:
        self._prompt = None

    def _submit(self) -> None:
        assert self._prompt
        request, field = self._prompt
        try:
            if field.text != request.present:
                request.accept(field.text)
                for remark in self.lesson.remarks(self.demo.state):
                    if remark.arguments["name"] == request.name:
                        self.shell.tell(remark)
            self._prompt = None
        except InputError as error:
            self._refusal, field.selected = error.phrase, bool(field.text)

    def paint(self, canvas: Canvas) -> None:
        look, tall = self.look, canvas.height >= TALL
        body = self.paint_header(canvas, *self.heading()).region(1, int(tall), canvas.width - 1)
        if self._reading and not self._prompt:
            self._scroller.paint(body, look, self.text_rows(body.width - 2))
            return
        if canvas.width >= WIDE and not self._text_toggled:
            width = min(max(canvas.width - DEMO_WIDTH - 3, TEXT_WIDTHS[0]), TEXT_WIDTHS[1], canvas.width // 3)
            self._scroller.paint(body.region(0, 0, width), look, self.text_rows(width - 2))
            body = body.region(width + 1, 0)
        self._paint_demo(body.region(0, 0, body.width - 1), look, tall)

    def _paint_demo(self, canvas: Canvas, look: Look, tall: bool) -> None:
        scene, air = self.demo.scene, int(tall)
        controls_width = min(canvas.width // 2 - 2, 52)
        readout_width = canvas.width - controls_width - 3
        readouts = [row for line in scene.readouts for row in wrap(look.words(line), readout_width, hang=2)]
        task = self.task_rows(canvas.width)
        task_height = max(len(task), 2) + air if task else 0
        # The panel may grow but never shrinks, so the figure does not jump about as numbers change length.
        layout = (canvas.width, canvas.height, look)
        controls = min(len(self.panel.rows), CONTROL_ROWS + 3 * air)
        height = self._panel_heights[layout] = max(self._panel_heights.get(layout, 0), len(readouts), controls)
        top = canvas.height - task_height - height - air
        paint_picture(canvas.region(0, 0, None, top - air), scene.picture, look, self.panel.cursor)
        self.panel.paint(canvas.region(0, top, controls_width, height), look)
        canvas.region(controls_width + 1, top, 1, height).fill(look.glyphs.upright, Ink.FAINT)
        paint_rows(canvas.region(controls_width + 3, top), readouts)
        paint_rows(canvas, task, top + height + air + (len(task) == 1 and not tall))
        if self._prompt:
            self._paint_prompt(canvas, look, *self._prompt)

    def _paint_prompt(self, canvas: Canvas, look: Look, request: Request, field: TextField) -> None:
        guide = wrap(look.words(self._refusal or request.guide), canvas.width, Ink.BAD if self._refusal else Ink.DIM)
        box = canvas.region(0, canvas.height - len(guide) - 1 - (canvas.height >= TALL - 2))
        box.fill(paper=Ink.PAGE)
        name = shortened(look.words(request.name), box.width // 2, look.ascii)
        field.paint(box.region(box.write(0, 0, f"{name} = ", Ink.ACCENT | BOLD), 0, None, 1))
        paint_rows(box, guide, 1)
