"""Reading the arguments that several commands take."""

import shutil
import sys

from probtui.model.controls import Whole

WIDTHS = (40, 400)


def whole_number(name: str, text: str, low: int, high: int) -> int:
    return int(Whole(low, low, high, name=name).read(text))


def output_width(text: str | None) -> int:
    if text is not None:
        return whole_number("--width", text, *WIDTHS)
    return min(max(shutil.get_terminal_size().columns, WIDTHS[0]), 120) if sys.stdout.isatty() else 80


def read_line(longest: int) -> str:
    """Only as much of an overlong line as it takes to refuse it. Windows may start a pipe with a byte order mark."""
    line = piece = sys.stdin.readline(2 * longest)
    while piece and not piece.endswith("\n"):
        piece = sys.stdin.readline(1 << 16)
    return line.removeprefix("\ufeff")
