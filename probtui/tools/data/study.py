"""What there is to say about one column, two columns of numbers, or two columns of categories."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from probtui.math import fitting, goodness
from probtui.math.arrays import Array
from probtui.math.distributions import Distribution
from probtui.math.moments import sample_correlation, sample_covariance, sample_mean, sample_sd
from probtui.model.cell_controls import JointTable
from probtui.model.cell_controls import Table as TableControl
from probtui.model.phrase import InputError, Phrase, excerpt, say
from probtui.tools.data.columns import categories_in, has_few_values, numbers_in
from probtui.tools.data.table import Column, Table
from probtui.tools.families import FAMILIES, FAMILY_LABELS

QUANTILES = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)
MOST_CATEGORIES = TableControl.SIDES[1]
FEWEST_TO_JUDGE = 20
PENGUIN_COLUMN = "body_mass_g"
# Rough 1% points of √n times the Kolmogorov–Smirnov distance. A fitted centre and width make it smaller.
CRITICAL_GAP, CRITICAL_GAPS = 1.1, {"uniform": 1.63, "discrete_uniform": 1.63, "exponential": 1.31, "pareto": 1.31}
Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Fit:
    family: str
    parameters: dict[str, float]
    model: Distribution
    log_likelihood: float
    aic: float
    gap: float
    allowed_gap: float
    extreme: float | None

    @property
    def label(self) -> Phrase:
        return FAMILY_LABELS[self.family]

    @property
    def adequate(self) -> bool:
        return self.gap <= self.allowed_gap and self.extreme is None


@dataclass(frozen=True)
class Study:
    table: Table
    indexes: Sequence[int]
    n: int
    missing: int

    @property
    def names(self) -> list[str]:
        return [self.table.names[index] for index in self.indexes]

    def as_json(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "missing": self.missing,
            "format": self.table.rows.format,
            "passed_over": self.table.passed_over,
        }


@dataclass(frozen=True)
class OneColumn(Study):
    x: Array  # Sorted
    mean: float
    sd: float | None
    discrete: bool
    fits: list[Fit]

    @property
    def quantiles(self) -> dict[float, float]:
        return dict(zip(QUANTILES, goodness.sorted_quantiles(self.x, np.array(QUANTILES)).tolist(), strict=True))

    @property
    def verdict(self) -> Phrase:
        if not self.fits:
            return say("data:verdict.constant")
        best = self.fits[0]
        numbers = {"best": best.label, "gap": best.gap, "allowed": best.allowed_gap, "extreme": best.extreme}
        if self.n < FEWEST_TO_JUDGE:
            return say("data:verdict.few", **numbers)
        if best.adequate:
            return say("data:verdict.fits", **numbers)
        flaw = say("data:verdict.gap" if best.gap > best.allowed_gap else "data:verdict.extreme", **numbers)
        other = next((fit.label for fit in self.fits if fit.adequate), None)
        return say("data:verdict.other" if other else "data:verdict.none", flaw=flaw, other=other, **numbers)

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


def default_columns(table: Table, any_will_do: bool) -> list[int]:
    """The one column of numbers. On a screen the first will do, as the user can change it."""
    if table.source.path is None:
        return [table.find(PENGUIN_COLUMN)]
    # A nameless first column beside named ones is the row index that pandas and R write.
    numeric = [
        index for index in table.numeric if index or table.names[0] != "1" or not table.outline.header
    ] or table.numeric
    if len(numeric) == 1 or (numeric and any_will_do):
        return numeric[:1]
    if not numeric and len(table.names) == 1:
        return list(table.names)
    names = [excerpt(table.names[index]) for index in numeric or table.names]
    raise InputError(
        "data:which_column" if numeric else "data:no_numbers", names=names[:30] + ["…"] * (len(names) > 30)
    )


def study_of(table: Table, indexes: Sequence[int], progress: Progress = lambda step, share: None) -> Study:
    columns = table.read(indexes, lambda share: progress("reading", share))
    if len(columns) == 1:
        return _one_column(table, indexes, numbers_in(columns.pop(), table), progress)
    if all(index in table.numeric for index in indexes) and table.source.kind != "categories":
        x, y = (numbers_in(column, table) for column in columns)
        both = ~(np.isnan(x) | np.isnan(y))
        if both.sum() < 2:
            raise InputError("data:no_pairs")
        x, y = x[both], y[both]
        covariance = sample_covariance(x, y, ddof=1)
        return TwoNumbers(table, indexes, x.size, both.size - x.size, x, y, covariance, sample_correlation(x, y))
    for measured, label, index in zip(columns, columns[::-1], indexes, strict=True):
        if (
            index in table.numeric
            and table.source.kind != "categories"
            and not has_few_values(measured, MOST_CATEGORIES)
        ):
            return _numbers_by_category(table, indexes, measured, label)
    return _two_categories(table, indexes, columns)


def _numbers_by_category(table: Table, indexes: Sequence[int], measured: Column, label: Column) -> NumbersByCategory:
    values, (names, codes) = numbers_in(measured, table), categories_in(label, MOST_CATEGORIES)
    samples = {name: np.sort(values[(codes == code) & ~np.isnan(values)]) for code, name in enumerate(names)}
    groups = [
        Group(name, x.size, sample_mean(x), sample_sd(x), tuple(goodness.sorted_quantiles(x, np.linspace(0, 1, 5))))
        for name, x in samples.items()
        if x.size
    ]
    if not (n := sum(group.n for group in groups)):
        raise InputError("data:no_pairs")
    return NumbersByCategory(table, indexes, n, values.size - n, measured.name, groups)


def _two_categories(table: Table, indexes: Sequence[int], columns: list[Column]) -> TwoCategories:
    (x_values, x), (y_values, y) = (categories_in(column, MOST_CATEGORIES) for column in columns)
    both = (x >= 0) & (y >= 0)
    if not both.any():
        raise InputError("data:no_pairs")
    counts = np.bincount(y[both] * len(x_values) + x[both], minlength=len(x_values) * len(y_values))
    weights = tuple(map(tuple, counts.reshape(len(y_values), -1).astype(float).tolist()))
    joint = JointTable(weights, columns[0].name, columns[1].name, tuple(x_values), tuple(y_values))
    return TwoCategories(table, indexes, int(both.sum()), int((~both).sum()), joint)


def _one_column(table: Table, indexes: Sequence[int], values: Array, progress: Progress) -> OneColumn:
    x = np.sort(values[~np.isnan(values)])
    if not x.size:
        raise InputError("data:no_values", column=excerpt(table.names[indexes[0]]))
    whole = bool(x[0] >= 0 and x[-1] < 1e9 and (x == np.round(x)).all())
    if table.source.kind == "counts" and not whole:
        raise InputError("data:not_counts")
    # Whole numbers far from 0, such as masses in grams, are more often rounded measurements than counts.
    discrete = table.source.kind == "counts" or (
        table.source.kind is None and whole and bool(x[0] <= 10 or x[-1] <= 100)
    )
    fitters = (fitting.DISCRETE if discrete else fitting.CONTINUOUS) if x[-1] - x[0] > 1e-100 else ()
    fits = []
    for done, fitter in enumerate(fitters):
        progress("fitting", done / len(fitters))
        fits.append(_fit(fitter, x))
    ranked = sorted((fit for fit in fits if fit), key=lambda fit: fit.aic)
    return OneColumn(table, indexes, x.size, values.size - x.size, x, sample_mean(x), sample_sd(x), discrete, ranked)


def _fit(fitter: Callable[[Array], fitting.Parameters], x: Array) -> Fit | None:
    family = FAMILIES[fitter.__name__]
    try:
        with np.errstate(all="raise", under="ignore"):
            estimates = fitter(x)
    except ArithmeticError:  # The values are too close together, for their size, to tell this family's parameters
        return None
    if estimates is None or not all(
        one.allowed[0] <= value <= one.allowed[1] for one, value in zip(family.parameters, estimates, strict=True)
    ):
        return None
    parameters = {one.name: value for one, value in zip(family.parameters, estimates, strict=True)}
    model = family.distribution(parameters)
    log_likelihood = goodness.log_likelihood(model, x)
    allowed = goodness.allowed_gap(x.size, CRITICAL_GAPS.get(family.name, CRITICAL_GAP))
    score, gap = goodness.aic(log_likelihood, len(parameters)), goodness.largest_gap(model, x)
    return Fit(
        family.name, parameters, model, log_likelihood, score, gap, allowed, goodness.unexplained_extreme(model, x)
    )
