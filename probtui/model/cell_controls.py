"""Controls that hold many numbers and are edited at a cursor: a list, a set of points, a table."""

import math
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar
from urllib.parse import unquote

from probtui.math.numerics.arrays import Array, normalised
from probtui.model.controls import Control, checked, spell_number, tidy
from probtui.model.expression import parse_number
from probtui.model.notation import joined_exponents
from probtui.model.phrase import InputError, Phrase, excerpt, say


def split_numbers(text: str) -> list[str]:
    """The entries of `1,2,3`, `[1, 2, 3]` or `1 2 3`."""
    text = joined_exponents(text.strip().removeprefix("[").removesuffix("]").strip())
    if re.search(r"[0-9],0[0-9]{2}\b|,.*[0-9] -[0-9]|[0-9] -[0-9].*,", text) or (
        re.search(r"[0-9],[0-9]", text) and re.search(r",\s", text)
    ):
        raise InputError("errors:ambiguous_list", text=excerpt(text))
    return text.removesuffix(",").split(",") if "," in text else text.split()


def _rescaling(name: str, weights: Sequence[float]) -> Phrase | None:
    """Counts are plainly weights; decimals may have been meant as probabilities."""
    if all(weight % 1 == 0 for weight in weights) or math.isclose(total := math.fsum(weights), 1):
        return None
    return say("errors:rescaled", name=name, total=total)


@dataclass(frozen=True)
class ManyNumbers(Control[tuple[float, ...]]):
    low: float
    high: float
    step: float
    _: KW_ONLY
    limits: tuple[float, float] = (-1e12, 1e12)
    sizes: tuple[int, int] = (0, 200)

    def parse(self, text: str) -> tuple[float, ...]:
        entries = split_numbers(text)
        self._check_size(len(entries))
        return self.valid(tuple(parse_number(entry) for entry in entries))

    def valid(self, values: tuple[float, ...]) -> tuple[float, ...]:
        self._check_size(len(values))
        return tuple(checked(self.name, value, self.limits) for value in values)

    def _check_size(self, size: int) -> None:
        fewest, most = self.sizes
        if not fewest <= size <= most:
            key = "errors:exact_size" if fewest == most else "errors:size"
            raise InputError(key, name=self.name, size=size, fewest=fewest, most=most)

    def spell(self, value: tuple[float, ...]) -> str:
        return ",".join(map(spell_number, value))

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"limits": self.limits, "sizes": self.sizes}

    def with_entry(self, values: tuple[float, ...], index: int, entry: float) -> tuple[float, ...]:
        return self.valid((*values[:index], entry, *values[index + 1 :]))

    def nudged(self, values: tuple[float, ...], index: int, steps: int) -> tuple[float, ...]:
        entry = values[index]
        low, high = (self.low, self.high) if self.low <= entry <= self.high else self.limits
        return self.with_entry(values, index, min(max(tidy(round(entry + steps * self.step, 12)), low), high))


@dataclass(frozen=True)
class Numbers(ManyNumbers):
    """An ordered list. `+` and `-` move an entry by `step` between `low` and `high`."""

    kind = "list"

    _: KW_ONLY
    sizes: tuple[int, int] = (2, 12)
    weights: bool = False  # They will be normalised, so they may not all be zero

    def valid(self, values: tuple[float, ...]) -> tuple[float, ...]:
        values = super().valid(values)
        if self.weights and not any(values):
            raise InputError("errors:all_zero", name=self.name)
        return values

    def remark(self, value: tuple[float, ...]) -> Phrase | None:
        return _rescaling(self.name, value) if self.weights else None


@dataclass(frozen=True)
class Points(ManyNumbers):
    """Points on a line. The cursor moves by `step` between `low` and `high`, or as far as the points go."""

    kind = "points"


@dataclass(frozen=True)
class JointTable:
    """Weights with rows for Y and columns for X, and optionally names for both and for their values."""

    weights: tuple[tuple[float, ...], ...]
    x_name: str = "X"
    y_name: str = "Y"
    x_values: tuple[str, ...] = ()
    y_values: tuple[str, ...] = ()

    @property
    def joint(self) -> Array:
        return normalised(self.weights)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.weights), len(self.weights[0])

    @property
    def column_names(self) -> tuple[str, ...]:
        return self.x_values or tuple(str(number) for number in range(1, self.shape[1] + 1))

    @property
    def row_names(self) -> tuple[str, ...]:
        return self.y_values or tuple(str(number) for number in range(1, self.shape[0] + 1))


@dataclass(frozen=True)
class Table(Control[JointTable]):
    r"""A joint table, typed as `1,2;3,4` or with names as `Y\X,a,b;c,1,2;d,3,4`."""

    kind = "table"
    SIDES: ClassVar[tuple[int, int]] = (2, 8)
    SMALLEST: ClassVar[float] = 1e-100  # Products of two cells must not underflow to an impossible event
    LARGEST: ClassVar[float] = 1e15

    def parse(self, text: str) -> JointTable:
        lines = [line for line in text.split(";") if line.strip()]
        self._check_side(len(lines) - ("\\" in text))
        if "\\" not in lines[0]:
            return self.valid(JointTable(self._weights([split_numbers(line) for line in lines])))
        (corner, *x_values), *rows = (line.split(",") for line in lines)
        y_name, _, x_name = corner.partition("\\")
        weights = self._weights([row[1:] for row in rows])
        if len(x_values) != len(weights[0]):
            raise InputError("errors:ragged")
        x_names, y_names = tuple(map(_unescape, x_values)), tuple(_unescape(row[0]) for row in rows)
        return self.valid(JointTable(weights, _unescape(x_name) or "X", _unescape(y_name) or "Y", x_names, y_names))

    def _weights(self, rows: list[list[str]]) -> tuple[tuple[float, ...], ...]:
        if len({len(row) for row in rows}) > 1:
            raise InputError("errors:ragged")
        self._check_side(len(rows[0]))
        return tuple(tuple(map(parse_number, row)) for row in rows)

    def _check_side(self, size: int) -> None:
        if not self.SIDES[0] <= size <= self.SIDES[1]:
            raise InputError("errors:table_size", fewest=self.SIDES[0], most=self.SIDES[1])

    def valid(self, table: JointTable) -> JointTable:
        cells = [weight for row in table.weights for weight in row]
        if min(cells) < 0:
            raise InputError("errors:negative", name=self.name, value=min(cells))
        if not any(cells):
            raise InputError("errors:all_zero", name=self.name)
        for weight in filter(None, cells):
            checked(self.name, weight, (self.SMALLEST, self.LARGEST))
        return table

    def spell(self, value: JointTable) -> str:
        rows = [[spell_number(weight) for weight in row] for row in value.weights]
        if value.x_values:
            header = [f"{_escape(value.y_name)}\\{_escape(value.x_name)}", *map(_escape, value.x_values)]
            rows = [header, *([_escape(name), *row] for name, row in zip(value.y_values, rows, strict=True))]
        return ";".join(",".join(row) for row in rows)

    def remark(self, value: JointTable) -> Phrase | None:
        return _rescaling(self.name, [weight for row in value.weights for weight in row])

    def as_json(self, value: JointTable) -> Any:
        return value.joint

    def asking_for(self, table: JointTable, row: int, column: int) -> tuple[str, Phrase]:
        """A cell's name, and what typing it does."""
        return f"P({table.column_names[column]}, {table.row_names[row]})", say("screens:guide.cell")

    def nudged(self, table: JointTable, row: int, column: int, steps: int) -> JointTable:
        """A step is a round weight near 1% of the total."""
        unit = 10.0 ** round(math.log10(sum(map(sum, table.weights))) - 2)
        weight = tidy(table.weights[row][column] + steps * unit)
        return self._with_weight(table, row, column, weight if weight > unit * 1e-9 else 0.0)

    def with_probability(self, table: JointTable, row: int, column: int, probability: float) -> JointTable:
        """Give one cell this probability; the others share the rest in their present proportions."""
        checked(self.name, probability, (0, 1))
        if probability == 1:
            empty = replace(table, weights=tuple((0.0,) * len(line) for line in table.weights))
            return self._with_weight(empty, row, column, 1.0)
        rest = sum(map(sum, self._with_weight(table, row, column, 0.0).weights))
        return self._with_weight(table, row, column, tidy(rest * probability / (1 - probability)))

    def _with_weight(self, table: JointTable, row: int, column: int, weight: float) -> JointTable:
        weights = [list(line) for line in table.weights]
        weights[row][column] = weight
        return self.valid(replace(table, weights=tuple(map(tuple, weights))))


def _escape(name: str) -> str:
    return "".join(f"%{ord(character):02X}" if character in "%,;\\" else character for character in name)


def _unescape(name: str) -> str:
    return unquote(name.strip())
