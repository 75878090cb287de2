"""A probability tree: one fork for each variable, and the product at the end of each path."""

import math
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import factorise, multiply_back
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Layer, Note, Role, Segments
from probtui.model.phrase import Words, say

# Across the plot, from 0 to 1: the first fork's labels, the second fork, its labels, and a third branch's label.
FIRST, FORK, SECOND, THIRD = 0.09, 0.4, 0.52, 0.8
TOP = 0.9  # The headings are above this


def _levels(count: int) -> Array:
    return TOP * (1 - (np.arange(count) + 0.5) / count)


def _short(probability: float) -> Words:
    """At most five characters, so that labels cannot overlap."""
    if math.isnan(probability):
        return "-"
    if 0 < probability < 0.0005:
        return "≈0"
    return say("share" if math.isclose(probability, round(probability, 3)) else "rounded_share", p=probability)


@dataclass(frozen=True)
class Tree:
    joint: Array  # With the first variable along its columns
    firsts: Sequence[Words]
    seconds: Sequence[Words]
    order: str  # "xy" or "yx"
    _: KW_ONLY
    opened: Sequence[int]  # The first fork's branches that fork again
    products: Collection[tuple[int, int]] = ()  # Paths that show theirs, by first and second branch
    lit: tuple[int, int] | None = None
    asked: Collection[tuple[int, int]] = ()  # Paths whose second branch shows a question mark
    third: Words = ""  # The label of one more branch, at the end of the lit path
    worked: bool = False  # A product is written with its factors

    def plot(self, title: Words) -> Plot:
        marginal, conditional = factorise(self.joint)
        product = multiply_back(marginal, conditional)
        paths = [(first, second) for first in self.opened for second in range(len(self.seconds))]
        layers, said = self._headings(), []
        forks = _levels(len(self.firsts))
        for first, y in enumerate(forks):
            role = Role.DATA if self._is_lit(first) else Role.PRIOR
            label = say("branch", name=self.firsts[first], p=_short(marginal[first]))
            layers += [Segments(0, TOP / 2, FIRST, y, role=role), Note(FIRST + 0.02, y, label, "left", role=role)]
            if first in self.opened:
                layers.append(Segments(FIRST, y, FORK, y, role=role))
            else:
                said.append(say("tables:entry", name=self.firsts[first], value=_short(marginal[first])))
        for (first, second), y in zip(paths, _levels(len(paths)), strict=True):
            lit, start = self.lit in (None, (first, second)), _short(marginal[first])
            step = "?" if (first, second) in self.asked else _short(conditional[second, first])
            role, label = Role.POSTERIOR if lit else Role.PRIOR, say("branch", name=self.seconds[second], p=step)
            layers += [Segments(FORK, forks[first], SECOND, y, role=role), Note(SECOND, y, label, "left", role=role)]
            path = say("path", first=self.firsts[first], start=start, second=self.seconds[second], step=step)
            if self.third and lit:
                layers += [
                    Segments(SECOND, y, THIRD, y, role=Role.FOCUS),
                    Note(THIRD, y, self.third, "left", role=Role.FOCUS),
                ]
            if (first, second) in self.products:
                end = _short(product[second, first])
                text = say("worked", start=start, step=step, end=end) if self.worked else end
                layers.append(Note(1, y, text, "right", role=Role.ESTIMATE if lit else Role.PRIOR))
                path = say("path_product", path=path, end=end)
            said.append(path)
        about = say("about_tree", paths=said)
        return Plot(Axis(0, 1), Axis(0, 1), layers, framed=False, title=title, about=about)

    def _is_lit(self, first: int) -> bool:
        return first == self.lit[0] if self.lit else first in self.opened or not self.opened

    def _headings(self) -> list[Layer]:
        first, second = self.order[0], self.order[1]
        headings: list[Layer] = [Note(FIRST + 0.02, 1, f" P({first})", "left", role=Role.DATA)]
        if self.opened:
            headings.append(Note(SECOND, 1, f" P({second}|{first})", "left", role=Role.POSTERIOR))
        if self.third:
            headings.append(Note(THIRD, 1, " P(z|x, y)", "left", role=Role.FOCUS))
        if self.products:
            headings.append(Note(1, 1, "P(x, y)", "right", role=Role.ESTIMATE))
        return headings
