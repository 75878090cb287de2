"""Reads painted cells back into data. It knows only what characters look like, and the numbers on the axes."""

import re
import unicodedata

import numpy as np

from probtui.model.layers import Role
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.palette import LEVELS, ink_of, tint_of
from probtui.plot.picture import paint_picture

# The places of braille dots 1 to 8: the column, and the row from the top.
DOTS = {"1": (0, 0), "2": (0, 1), "3": (0, 2), "7": (0, 3), "4": (1, 0), "5": (1, 1), "6": (1, 2), "8": (1, 3)}
QUADRANTS = dict(re.findall("(.)([a-d]+)", "▘a ▝b ▖c ▗d ▀ab ▄cd ▌ac ▐bd ▚ad ▞bc ▛abc ▜abd ▙acd ▟bcd █abcd"))


def painted(picture, size=(70, 22), look=None):
    canvas = Canvas(*size)
    paint_picture(canvas, picture, look or Look())
    return canvas


def inked_places(character):
    """Where a character has ink, across and down, as shares of its cell."""
    if (name := unicodedata.name(character, "")).startswith("BRAILLE PATTERN DOTS"):
        return [((DOTS[dot][0] + 0.5) / 2, (DOTS[dot][1] + 0.5) / 4) for dot in name.partition("-")[2]]
    if character in QUADRANTS:
        return [(0.25 + 0.5 * (part in "bd"), 0.25 + 0.5 * (part in "cd")) for part in QUADRANTS[character]]
    return [(0.5, 0.5)] * (character != " ")


class PlotReader:
    """Ticks give the scale to within a cell, so the axes' own ends are used once the ticks have confirmed them."""

    def __init__(self, plot, size=(70, 22), look=None):
        self.plot, self.canvas = plot, painted(plot, size, look)
        self.lines = lines = self.canvas.lines()
        self.floor = next(y for y, line in enumerate(lines) if re.search(r"└|^ *\+[-+]{5}", line))
        self.left = len(lines[self.floor]) - len(lines[self.floor].lstrip()) + 1
        self.top = next(y for y, line in enumerate(lines) if line[self.left - 1 : self.left] in tuple("│┤|+"))
        self.width, self.height = len(lines[self.floor]) - self.left, self.floor - self.top
        self.cell = ((plot.x.high - plot.x.low) / self.width, (plot.y.high - plot.y.low) / self.height)

    def value(self, column, row):
        return self.plot.x.low + (column - self.left) * self.cell[0], self.plot.y.low + (self.floor - row) * self.cell[
            1
        ]

    def tick_errors(self):
        """How far each tick mark lies from its label's value, in cells."""
        marks = [x for x, character in enumerate(self.lines[self.floor]) if character == "┬"]
        labels = [float(word.replace("−", "-")) for word in self.lines[self.floor + 1].split()]
        errors = [(self.value(x + 0.5, 0)[0] - label) / self.cell[0] for x, label in zip(marks, labels, strict=False)]
        for y, line in enumerate(self.lines):
            if "┤" in line:
                label = float(line.partition("┤")[0].replace("−", "-"))
                errors.append((self.value(0, y + 0.5)[1] - label) / self.cell[1])
        return np.abs(errors)

    def _cells(self):
        for y in range(self.top, self.floor):
            for x in range(self.left, self.left + self.width):
                yield x, y, self.lines[y][x : x + 1] or " "

    def points(self, role=Role.DATA):
        """The data coordinates of all ink in a role's colour."""
        cells = (cell for cell in self._cells() if self.canvas.ink[cell[1], cell[0]] & 255 == ink_of(role))
        found = [self.value(x + dx, y + dy) for x, y, character in cells for dx, dy in inked_places(character)]
        return np.array(found).reshape(-1, 2).T

    def fill(self, role=Role.DATA):
        """The middle of each column, and how much of its height is washed with a role's colour."""
        heights, tints = np.zeros(self.width), range(tint_of(role), tint_of(role) + LEVELS)
        for x, y, character in self._cells():
            if self.canvas.ink[y, x] in tints and character in "▁▂▃▄▅▆▇":
                heights[x - self.left] += ("▁▂▃▄▅▆▇".index(character) + 1) / 8
            else:
                heights[x - self.left] += self.canvas.paper[y, x] in tints
        return self.value(self.left + np.arange(self.width) + 0.5, 0)[0], heights * self.cell[1]
