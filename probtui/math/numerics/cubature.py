"""Many integrals at once, adaptively, of integrands that are given on a log scale. They can be nested."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import checkpoint
from probtui.math.numerics.quadrature import NODES, TO_CHEBYSHEV, WEIGHTS

TOLERANCE = 1e-10  # For the last coefficients of a panel, which overstate its error
INNER_NODES = np.clip(NODES, 1e-11, 1 - 1e-11)  # A jump at a panel's end belongs to neither side
MOST_ROUNDS = 30
SECTIONS, NARROWINGS = 16, 13


class Scaled(NamedTuple):
    """Several quantities, by row, at several places, by column; all are to be multiplied by exp(log_scale)."""

    log_scale: Array
    values: Array
    sizes: Array  # What the values would be if nothing in them cancelled
    doubts: Array


Edges = tuple[Array, Array]  # The integral that each belongs to, and its place; sorted by both


def summed(parts: Scaled, owners: Array, count: int) -> Scaled:
    log_scale = np.full(count, -np.inf)
    np.maximum.at(log_scale, owners, parts.log_scale)
    factors = _relative(parts.log_scale, log_scale[owners])
    return Scaled(log_scale, *(np.array([np.bincount(owners, row * factors, count) for row in x]) for x in parts[1:]))


def _relative(log_scale: Array, log_unit: Array) -> Array:
    return np.exp(log_scale - np.where(np.isfinite(log_unit), log_unit, 0))


@np.errstate(all="ignore")
def with_roots(edges: Edges, guides: Sequence[Callable[[Array, Array], Array]]) -> Edges:
    """Adds each place where a guide changes sign. Those of the earlier guides help to find those of the later."""
    for guide in guides:
        owners, left, right = _panels(edges)
        places = left[:, None] + (right - left)[:, None] * np.linspace(0, 1, 5)
        panel, section = _sign_changes(guide, owners, places).nonzero()
        owners, left, right = owners[panel], places[panel, section], places[panel, section + 1]
        for _ in range(NARROWINGS if owners.size else 0):
            places = left[:, None] + (right - left)[:, None] * np.linspace(0, 1, SECTIONS + 1)
            rows, section = np.arange(owners.size), _sign_changes(guide, owners, places).argmax(axis=1)
            left, right = places[rows, section], places[rows, section + 1]
        owners, places = np.append(edges[0], owners), np.append(edges[1], left)
        order = np.lexsort((places, owners))
        edges = owners[order], places[order]
    return edges


def _sign_changes(guide: Callable[[Array, Array], Array], owners: Array, places: Array) -> Array:
    values = np.broadcast_to(guide(np.repeat(owners, places.shape[1]), places.ravel()), places.size)
    signs = np.sign(values).reshape(places.shape)
    return np.abs(signs[:, 1:] - signs[:, :-1]) > 0


def _panels(edges: Edges) -> tuple[Array, Array, Array]:
    owners, places = edges
    is_panel = (owners[1:] == owners[:-1]) & (places[1:] - places[:-1] > 1e-14 * np.abs(places[1:]))
    return owners[1:][is_panel], places[:-1][is_panel], places[1:][is_panel]


@np.errstate(all="ignore")
def integrate_all(f: Callable[[Array, Array], Scaled], edges: Edges, count: int, most_splits: int) -> Scaled:
    """What is left of f at the two ends of a range counts as doubt: that is how a divergent integral shows."""
    owners, left, right = _panels(edges)
    panels, wobbles = _measured(f, owners, left, right)
    for _ in range(MOST_ROUNDS):
        totals = summed(panels, owners, count)
        allowed = TOLERANCE * totals.sizes[:, owners] / _relative(panels.log_scale, totals.log_scale[owners])
        excess = np.nan_to_num(wobbles / np.maximum(allowed, panels.doubts)).max(axis=0)
        rough = np.flatnonzero((excess > 1) & (right - left > 1e-12 * np.maximum(np.abs(left), 1e-3)))
        if not rough.size:
            break
        rough = rough[np.lexsort((-excess[rough], owners[rough]))]
        rough = rough[np.arange(rough.size) - np.searchsorted(owners[rough], owners[rough]) < most_splits]
        cuts = np.linspace(left[rough], right[rough], 5, axis=1)
        new = np.repeat(owners[rough], 4), cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
        measured, new_wobbles = _measured(f, *new)
        old = (owners, left, right, wobbles, *panels)
        merged = (
            np.concatenate([np.delete(before, rough, axis=-1), after], axis=-1)
            for before, after in zip(old, (*new, new_wobbles, *measured), strict=True)
        )
        owners, left, right, wobbles, *rest = merged
        panels = Scaled(*rest)
    is_end = np.diff(edges[0], prepend=-1).astype(bool) | np.diff(edges[0], append=count).astype(bool)
    ends = f(edges[0][is_end], edges[1][is_end])
    left_over = Scaled(ends.log_scale, 0 * ends.sizes, 0 * ends.sizes, ends.sizes)
    panels = panels._replace(doubts=panels.doubts + wobbles)
    both = Scaled(*(np.concatenate(pair, axis=-1) for pair in zip(panels, left_over, strict=True)))
    return summed(both, np.append(owners, edges[0][is_end]), count)


@np.errstate(all="ignore")
def with_doubt_at(found: Scaled, f: Callable[[Array, Array], Scaled], jumps: Edges, blur: Array) -> Scaled:
    """Adds what it could cost that each jump is placed only to within its blur."""
    owners, count = np.tile(jumps[0], 2), found.log_scale.size
    beside = f(owners, np.append(jumps[1] - blur, jumps[1] + blur))
    doubts = Scaled(beside.log_scale, 0 * beside.sizes, 0 * beside.sizes, 5 * beside.sizes * np.tile(blur, 2))
    both = Scaled(*(np.concatenate(pair, axis=-1) for pair in zip(found, doubts, strict=True)))
    return summed(both, np.append(np.arange(count), owners), count)


@np.errstate(all="ignore")
def has_pole_at(f: Callable[[Array, Array], Scaled], places: Edges) -> Array:
    """For each quantity, whether it grows like 1/distance beside any of the places, however little weight is there."""
    steps = np.array([[1e-7], [-1e-7], [1e-10], [-1e-10]])
    beside = f(np.tile(places[0], steps.size), (places[1] + steps).ravel())
    far, near = np.split(np.log(beside.sizes) + beside.log_scale, 2, axis=1)
    return (np.isfinite(far) & (near - far > 0.99 * np.log(1e3))).any(axis=1)


def _measured(f: Callable[[Array, Array], Scaled], owners: Array, left: Array, right: Array) -> tuple[Scaled, Array]:
    checkpoint()
    width = right - left
    found = f(np.repeat(owners, NODES.size), (left[:, None] + width[:, None] * INNER_NODES).ravel())
    logs = found.log_scale.reshape(-1, NODES.size)
    peak = logs.max(axis=1)
    factors = _relative(logs, peak[:, None]) * width[:, None]
    values, sizes, doubts = (part.reshape(-1, *factors.shape) * factors for part in found[1:])
    wobbles = np.abs(values @ TO_CHEBYSHEV[:, -2:]).sum(axis=2)
    return Scaled(peak, values @ WEIGHTS, sizes @ WEIGHTS, doubts @ WEIGHTS), wobbles
