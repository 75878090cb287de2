"""A lab: a function to write, the calls that test it, and the usual ways to get it wrong."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array

Call = tuple[Any, ...]  # A function's arguments


@dataclass(frozen=True)
class Code:
    """An argument that is a function, or a random generator: an expression of ours, in which `np` is numpy."""

    text: str


RNG = Code("np.random.default_rng(0)")


@dataclass(frozen=True)
class Sweep:
    """For the plot of a function that returns one number: calls that differ in one quantity."""

    x: Sequence[float]
    call_at: Callable[[float], Call]


@dataclass(frozen=True)
class Lab:
    id: str
    solution: Callable[..., Any]  # Its name and parameters are those of the learner's function
    checks: Mapping[str, Sequence[Call]]  # From the plain case to the traps; in each, from the smallest call
    mistakes: Sequence[Callable[..., Any]]  # Wrong solutions, whose names are the keys of what is said of them
    source: Sequence[Callable[..., Any]]  # Ours, from `math/`, which is shown after a pass
    _: KW_ONLY
    sweep: Sweep | None = None
    parts: Sequence[str] = ()  # The names of the things that it returns, if there are several
    axes: tuple[str, str] = ("", "")  # The names of the row and the column, if it returns a table
    # A sampler is judged by this: the CDF of its draws at x, given x and then the call's arguments.
    cdf: Callable[..., Array] | None = None
    repeats: int = 0  # For a sampler that makes one draw, how many times it is called
    accepts: Callable[..., bool] | None = None  # In place of either judgement; given the result and the arguments

    @property
    def function(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def is_random(self) -> bool:
        return "rng" in self.parameters

    @cached_property
    def calls(self) -> list[Call]:
        """The first is the task's example. A random function gets it again at the end, with the same seed."""
        checked = [call for calls in self.checks.values() for call in calls]
        if self.is_random:
            return [*checked, checked[0]]
        return [*checked, *map(self.sweep.call_at, self.sweep.x)] if self.sweep else checked


def arrays(*parts: Any) -> Call:
    """A call in which each list is an array of floats."""
    return tuple(np.array(part, float) if isinstance(part, list) else part for part in parts)
