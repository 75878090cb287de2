"""Roots and maxima of smooth functions of one or two numbers. scipy.optimize takes too long to import."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from probtui.math.numerics.arrays import Array

GOLDEN = (3 - 5**0.5) / 2
NUDGE = 0.01  # In units over which the function falls by about a half


def solve(rising: Callable[[float], float], guess: float) -> float | None:
    """The positive root of an increasing function, by the Illinois method on a log scale."""
    near = far = math.log(guess)
    at_near = at_far = rising(guess)
    step = -0.1 if at_near > 0 else 0.1
    while at_near * at_far > 0:
        if abs(step) > 60:
            return None
        near, at_near, far, step = far, at_far, far + step, 2 * step
        at_far = rising(math.exp(far))
    for _ in range(100):
        if at_far == 0 or abs(far - near) < 1e-13:
            break
        middle = far - at_far * (far - near) / (at_far - at_near)
        if abs(middle - far) < 1e-14:
            break
        at_middle = rising(math.exp(middle))
        near, at_near = (far, at_far) if at_middle * at_far < 0 else (near, at_near / 2)
        far, at_far = middle, at_middle
    return math.exp(far)


@np.errstate(all="ignore")
def maximise(f: Callable[[Array], float], start: Array, scales: Array) -> Array | None:
    """Newton's method on differences. The axes follow the curvature, so a long thin ridge does no harm."""
    at, axes, here = start, np.diag(scales), f(start)
    for _ in range(60):
        ahead, behind = (np.array([f(at + side * NUDGE * axis) for axis in axes.T]) for side in (1, -1))
        slope, curvature = (ahead - behind) / (2 * NUDGE), np.diag(2 * here - ahead - behind)
        if at.size == 2:
            curvature[0, 1] = curvature[1, 0] = ahead.sum() - here - f(at + NUDGE * axes.sum(axis=1))
        if not np.isfinite(curvature).all():
            return None
        bends, directions = np.linalg.eigh(curvature / NUDGE**2)
        turn = directions / np.sqrt(np.maximum(np.abs(bends), 1e-2))
        axes, slope = axes @ turn, slope @ turn
        if (gain := slope @ slope) < 1e-4:
            return at + axes @ slope
        for share in 0.5 ** np.arange(25):
            if (there := f(at + share * axes @ slope)) > here:
                break
        else:
            return at if gain < 0.1 else None
        at, here = at + share * axes @ slope, there
    return None


def highest_point(f: Callable[[float], float], grid: Sequence[float]) -> tuple[float, float] | None:
    """The place, and its error, by golden sections round the best of a rising grid. None if two are as high."""
    heights, width = np.array([f(x) for x in grid]), grid[-1] - grid[0]
    best = int(heights.argmax())
    if np.ptp(np.flatnonzero(heights >= heights[best] - 1e-9)) > 1 or (
        best in (0, len(grid) - 1) and min(heights[[0, -1]]) > heights[1:-1].max()
    ):
        return None
    low, high = (grid[at] if 0 <= at < len(grid) else grid[best] + (at - best) * width for at in (best - 1, best + 1))
    x, here = grid[best], heights[best]
    while high - low > 1e-9 * width:
        trial = x + GOLDEN * (high - x if high - x > x - low else low - x)
        if (there := f(trial)) > here:
            low, high, x, here = (x if trial > x else low), (high if trial > x else x), trial, there
        else:
            low, high = (low, trial) if trial > x else (trial, high)
    # A smooth peak is too flat to place by its heights alone, but a parabola through its sides does it.
    step = 2e-5 * width
    before, after, far = f(x - step), f(x + step), f(x + 2 * step)
    bend = 2 * here - before - after
    if math.isfinite(bend + far) and abs((2 * after - here - far) / bend - 1) < 0.05:
        return x + step * (after - before) / (2 * bend), 3e-9 * width
    return x, 2e-9 * width if not math.isfinite(bend) else 1e-7 * width
