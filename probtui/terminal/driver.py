"""A Textual driver that writes only the cells that change, and no faster than the terminal can show them."""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Iterator

from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.driver import Driver
from textual.message import Message
from textual.strip import Strip

from probtui.plot.look import Look
from probtui.terminal.frames import Frames
from probtui.terminal.pen import RESET

# Terminals that know these show a large frame all at once; the others ignore them.
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
LARGE_FRAME = 4096
# The terminal answers this when it has shown all that came before. ESC[5n would not do: its answer arrives as keys.
QUERY = "\x1b[6n"
MOST_UNANSWERED = 2
PATIENCE = 3.0  # Seconds after which an answer is given up
FIRST_PATIENCE = 1.0  # The same for a terminal that has never answered


def strips_in(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
        return
    for y, first, last in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < last and end > first:
                yield x, y, strip


class FrameDriver(Driver):
    """Goes before the platform's driver among a class's bases."""

    _look = Look()
    _frames: Frames | None = None  # None while the terminal is not ours
    _retry: asyncio.TimerHandle | None = None
    _answers = False  # Whether this terminal answers queries
    _unanswered = 0
    _heard = 0.0  # When it last did, or when the wait began

    def start_afresh(self, look: Look) -> None:
        """Nothing is known of the screen, so the next frame is sent whole."""
        self._look = look
        if self._frames:
            self._frames = Frames(look.theme, look.depth, look.ascii)

    def paint(self, update: LayoutUpdate | ChopsUpdate, caret: tuple[int, int] | None) -> None:
        if self._frames:
            for x, y, strip in strips_in(update):
                self._frames.paint(x, y, strip)
            self._frames.caret = caret
            self.send_frame()

    @property
    def is_backed_up(self) -> bool:
        """Whether earlier output has not even left this machine."""
        writer = getattr(self, "_writer_thread", None)
        return writer is not None and writer._queue.qsize() > 12

    def send_frame(self) -> None:
        """If the terminal is behind, this frame waits, and later ones merge with it."""
        if not self._frames:
            return
        if self._answers and self._unanswered >= MOST_UNANSWERED and time.monotonic() > self._heard + PATIENCE:
            self._answers = False
        if self.is_backed_up or (self._answers and self._unanswered >= MOST_UNANSWERED):
            if self._retry:
                self._retry.cancel()
            self._retry = self._loop.call_later(0.05, self.send_frame)
        elif codes := self._frames.changes():
            codes = BEGIN_FRAME + codes + END_FRAME if len(codes) > LARGE_FRAME else codes
            self.write(codes + (self._query() if self._answers else ""))
            self.flush()

    def _query(self) -> str:
        with self._answered:
            self._heard = self._heard if self._unanswered else time.monotonic()
            self._unanswered += 1
        return QUERY

    def process_message(self, message: Message) -> None:
        """Runs in the input thread."""
        if not isinstance(message, events.CursorPosition):
            super().process_message(message)
            return
        with self._answered:
            self._unanswered, self._answers, self._heard = max(self._unanswered - 1, 0), True, time.monotonic()
            self._answered.notify_all()
        self._loop.call_soon_threadsafe(self.send_frame)

    def start_application_mode(self) -> None:
        self._answered, self._unanswered, self._answers = threading.Condition(), 0, False
        super().start_application_mode()  # type: ignore[safe-super]
        if getattr(self, "_writer_thread", None):  # Started in the background, it has none until it is brought back
            self._frames = Frames(self._look.theme, self._look.depth, self._look.ascii)
            self.write(self._query())

    def disable_input(self) -> None:
        """Answers that are still on their way would otherwise land in the shell."""
        if self._frames:
            self._frames = None
            with self._answered:
                deadline = self._heard + (PATIENCE if self._answers else FIRST_PATIENCE)
                self._answered.wait_for(lambda: not self._unanswered, deadline - time.monotonic())
        super().disable_input()  # type: ignore[safe-super]

    def stop_application_mode(self) -> None:
        self.write(RESET)
        self.disable_input()
        super().stop_application_mode()  # type: ignore[safe-super]


def driver_class() -> type[Driver] | None:
    """None where another driver is asked for, as `textual serve` does."""
    if os.environ.get("TEXTUAL_DRIVER"):
        return None
    if sys.platform == "win32":
        from textual.drivers.windows_driver import WindowsDriver as PlatformDriver
    else:
        from probtui.terminal.posix import PosixDriver as PlatformDriver

    class TerminalDriver(FrameDriver, PlatformDriver):
        pass

    return TerminalDriver
