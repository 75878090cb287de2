"""What there is to say about one column, two columns of numbers, or two columns of categories."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from probtui.data.columns import Column
from probtui.data.dataset import Dataset, Reading
from probtui.data.files import Source
from probtui.data.fits import Fit, are_counts, fit_all, verdict
from probtui.math.estimation import goodness
from probtui.math.estimation.rounding import as_rounded
from probtui.math.moments.summaries import sample_correlation, sample_covariance, sample_mean, sample_sd
from probtui.math.numerics.arrays import Array
from probtui.model.cell_controls import JointTable, Table
from probtui.model.phrase import InputError, Phrase, excerpt, say

QUANTILES = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)
MOST_CATEGORIES = Table.SIDES[1]
PENGUIN_COLUMN = "body_mass_g"
OnProgress = Callable[[str, float], None]


@dataclass(frozen=True)
class Origin:
    """Which columns were read, and how."""

    dataset: Dataset
    indexes: Sequence[int]
    left_out: dict[str, list[int]]
    marks: list[str]
    missing_cells: Counter[str]

    @property
    def header_row(self) -> int | None:
        row = self.dataset.layout.header_row
        return None if row is None else row + 1


@dataclass(frozen=True)
class Study:
    origin: Origin
    n: int
    missing: int

    @property
    def names(self) -> list[str]:
        return [self.origin.dataset.names[index] for index in self.origin.indexes]

    def as_json(self) -> dict[str, Any]:
        origin, dataset = self.origin, self.origin.dataset
        kinds = (
            reason if reason in ("above", "blank") else "notes"
            for reason, rows in origin.left_out.items()
            for _ in rows
        )
        return {
            "n": self.n,
            "missing": self.missing,
            "format": dataset.sheet or dataset.encoding,
            "delimiter": dataset.delimiter or None,
            "decimal": origin.marks,
            "header_row": origin.header_row,
            "missing_cells": origin.missing_cells,
            "left_out": origin.left_out,
            "passed_over": Counter(kinds),
        }


@dataclass(frozen=True)
class OneColumn(Study):
    x: Array  # Sorted
    mean: float
    sd: float | None
    step: float | None  # That the values are rounded to: 0 if they are not, None if to significant digits
    lowest: float  # Where the first value's interval starts
    fits: list[Fit]
    unfitted: dict[str, str]  # The reason for each family that is left out

    @property
    def discrete(self) -> bool:
        return bool(self.fits) and self.fits[0].model.discrete

    @property
    def quantiles(self) -> dict[float, float]:
        return dict(zip(QUANTILES, goodness.sorted_quantiles(self.x, np.array(QUANTILES)).tolist(), strict=True))

    @property
    def verdict(self) -> Phrase:
        if self.fits:
            return verdict(self.fits, self.n)
        return say("data:verdict.unfitted" if self.unfitted else "data:verdict.constant")

    def as_json(self) -> dict[str, Any]:
        fields = ("family", "parameters", "log_likelihood", "aic", "gap", "adequate")
        return {
            "column": self.names[0],
            **super().as_json(),
            "mean": self.mean,
            "sd": self.sd,
            "median": self.quantiles[0.5],
            "min": self.x[0],
            "max": self.x[-1],
            "quantiles": {str(q): value for q, value in self.quantiles.items()},
            "kind": "counts" if self.discrete else "measurements",
            "fits": [{name: getattr(fit, name) for name in fields} for fit in self.fits],
            "rounded_to": self.step,
            "not_fitted": self.unfitted,
        }


@dataclass(frozen=True)
class TwoNumbers(Study):
    x: Array
    y: Array
    covariance: float
    correlation: float | None

    def as_json(self) -> dict[str, Any]:
        return {
            "columns": self.names,
            **super().as_json(),
            "covariance": self.covariance,
            "correlation": self.correlation,
        }


@dataclass(frozen=True)
class TwoCategories(Study):
    counts: JointTable

    def as_json(self) -> dict[str, Any]:
        table = self.counts
        labels = {"x_values": table.x_values, "y_values": table.y_values}
        return {
            "columns": self.names,
            **super().as_json(),
            **labels,
            "counts": np.array(table.weights, int),
            "joint": table.joint,
        }


@dataclass(frozen=True)
class Group:
    name: str
    n: int
    mean: float
    sd: float | None
    quartiles: tuple[float, ...]  # With the least and the greatest value at the ends


@dataclass(frozen=True)
class NumbersByCategory(Study):
    measured: str
    groups: list[Group]

    def as_json(self) -> dict[str, Any]:
        return {"columns": self.names, **super().as_json(), "groups": [vars(group) for group in self.groups]}


def default_columns(dataset: Dataset, any_will_do: bool) -> list[int]:
    """The one column of numbers. On a screen the first will do, as the user can change it."""
    if dataset.source.path is None:
        return [dataset.find(PENGUIN_COLUMN)]
    # A nameless first column beside named ones is the row index that pandas and R write.
    numeric = [
        index for index in dataset.numeric if index or dataset.names[0] != "1" or not dataset.layout.header
    ] or dataset.numeric
    if len(numeric) == 1 or (numeric and any_will_do):
        return numeric[:1]
    if not numeric and len(dataset.names) == 1:
        return list(dataset.names)
    if numeric and not dataset.layout.header:
        dataset.read(numeric[:1])  # If it is a list in uneven lines, that is the thing to say
    names = [excerpt(dataset.names[index]) for index in numeric or dataset.names]
    raise InputError(
        "data:which_column" if numeric else "data:no_numbers", names=names[:30] + ["…"] * (len(names) > 30)
    )


def study_of(dataset: Dataset, indexes: Sequence[int], progress: OnProgress = lambda step, share: None) -> Study:
    kind, markers = dataset.source.kind, dataset.markers
    if kind is not None and (kind == "categories") != (len(indexes) == 2) and (kind != "measurements"):
        raise InputError("data:kind_needs_two" if kind == "categories" else "data:kind_needs_one", kind=kind)
    progress("reading", 0)
    reading = dataset.read(indexes)
    columns = reading.columns
    numbers = [column.numbers() for column in columns if column.values is not None]
    if len(columns) == 1:
        origin = _origin(dataset, indexes, reading)
        del reading, columns  # The cells take more memory than the fits
        return _one_column(origin, numbers.pop(), progress)
    if len(numbers) == 2:
        return _two_numbers(_origin(dataset, indexes, reading), *numbers)
    if numbers and (kind or np.unique(numbers[0][~np.isnan(numbers[0])]).size > MOST_CATEGORIES):
        measured, label = sorted(columns, key=lambda column: column.values is None)
        groups = label.categories(MOST_CATEGORIES, markers)
        return _numbers_by_category(_origin(dataset, indexes, reading), measured, numbers[0], *groups)
    both = [column.categories(MOST_CATEGORIES, markers) for column in columns]
    return _two_categories(_origin(dataset, indexes, reading), columns, both)


def sample_study() -> Study:
    dataset = Dataset(Source())
    return study_of(dataset, default_columns(dataset, any_will_do=True))


def _origin(dataset: Dataset, indexes: Sequence[int], reading: Reading) -> Origin:
    marks = list(dict.fromkeys(column.mark for column in reading.columns if column.mark))
    missing = sum((column.missing for column in reading.columns), Counter[str]())
    return Origin(dataset, indexes, reading.left_out, marks, missing)


def _two_numbers(origin: Origin, x: Array, y: Array) -> TwoNumbers:
    both = ~(np.isnan(x) | np.isnan(y))
    if both.sum() < 2:
        raise InputError("data:no_pairs")
    x, y = x[both], y[both]
    return TwoNumbers(
        origin, x.size, both.size - x.size, x, y, sample_covariance(x, y, ddof=1), sample_correlation(x, y)
    )


def _numbers_by_category(origin: Origin, measured: Column, values: Array, names: list[str], codes: Array) -> Study:
    samples = {name: np.sort(values[(codes == code) & ~np.isnan(values)]) for code, name in enumerate(names)}
    groups = [
        Group(name, x.size, sample_mean(x), sample_sd(x), tuple(goodness.sorted_quantiles(x, np.linspace(0, 1, 5))))
        for name, x in samples.items()
        if x.size
    ]
    if not (n := sum(group.n for group in groups)):
        raise InputError("data:no_pairs")
    return NumbersByCategory(origin, n, values.size - n, measured.name, groups)


def _two_categories(origin: Origin, columns: list[Column], coded: list[tuple[list[str], Array]]) -> TwoCategories:
    (x_values, x), (y_values, y) = coded
    both = (x >= 0) & (y >= 0)
    if not both.any():
        raise InputError("data:no_pairs")
    counts = np.bincount(y[both] * len(x_values) + x[both], minlength=len(x_values) * len(y_values))
    weights = tuple(map(tuple, counts.reshape(len(y_values), -1).astype(float).tolist()))
    joint = JointTable(weights, columns[0].name, columns[1].name, tuple(x_values), tuple(y_values))
    return TwoCategories(origin, int(both.sum()), int((~both).sum()), joint)


def _one_column(origin: Origin, values: Array, progress: OnProgress) -> OneColumn:
    x, kind = np.sort(values[~np.isnan(values)]), origin.dataset.source.kind
    if not x.size:
        raise InputError("data:no_values", column=excerpt(origin.dataset.names[origin.indexes[0]]))
    summary = (origin, x.size, values.size - x.size, x, sample_mean(x), sample_sd(x))
    if x[-1] - x[0] <= 1e-100:
        return OneColumn(*summary, 0, x[0], [], {})
    data = as_rounded(x, whole=kind == "counts")
    if kind == "counts" and not (are_counts(data) and x[0] >= 0):
        raise InputError("data:not_counts")
    return OneColumn(*summary, data.step, data.low[0], *fit_all(data, kind, lambda share: progress("fitting", share)))
