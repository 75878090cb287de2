"""Input and signals on POSIX: survive stray bytes, and leave promptly when the terminal goes away."""

import os
import select
import signal
import sys
import termios
import threading

from textual.drivers.linux_driver import LinuxDriver

from probtui.terminal.keyboard import Keyboard

GRACE = 1.0  # Seconds that an orderly end may take after a signal


class PosixDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            self._loop.add_signal_handler(number, self._end, number)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Textual asks stdout, which may be redirected; it draws on stderr."""
        columns, rows = os.get_terminal_size(sys.__stderr__.fileno()) if sys.__stderr__ else (0, 0)
        return columns or 80, rows or 24

    def _end(self, number: int) -> None:
        if not os.isatty(self.fileno):
            self._leave_now(number)
        watchdog = threading.Timer(GRACE, self._leave_now, [number])  # The terminal may have stopped reading
        watchdog.daemon = True
        watchdog.start()
        self._app.exit(return_code=128 + number)

    def _leave_now(self, number: int) -> None:
        """Writing more could block for ever."""
        try:
            self._app.before_abrupt_exit()  # type: ignore[attr-defined]
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
        finally:
            os._exit(128 + number)

    def run_input_thread(self) -> None:
        """Textual's own loop spins at the end of input."""
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.05)[0]:
                try:
                    received = os.read(self.fileno, 4096)
                except OSError:
                    received = b""
                if not received:
                    self._leave_now(signal.SIGHUP)
                for event in keyboard.feed(received):
                    self.process_message(event)
            for event in keyboard.tick():
                self.process_message(event)


def stop_job() -> None:
    """Stops the whole process group, as Ctrl+Z does: under `make run`, the shell is waiting for make."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
