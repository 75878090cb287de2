"""What this terminal can show, and the environment that Textual needs in it."""

import codecs
import locale
import os
import sys
from typing import TextIO

from probtui.model.phrase import InputError

WITHOUT_BRAILLE = ("linux", "vt", "ansi", "cons", "dumb", "sun", "pcansi")
SPLIT_KEY_DELAY_MS = 400


def in_browser() -> bool:
    """Under `textual serve`, whose page shows any character and any colour."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def carries(stream: TextIO, text: str) -> bool:
    try:
        text.encode(stream.encoding)
    except UnicodeEncodeError:
        return in_browser()
    return True


def needs_ascii(stream: TextIO) -> bool:
    if codecs.lookup(stream.encoding).name != "utf-8":
        return not in_browser()
    # vte-256color is a modern terminal, unlike vt100.
    term = os.environ.get("TERM", "")
    return stream.isatty() and term.startswith(WITHOUT_BRAILLE) and not term.startswith("vte")


def colour_depth(stream: TextIO) -> int:
    """In bits: 24, 8, 4, or 0 for none."""
    term = os.environ.get("TERM", "")
    if in_browser():
        return 24
    if os.environ.get("NO_COLOR") or not stream.isatty() or term.startswith(("dumb", "vt1", "vt2")):
        return 0
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or term.endswith("direct") or sys.platform == "win32":
        return 24
    return (
        8 if "256" in term or any(name in term for name in ("kitty", "alacritty", "ghostty", "foot", "wezterm")) else 4
    )


def locale_name() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return (next(filter(None, names), None) or locale.getlocale()[0] or "").lower()


def is_interactive() -> bool:
    """Textual reads keys on stdin and draws on stderr."""
    in_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return in_browser() or (in_terminal and os.environ.get("TERM") != "dumb")


def prepare_for_screens() -> None:
    """Call before Textual is imported: it reads these once."""
    if in_browser():
        return
    if not is_interactive():
        dumb = os.environ.get("TERM") == "dumb" and sys.stderr.isatty()
        raise InputError("errors:dumb_terminal", term="dumb") if dumb else InputError("errors:no_terminal")
    for name in ("COLUMNS", "LINES"):  # If exported, they would override the real size
        os.environ.pop(name, None)
    # Korean input methods send junk through the kitty protocol. On Windows the driver turns it on regardless.
    if sys.platform != "win32":
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    if "SSH_CONNECTION" in os.environ or "SSH_TTY" in os.environ:  # An arrow key may arrive in two packets
        os.environ.setdefault("ESCDELAY", str(SPLIT_KEY_DELAY_MS))
