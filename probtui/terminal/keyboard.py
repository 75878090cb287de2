"""Bytes from the terminal as Textual's events, and the keys that were meant when Korean input is on."""

import re
import time
import unicodedata
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import constants
from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

ESC, PASTE_START, PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# An Esc that starts no sequence. Sent together, Esc and b, f or Backspace are Alt's word-wise editing.
LONE_ESCAPE = re.compile(r"\x1b(?![\[Obf\x7f])")
# The keys of each jamo in the two-set layout, by its name in Unicode.
JAMO_KEYS = dict(re.findall(r"([A-Z]+)=(\w+)", """
    PIEUP=q CIEUC=w TIKEUT=e KIYEOK=r SIOS=t YO=y YEO=u YA=i AE=o E=p MIEUM=a NIEUN=s IEUNG=d RIEUL=f HIEUH=g O=h EO=j
    A=k I=l KHIEUKH=z THIEUTH=x CHIEUCH=c PHIEUPH=v YU=b U=n EU=m SSANGPIEUP=Q SSANGCIEUC=W SSANGTIKEUT=E SSANGKIYEOK=R
    SSANGSIOS=T YAE=O YE=P WA=hk WAE=ho OE=hl WEO=nj WE=np WI=nl YI=ml
"""))  # fmt: skip
ARROWS = dict(zip("hjkl", ("left", "down", "up", "right"), strict=True))
ARROWS |= {letter.upper(): f"shift+{arrow}" for letter, arrow in ARROWS.items()}


class Keyboard:
    """Textual's parser alone raises on a byte that is not UTF-8, and takes Esc and a letter for Alt."""

    def __init__(self) -> None:
        self._parser, self._decode = XTermParser(), getincrementaldecoder("utf-8")(errors="replace").decode
        self._escape_at: float | None = None
        self._pasting = False

    def feed(self, received: bytes) -> Iterator[Message]:
        text = self._decode(received)
        if text and self._escape_at is not None:
            self._escape_at = None
            if text[0] in "[O" or self._pasting:
                text = ESC + text
            else:
                yield Key("escape", ESC)
        if text.endswith(ESC):
            text, self._escape_at = text[:-1], time.monotonic()
        for part in re.split(r"(\x1b\[20[01]~)", text):
            self._pasting = part == PASTE_START or (self._pasting and part != PASTE_END)
            for index, piece in enumerate([part] if self._pasting else LONE_ESCAPE.split(part)):
                if index:
                    yield Key("escape", ESC)
                if piece:
                    yield from self._parser.feed(piece)

    def tick(self) -> Iterator[Message]:
        if self._escape_at is not None and time.monotonic() > self._escape_at + constants.ESCAPE_DELAY:
            self._escape_at = None
            yield Key("escape", ESC)
        yield from self._parser.tick()


def command_keys(event: Key) -> list[Key]:
    """What a key means outside a text field: h, j, k and l are arrows, and Hangul stands for the keys that typed it."""
    letters = event.key
    if unicodedata.name((event.character or " ")[0], "").startswith("HANGUL"):
        names = (unicodedata.name(jamo).split()[-1] for jamo in unicodedata.normalize("NFD", event.character or ""))
        letters = "".join(JAMO_KEYS.get(part, "") for name in names for part in name.split("-"))
    elif letters not in ARROWS:
        return [event]
    return [Key(ARROWS[letter], None) if letter in ARROWS else Key(letter, letter) for letter in letters]
