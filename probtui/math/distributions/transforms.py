"""The distribution of Y = g(X) for X ~ N(0, 1). Where g stretches the line, the density thins."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.methods import invert

BASE = Normal(0, 1)


class Transform(ABC):
    @abstractmethod
    def __call__(self, x: ArrayLike) -> Array: ...

    @abstractmethod
    def slope(self, x: ArrayLike) -> Array: ...

    @abstractmethod
    def sources(self, y: float) -> list[float]:
        """Every x with g(x) = y."""


@dataclass(frozen=True)
class Linear(Transform):
    a: float
    b: float

    def __call__(self, x: ArrayLike) -> Array:
        return self.a * floats(x) + self.b

    def slope(self, x: ArrayLike) -> Array:
        return np.full(np.shape(x), float(self.a))

    def sources(self, y: float) -> list[float]:
        return [(y - self.b) / self.a + 0.0]


@dataclass(frozen=True)
class Exp(Transform):
    def __call__(self, x: ArrayLike) -> Array:
        return np.exp(floats(x))

    def slope(self, x: ArrayLike) -> Array:
        return self(x)

    def sources(self, y: float) -> list[float]:
        return [math.log(y)] if y > 0 else []


@dataclass(frozen=True)
class Square(Transform):
    def __call__(self, x: ArrayLike) -> Array:
        return floats(x) ** 2

    def slope(self, x: ArrayLike) -> Array:
        return 2 * floats(x)

    def sources(self, y: float) -> list[float]:
        return [math.sqrt(y), -math.sqrt(y)] if y > 0 else [0.0] if y == 0 else []


@dataclass(frozen=True)
class Sigmoid(Transform):
    def __call__(self, x: ArrayLike) -> Array:
        return np.exp(-np.logaddexp(0, -floats(x)))

    def slope(self, x: ArrayLike) -> Array:
        return self(x) * self(-floats(x))

    def sources(self, y: float) -> list[float]:
        return [math.log(y) - math.log1p(-y)] if 0 < y < 1 else []


@dataclass(frozen=True)
class Flow(Transform):
    """Layers in turn, each x + push·tanh(2(x − centre)). A push above −½ keeps the slope positive."""

    layers: tuple[tuple[float, float], ...]  # Each one's push and centre

    def through(self, x: ArrayLike) -> tuple[Array, Array]:
        """Where x ends up, and the slope of the whole: the product of the layers' slopes on the way."""
        x, slope = floats(x), np.ones(np.shape(x))
        for push, centre in self.layers:
            bend = np.tanh(2 * (x - centre))
            x, slope = x + push * bend, slope * (1 + 2 * push * (1 - bend**2))
        return x, slope

    def __call__(self, x: ArrayLike) -> Array:
        return self.through(x)[0]

    def slope(self, x: ArrayLike) -> Array:
        return self.through(x)[1]

    def sources(self, y: float) -> list[float]:
        return [_undone(self, y)]


@lru_cache(maxsize=8)
def _undone(flow: Flow, y: float) -> float:
    reach = sum(abs(push) for push, _ in flow.layers)  # No point moves further
    return round(invert(lambda x: float(flow(x)), y, y - reach, y + reach), 14) + 0.0


def pushed_density(g: Transform, y: float) -> float:
    """Each x that lands on y brings its density, divided by how much g stretches the line there."""
    total = 0.0
    for x in g.sources(y):
        stretch = abs(float(g.slope(x)))
        if stretch == 0:  # A fold, where a strip is squeezed to nothing
            return math.inf
        total += math.exp(BASE.log_density(x) - math.log(stretch))
    return total


def carried_height(g: Transform, y: float) -> float:
    """The usual mistake: the heights are moved to y, and not divided by the stretch."""
    return float(BASE.density(g.sources(y)).sum())


def carried_area(g: Transform) -> float:
    """The area under that mistake. Each strip keeps its height and is stretched, so it is E[|g′(X)|]."""
    x, step = np.linspace(-12, 12, 2401, retstep=True)
    heights = BASE.density(x) * np.abs(g.slope(x))
    return float(step / 3 * (4 * heights[1::2].sum() + 2 * heights[::2].sum()))  # Simpson's rule; the ends are 0


def traced(g: Transform, x: Array) -> tuple[Array, Array, Array]:
    """Points y = g(x), with the density and the carried height there. A square needs only x > 0, counted twice."""
    heights = BASE.density(x) * (2 if isinstance(g, Square) else 1)
    return g(x), heights / np.abs(g.slope(x)), heights
