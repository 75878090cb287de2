"""Input and signals on POSIX: survive stray bytes, and leave promptly when the terminal goes away."""

import os
import select
import signal
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

HANG_UP_STATUS = 128 + signal.SIGHUP


class PosixDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            self._loop.add_signal_handler(number, self._end, number)

    def _end(self, number: int) -> None:
        if not os.isatty(self.fileno):
            self._hang_up()
        self._app.exit(return_code=128 + number)

    def _hang_up(self) -> None:
        """There is no terminal left to restore, and writing more could block for ever."""
        self._app.save_held_back()  # type: ignore[attr-defined]
        os._exit(HANG_UP_STATUS)

    def run_input_thread(self) -> None:
        """Textual's own loop raises on a byte that is not UTF-8, and spins at the end of input."""
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")(errors="replace").decode
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.05)[0]:
                try:
                    received = os.read(self.fileno, 4096)
                except OSError:
                    received = b""
                if not received:
                    self._hang_up()
                if text := decode(received):
                    for event in parser.feed(text):
                        self.process_message(event)
            for event in parser.tick():
                self.process_message(event)
