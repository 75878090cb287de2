"""Lines and points on the braille dot grid: two dots across and four down in each cell."""

from collections.abc import Sequence

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.plot.canvas import Canvas

BRAILLE = 0x2800
DOT_BITS = np.array([[0x40, 0x04, 0x02, 0x01], [0x80, 0x20, 0x10, 0x08]], np.uint8)  # By column, then from below
PACE = 0.97  # A little under a dot, so that rounding never leaves a gap
DASH, DASH_GAP, TOLERANCE = 3.5, 2.5, 0.2  # In dots
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
QUARTER_BITS = (0x03, 0x18, 0x44, 0xA0)  # The dots of each quarter, in the order of the bits that index QUARTERS
# The character for each pattern of dots.
GLYPHS = {
    "fine": BRAILLE + np.arange(256, dtype=np.uint32),
    "bold": np.array(
        [ord(QUARTERS[sum(bool(bits & x) << n for n, x in enumerate(QUARTER_BITS))]) for bits in range(256)]
    ),
}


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


def outline(x: Array, y: Array, most: int) -> tuple[Array, Array] | None:
    """Of traced points, those without which the path would move, and which of them start a stroke. None if too many.

    This is Douglas and Peucker's method, on all stretches at once.
    """
    across, up = 2 * x, 4 * y
    starts = np.append(True, np.maximum(np.abs(np.diff(across)), np.abs(np.diff(up))) > 1.5)
    kept = starts | np.roll(starts, -1)
    while (corners := np.flatnonzero(kept)).size <= most:
        stretch = np.cumsum(kept) - 1
        first, last = corners[stretch], corners[np.minimum(stretch + 1, corners.size - 1)]
        dx, dy, px, py = across[last] - across[first], up[last] - up[first], across - across[first], up - up[first]
        along = np.clip((px * dx + py * dy) / np.maximum(dx**2 + dy**2, 1e-9), 0, 1)
        errors = np.hypot(px - along * dx, py - along * dy)
        if not (needed := (errors > TOLERANCE) & (errors == np.maximum.reduceat(errors, corners)[stretch])).any():
            return corners, starts[corners]
        kept |= needed
    return None


def stamp(canvas: Canvas, where: Array, character: str, ink: int) -> None:
    canvas.glyph[where], canvas.ink[where] = ord(character), ink
