"""A live demo beside its text: the layout that lessons, the explorer and the data screen share."""

from collections.abc import Sequence

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.timer import Timer

from probtui.model.demo import Demo
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.plot.prose import Paragraph
from probtui.screens.messages import Read
from probtui.screens.session import Session
from probtui.screens.stage import EDITING_KEYS, StageScreen
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key
from probtui.widgets.page import Page

LONG_COMMAND = 300


class DemoScreen(StageScreen):
    BINDINGS = [
        key("space", "play(True)", "play", "Space"),
        key("space", "play(False)", "pause", "Space"),
        key("t", "toggle_text('hidden')", "text"),
        key("t", "toggle_text('beside')", "hide_text"),
        key("t,escape", "toggle_text('over')", "demo", "t"),
        key("pagedown", "page(1)", "page", "PgDn PgUp"),
        key("pageup", "page(-1)"),
        key("r", "resample", "resample"),
        key("0", "reset", "reset"),
        key("y", "copy", "copy"),
    ]

    def __init__(self, session: Session, lesson: AnyLesson, state: State) -> None:
        super().__init__(session)
        self.notes, self.task_lines = Page("notes"), Lines("task")
        self._timer: Timer | None = None
        self.load(lesson, state)

    def load(self, lesson: AnyLesson, state: State) -> None:
        """Swapping the contents takes a third of the time that a new screen would."""
        self.lesson, self.demo = lesson, Demo(lesson, state, self.demo_changed)
        self.readouts.forget_height()
        if self.is_mounted:
            self.remove_class("-toggled")
            self.notes.scroll_home(animate=False, immediate=True)

    def reopening(self) -> str:
        """The command that opens this screen as it is now."""
        raise NotImplementedError

    def heading(self) -> tuple[str, str, str]:
        """The title, what it is part of, and its status."""
        raise NotImplementedError

    def fill_notes(self) -> None:
        raise NotImplementedError

    def task_parts(self) -> Sequence[RenderableType]:
        return ()

    def demo_changed(self) -> None:
        self.show()

    def use_pause(self) -> None:
        """A slider is mostly moved by holding a key, so the next picture is painted in the pause before the repeat."""
        if self.demo.repeat and self.text_place != "over" and (scene := self.demo.look_ahead()):
            self.figure.prepare(scene.picture)

    @property
    def text_place(self) -> str:
        if self.has_class("-wide"):
            return "hidden" if self.has_class("-toggled") else "beside"
        return "over" if self.has_class("-toggled") else "hidden"

    def body(self) -> ComposeResult:
        with Across(id="body"):
            yield self.notes
            with Down(id="demo"):
                yield self.figure
                with Across(id="panel"):
                    yield self.controls
                    yield self.readouts
                yield self.task_lines

    def fill(self) -> None:
        look, scene = self.look, self.demo.scene
        self.title_bar.show(look, *self.heading())
        self.controls.show(look, self.demo, self.lesson.visible(self.demo.state))
        self._place_focus()
        self.figure.show(look, scene.picture, self.controls.current.cursor if self.controls.current else None)
        self.fill_readouts(scene.readouts)
        self.task_lines.display = bool(task := self.task_parts())
        self.task_lines.show(look, *task)
        if self.text_place != "hidden":
            self.fill_notes()

    def _place_focus(self) -> None:
        """On the text while it covers the demo, and otherwise on a control."""
        self.notes.can_focus = self.text_place == "over"
        if self.notes.can_focus and self.focused is not self.notes:
            self.controls.last_used = self.controls.current
            self.set_focus(self.notes, scroll_visible=False)
        elif not self.notes.can_focus and not self.controls.current and self.controls.rows:
            rows = self.controls.rows
            self.set_focus(
                self.controls.last_used if self.controls.last_used in rows else rows[0], scroll_visible=False
            )

    def first_keys(self) -> Sequence[str]:
        reading = "page" if self.text_place == "beside" else "text"
        return ("scroll", *EDITING_KEYS, "play", "pause", "demo", reading, *self.FIRST_KEYS)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "toggle_text":
            return parameters == (self.text_place,)
        if action == "play":
            return bool(self.lesson.playback) and parameters != (self.demo.playing,) and self.text_place != "over"
        return action != "resample" or self.lesson.is_random

    def action_toggle_text(self, _place: str) -> None:
        self.toggle_class("-toggled")
        self.show()

    def action_page(self, pages: int) -> None:
        if self.text_place == "hidden":
            self.action_toggle_text("hidden")
        else:
            self.notes.scroll_relative(y=pages * max(self.notes.size.height - 2, 1), animate=False, immediate=True)

    def action_play(self, _start: bool) -> None:
        self.demo.play_or_pause()
        self._await_frame()

    def _await_frame(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.demo.playing and self.lesson.playback:
            self._timer = self.set_timer(self.lesson.playback.interval, self.next_frame)
        self.show()

    def next_frame(self) -> None:
        with self.telling_errors():
            self.demo.advance()
        self._await_frame()
        self.report()

    def action_resample(self) -> None:
        self.demo.resample()

    def action_reset(self) -> None:
        self.demo.reset()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(command := self.reopening())
        copied = say("screens:copied", command=command)
        if len(command) > LONG_COMMAND:
            self.post_message(Read(say("screens:command"), lambda look: Paragraph(look.words(copied)), "y"))
        else:
            self.tell(copied)

    def on_screen_suspend(self) -> None:
        self.demo.playing = False
