"""The Textual app: it passes input to the shell, and sends one frame after each burst of it."""

from concurrent.futures import ThreadPoolExecutor

from textual import events
from textual.app import App
from textual.timer import Timer

from probtui.lessons import load_lesson
from probtui.render.canvas import Canvas
from probtui.screens.shell import Shell
from probtui.terminal.driver import CellDriver, driver_class

WHEEL_ROWS = 3


def rehearse(lesson_id: str) -> None:
    """Working out a first scene loads what the lesson needs, which takes a quarter of a second if that is SciPy."""
    lesson = load_lesson(lesson_id)
    lesson.scene(lesson.defaults)


class TutorApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(driver_class=driver_class())
        self.shell = shell
        self.canvas = Canvas(0, 0)
        self._frame_pending = False
        self._playback_timer: Timer | None = None
        self._rehearsed: set[str] = set()
        self._background = ThreadPoolExecutor(max_workers=1)

    def run_in_terminal(self) -> int:
        # Frames go from the canvas straight to the driver, so Textual's own painting is held for the whole run.
        with self.batch_update():
            self.run()
        return self.return_code or 0

    def save_held_back(self) -> None:
        self.shell.progress.flush()

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self._redraw())

    def on_unmount(self) -> None:
        self._background.shutdown(wait=False, cancel_futures=True)

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, in the order it came: typing ahead must reach the screen that it was meant for."""
        shell = self.shell
        match event:
            case events.Key() | events.Paste() | events.MouseEvent() if shell.finished:
                return
            case events.Key(key="ctrl+z"):
                self.action_suspend_process()
            case events.Key(key="ctrl+l"):
                self._redraw()
            case events.Key():
                shell.press(
                    event.character if event.is_printable and event.character and event.key != "space" else event.key
                )
            case events.Paste():
                shell.paste(event.text)
            case events.MouseDown(button=1):
                shell.mouse_down(event.screen_x, event.screen_y)
            case events.MouseMove(button=1):
                shell.mouse_drag(event.screen_x, event.screen_y)
            case events.MouseScrollDown() | events.MouseScrollUp():
                shell.screen.scroll(WHEEL_ROWS if isinstance(event, events.MouseScrollDown) else -WHEEL_ROWS)
            case events.MouseEvent():
                return
            case events.Resize():  # Textual need not hear of it: it lays nothing out
                if event.size != (shell.width, shell.height):
                    shell.width, shell.height = event.size
                    self._redraw()
            case _:
                await super().on_event(event)
                return
        if shell.finished:
            self.exit()
        else:
            self._request_frame()

    def _redraw(self) -> None:
        if isinstance(self._driver, CellDriver):
            self._driver.forget()
        self._request_frame()

    def _request_frame(self) -> None:
        """The frame queues behind the keys that are waiting, so a held key never builds a backlog."""
        if not self._frame_pending:
            self._frame_pending = True
            self.call_later(self._send_frame)

    def _send_frame(self) -> None:
        shell, self._frame_pending = self.shell, False
        if shell.clipboard is not None:
            self.copy_to_clipboard(shell.clipboard)
            shell.clipboard = None
        if (interval := shell.screen.frame_interval) and not self._playback_timer:
            self._playback_timer = self.set_timer(interval, self._play)
        self.canvas = shell.paint()
        if isinstance(self._driver, CellDriver):
            self._driver.show(self.canvas, shell.look)
        for lesson_id in shell.screen.likely_next:
            if lesson_id not in self._rehearsed:
                self._rehearsed.add(lesson_id)
                self._background.submit(rehearse, lesson_id)

    def _play(self) -> None:
        self._playback_timer = None
        self.shell.tick()
        self._request_frame()
