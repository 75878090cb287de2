"""Integrals of functions that may misbehave: a value with only its trustworthy digits, or the reason for none."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from probtui.math.numerics.arrays import Array

Function = Callable[[Array], Array]
Trouble = Literal["undefined", "too_large", "pole", "unsettled"]

DEGREE = 16
FIRST_PANELS = 128
MOST_LANDMARKS = 24
MOST_SPLITS = 256  # In one round, so that noise or endless oscillation cannot multiply the work
FINEST = 2.0**-42  # Relative to x: the nodes of a narrower panel would run together
SMOOTH = 1e-10
ACCEPTABLE = 1e-5
LARGEST = 1e100  # Squares must not overflow

# Clenshaw–Curtis. Its nodes include a panel's ends, so no jump can hide between two panels.
_ORDERS = np.arange(DEGREE + 1)
_HALVED = np.where(_ORDERS % DEGREE, 1, 0.5)
NODES = (1 - np.cos(np.pi * _ORDERS / DEGREE)) / 2
TO_CHEBYSHEV = np.cos(np.pi * np.outer(_ORDERS, _ORDERS) / DEGREE) * np.outer(_HALVED, _HALVED) * 2 / DEGREE
WEIGHTS = TO_CHEBYSHEV[:, ::2] @ (1 / (1 - _ORDERS[::2] ** 2))


@dataclass(frozen=True)
class Integral:
    value: float
    sd: float  # Of (b − a)·f(X) for a uniform X; infinite where f² has no integral


@dataclass(frozen=True)
class NoIntegral:
    trouble: Trouble
    near: float


@np.errstate(all="ignore")
def integrate(f: Function, a: float, b: float, parts: Sequence[Function] = ()) -> Integral | NoIntegral:
    """Split panels until f is a polynomial on each, then examine the places where it never became one.

    `parts` are the pieces that f is built from. A narrow peak of f lies where one of them is near 0.
    """
    if a == b:
        return Integral(0.0, 0.0)
    low, high = min(a, b), max(a, b)
    panels = _refined(f, low, high, _landmarks(parts, low, high))
    if isinstance(panels, NoIntegral):
        return panels
    x, y, errors, stubborn = panels
    weights, peaks = np.outer(x[:, -1] - x[:, 0], WEIGHTS), np.abs(y).max(axis=1)
    power, place = _steepest_growth(f, x[stubborn], low, high)
    if power > 0.999:
        # Cancellation can imitate a pole, as in (exp(x) − 1 − x)/x², but only from very close.
        confirmed = _steepest_growth(f, x[stubborn], low, high, doublings=26)[0] > 0.9
        return NoIntegral("pole" if confirmed else "unsettled", _tidied(place, low, high))
    if peaks.max() > LARGEST:
        return NoIntegral("too_large", _tidied(x.flat[np.abs(y).argmax()], low, high))
    mass = float(np.sum(weights * np.abs(y)))
    error = float(errors.sum()) / (1 - power) + 1e-14 * mass
    if not error <= ACCEPTABLE * mass:
        return NoIntegral("unsettled", _tidied(x[errors.argmax(), 0], low, high))
    area = float(np.sum(weights * y))
    variance = (high - low) * float(np.sum(weights * (y - area / (high - low)) ** 2)) if np.ptp(y) else 0.0
    if error:
        area = round(area, -math.ceil(math.log10(2 * error)))
    return Integral((area if a < b else -area) + 0.0, math.inf if power > 0.499 else math.sqrt(variance))


def _landmarks(parts: Sequence[Function], low: float, high: float) -> Array:
    """Places where a part comes nearest to 0, other than at x = 0, which is always looked at closely."""
    grid, found = np.linspace(low, high, 8 * FIRST_PANELS + 1), [np.empty(0)]
    for part in parts:
        sizes = np.pad(np.nan_to_num(np.abs(part(grid)), nan=np.inf), 1, constant_values=np.inf)
        dips = np.flatnonzero((sizes[1:-1] < sizes[:-2]) & (sizes[1:-1] <= sizes[2:]))[:MOST_LANDMARKS]
        left, right, rows = (
            grid[np.maximum(dips - 1, 0)],
            grid[np.minimum(dips + 1, grid.size - 1)],
            np.arange(dips.size),
        )
        for _ in range(7):
            x = np.linspace(left, right, 129, axis=1)
            least = np.nan_to_num(np.abs(part(x)), nan=np.inf).argmin(axis=1)
            left, right = (x[rows, np.clip(least + side, 0, 128)] for side in (-1, 1))
        found.append((left + right) / 2)
    places = np.unique(np.concatenate(found))
    return places[np.abs(places) > 1e-3][:MOST_LANDMARKS]


def _refined(f: Function, low: float, high: float, landmarks: Array) -> tuple[Array, ...] | NoIntegral:
    """For each final panel: its nodes, f there, its error, and whether it was still rough at the finest width."""
    # Typed functions tend to have their features near 0, however wide the range is.
    marks = np.outer([-1, 0, 1], 4.0 ** np.arange(-3, 8)).ravel()
    reaches = np.outer([-1, 1], (high - low) * 16.0 ** np.arange(-9, -1)).ravel()
    marks = np.append(marks, np.add.outer(landmarks, reaches)[np.abs(reaches) > 1e-9 * np.abs(landmarks)[:, None]])
    edges = np.union1d(np.linspace(low, high, FIRST_PANELS + 1), marks[(low < marks) & (marks < high)])
    left, right = edges[:-1], edges[1:]
    scale = max(min(abs(end) for end in (low, high) if end), 1e-280)
    rounds = []
    while left.size:
        width = right - left
        x = left[:, None] + width[:, None] * NODES
        x[:, -1] = right
        y = f(x)
        missing = ~np.isfinite(y)
        # A single missing point, as in sin(x)/x, has no area. A stretch of them has.
        stretch = missing[:, 1:] & missing[:, :-1] & (x[:, 1:] > x[:, :-1])
        if stretch.any():
            trouble: Trouble = "undefined" if np.isnan(y[:, :-1][stretch][0]) else "too_large"
            return NoIntegral(trouble, _tidied(x[:, :-1][stretch][0], low, high))
        y = np.where(missing, 0, y)
        wobble = np.abs(y @ TO_CHEBYSHEV[:, -4:]).sum(axis=1)
        # Judged by the panel's own height, or a pole could hide beside something huge, as in exp(x)/x.
        roughness = np.where(missing.any(axis=1), np.inf, wobble / (np.abs(y).max(axis=1) + 1e-290))
        rough, finest = roughness > SMOOTH, width <= FINEST * np.maximum(np.abs(left), scale)
        split = rough & ~finest
        split[np.argsort(np.where(split, -roughness, 0))[MOST_SPLITS:]] = False
        rounds.append([part[~split] for part in (x, y, wobble * width, finest & (roughness > 1e-3))])
        cuts = np.linspace(left[split], right[split], 5, axis=1)
        left, right = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
    return tuple(np.concatenate(parts) for parts in zip(*rounds, strict=True))


def _steepest_growth(f: Function, panels: Array, low: float, high: float, doublings: int = 12) -> tuple[float, float]:
    """The largest p for which f grows like 1/|x − c|^p at a point c of these panels, and that c."""
    if not panels.size:
        return 0.0, low
    left, right, rows = panels[:, 0], panels[:, -1], np.arange(len(panels))
    distances = np.outer(right - left, 2.0 ** (doublings - np.arange(7)))
    for _ in range(4):
        x = np.linspace(left, right, 17, axis=1)
        tallest = np.nan_to_num(np.abs(f(x)), nan=np.inf).argmax(axis=1)
        left, centres, right = (x[rows, np.clip(tallest + side, 0, 16)] for side in (-1, 0, 1))
    centres = np.tile(centres, 2)
    approach = centres[:, None] + np.concatenate([-distances, distances])
    # Differences drop whatever smooth part is added to the singular one.
    powers = np.diff(np.log2(np.abs(np.diff(f(approach)))))
    steady = (np.ptp(powers, axis=1) < 0.05) & (low <= approach[:, 0]) & (approach[:, 0] <= high)
    power = np.where(steady, np.maximum(powers[:, 0], 0), 0)
    return float(power.max()), float(centres[power.argmax()])


def _tidied(x: float, low: float, high: float) -> float:
    return round(float(x), 6 - math.floor(math.log10(high - low))) + 0.0
