"""Lines and points on the braille dot grid: two dots across and four down in each cell."""

from collections.abc import Sequence

import numpy as np

from probtui.math.arrays import Array
from probtui.render.canvas import Canvas

BRAILLE = 0x2800
DOT_BITS = np.array([[0x40, 0x04, 0x02, 0x01], [0x80, 0x20, 0x10, 0x08]], np.uint8)  # By column, then from below
PACE = 0.97  # A little under a dot, so that rounding never leaves a gap
DASH, DASH_GAP = 3.5, 2.5  # In dots


def trace(ends: Sequence[Array], canvas: Canvas, dashed: bool, joined: bool) -> tuple[Array, Array]:
    """Points a dot apart along the visible part of each segment. All coordinates are in cells, from the bottom left.

    `joined` segments are paced as one path: marking both ends of each would make a finely sampled curve look thick.
    """
    x0, y0, x1, y1 = ends
    dx, dy = x1 - x0, y1 - y0
    enter, leave = np.zeros(dx.shape), np.ones(dx.shape)
    with np.errstate(all="ignore"):
        for start, change, size in ((x0, dx, canvas.width), (y0, dy, canvas.height)):
            near, far = -start / change, (size - start) / change
            enter, leave = np.maximum(enter, np.minimum(near, far)), np.minimum(leave, np.maximum(near, far))
        visible = enter <= leave  # False for NaN
    x0, y0, dx, dy, enter, leave = (part[visible] for part in (x0, y0, dx, dy, enter, leave))
    lengths = np.maximum(2 * np.abs(dx), 4 * np.abs(dy)) * (leave - enter)
    passed = np.cumsum(lengths) - lengths
    if joined:
        distance = np.append(np.arange(0, lengths.sum(), PACE), [lengths.sum()] * bool(lengths.size))
        owner = np.searchsorted(passed, distance, "right") - 1
        progress = np.minimum((distance - passed[owner]) / np.maximum(lengths[owner], 1e-9), 1)
    else:
        counts = np.ceil(lengths / PACE).astype(np.intp) + 1
        owner = np.repeat(np.arange(counts.size), counts)
        progress = (np.arange(owner.size) - (np.cumsum(counts) - counts)[owner]) / np.maximum(counts - 1, 1)[owner]
    if dashed:
        drawn = (passed[owner] + progress * lengths[owner]) % (DASH + DASH_GAP) < DASH
        owner, progress = owner[drawn], progress[drawn]
    along = enter[owner] + progress * (leave - enter)[owner]
    return x0[owner] + along * dx[owner], y0[owner] + along * dy[owner]


def dots(x: Array, y: Array, canvas: Canvas) -> Array:
    """For each cell of the canvas, the braille bits of the points that fall in it."""
    inside = (x >= 0) & (x < canvas.width) & (y >= 0) & (y < canvas.height)
    across, up = (2 * x[inside]).astype(np.intp), (4 * y[inside]).astype(np.intp)
    bits = np.zeros(canvas.width * canvas.height, np.uint8)
    np.bitwise_or.at(bits, (canvas.height - 1 - (up >> 2)) * canvas.width + (across >> 1), DOT_BITS[across & 1, up & 3])
    return bits.reshape(canvas.height, canvas.width)


def stamp_braille(canvas: Canvas, bits: Array, ink: int) -> None:
    touched = bits > 0
    under = canvas.glyph[touched]
    canvas.glyph[touched] = np.where(under >> 8 == BRAILLE >> 8, under, BRAILLE) | bits[touched]
    canvas.ink[touched] = ink


def stamp(canvas: Canvas, where: Array, character: str, ink: int) -> None:
    canvas.glyph[where], canvas.ink[where] = ord(character), ink
