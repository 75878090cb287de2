"""A Textual driver that remembers the screen and writes only the cells that change."""

import re
import sys

from textual.driver import Driver

from probtui.render.canvas import Canvas
from probtui.render.look import Look
from probtui.terminal.cell_writer import RESET, CellWriter

# Terminals that know these show a large frame all at once; the others ignore them.
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
LARGE_FRAME = 4096
# The pointer's shape and the clipboard; pixel mouse reports and in-band resizing.
DRAWS_NOTHING = re.compile(r"\x1b\](22|52);[^\x07\x1b]*\x07|\x1b\[\?(1016|2048)h")


class CellDriver(Driver):
    """Goes before the platform's driver among a class's bases."""

    _cells: CellWriter | None = None  # None while the terminal is not ours

    def show(self, canvas: Canvas, look: Look) -> None:
        if self._cells and (codes := self._cells.frame(canvas, look)):
            super().write(BEGIN_FRAME + codes + END_FRAME if len(codes) > LARGE_FRAME else codes)  # type: ignore[safe-super]
            self.flush()

    def forget(self) -> None:
        if self._cells:
            self._cells.forget()

    def write(self, data: str) -> None:
        """Any other output passes through. Unless it is known to draw nothing, it may have changed any cell."""
        if not DRAWS_NOTHING.fullmatch(data):
            self.forget()
        super().write(data)  # type: ignore[safe-super]

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[safe-super]
        self._cells = CellWriter()

    def stop_application_mode(self) -> None:
        self._cells = None
        self.write(RESET)
        super().stop_application_mode()  # type: ignore[safe-super]


def driver_class() -> type[CellDriver]:
    if sys.platform == "win32":
        from textual.drivers.windows_driver import WindowsDriver as PlatformDriver
    else:
        from probtui.terminal.posix import PosixDriver as PlatformDriver

    class TerminalDriver(CellDriver, PlatformDriver):
        pass

    return TerminalDriver
