"""Text as terminal cells: one number for each, with wide and combined characters accounted for."""

from functools import lru_cache

import numpy as np
from rich.cells import get_character_cell_size

from probtui.math.numerics.arrays import Array

SPACE = 32
CONTINUATION = 0  # The right half of a wide character
WIDE = 1 << 30
FIRST_CLUSTER = 0x110000  # Numbers beyond Unicode stand for a character with its combining marks
MOST_MARKS = 3

_clusters: list[str] = []
_cluster_codes: dict[str, int] = {}


@lru_cache(maxsize=4096)
def encode(text: str) -> Array:
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).astype(np.uint32)
    codes: list[int] = []
    for character in text:
        size = get_character_cell_size(character)
        if size == 2:
            codes += [ord(character) | WIDE, CONTINUATION]
        elif size == 1:
            codes.append(ord(character))
        elif codes and character not in "\u200d\ufe0f":  # Terminals disagree on what these do to an emoji's width
            base = -2 if codes[-1] == CONTINUATION else -1
            codes[base] = _combined(codes[base], character)
    return np.array(codes, np.uint32)


def _combined(code: int, mark: str) -> int:
    cluster = (decode(code) + mark)[: 1 + MOST_MARKS]
    if cluster not in _cluster_codes:
        _cluster_codes[cluster] = FIRST_CLUSTER + len(_clusters)
        _clusters.append(cluster)
    return _cluster_codes[cluster] | (code & WIDE)


@lru_cache(maxsize=4096)
def decode(code: int) -> str:
    code &= WIDE - 1
    return _clusters[code - FIRST_CLUSTER] if code >= FIRST_CLUSTER else chr(code) if code else ""


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(encode(text))


def fitting(text: str, width: int) -> str:
    """The longest start of the text that fits."""
    while text and width_of(text) > width:
        text = text[: -max(1, (width_of(text) - width) // 2)]
    return text


def shortened(text: str, width: int, ascii: bool) -> str:
    return text if width_of(text) <= width else fitting(text, width - 1) + ("~" if ascii else "…")
