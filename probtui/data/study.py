"""Which study suits the chosen columns, and making it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from probtui.data.columns import Column, NumberColumn
from probtui.data.files import Source
from probtui.data.findings import (
    Calibration,
    Group,
    NumbersByCategory,
    OneColumn,
    Origin,
    Paired,
    Study,
    TwoCategories,
    TwoNumbers,
)
from probtui.data.fits import are_counts, fit_all
from probtui.data.opening import open_table
from probtui.data.table import Reading, Table
from probtui.math.estimation import goodness
from probtui.math.estimation.rounding import as_rounded
from probtui.math.information.calibration import brier_score
from probtui.math.moments.summaries import sample_correlation, sample_covariance, sample_mean, sample_sd
from probtui.math.numerics.arrays import Array
from probtui.math.uncertainty import scoring
from probtui.math.uncertainty.differences import mcnemar, paired_t, welch_t
from probtui.math.uncertainty.sample_intervals import (
    error_of_mean,
    is_binary,
)
from probtui.model.cell_controls import JointTable
from probtui.model.phrase import InputError, excerpt

MOST_CATEGORIES = 30
MOST_CODES = 8  # Beside categories, a column with no more different numbers is read as categories too
PENGUIN_COLUMN = "body_mass_g"
OnProgress = Callable[[str, float], None]
AnyColumn = Column | NumberColumn


def _without_index(dataset: Table, indexes: Iterable[int]) -> list[int]:
    """A nameless first column beside named ones is the row index that pandas and R write."""
    return [index for index in indexes if index or dataset.names[0] != "1" or not dataset.is_named]


def default_columns(dataset: Table, any_will_do: bool) -> list[int]:
    """The one column of numbers. On a screen the first will do, as the user can change it."""
    if dataset.source.path is None:
        return [dataset.find(PENGUIN_COLUMN)]
    numeric = _without_index(dataset, dataset.numeric) or dataset.numeric
    numeric = numeric or list(filter(dataset.is_yes_or_no, dataset.names))
    if len(numeric) == 1 or (numeric and any_will_do):
        return numeric[:1]
    if not numeric and len(dataset.names) == 1:
        return list(dataset.names)
    if numeric and not dataset.is_named:
        dataset.read(numeric[:1])  # If it is a list in uneven lines, that is the thing to say
    names = [excerpt(dataset.names[index]) for index in numeric or dataset.names]
    raise InputError(
        "data:which_column" if numeric else "data:no_numbers", names=names[:30] + ["…"] * (len(names) > 30)
    )


def study_of(dataset: Table, indexes: Sequence[int], progress: OnProgress = lambda step, share: None) -> Study:
    kind, markers = dataset.source.kind, dataset.source.missing
    if kind is not None and (kind == "categories") != (len(indexes) == 2) and (kind != "measurements"):
        raise InputError("data:kind_needs_two" if kind == "categories" else "data:kind_needs_one", kind=kind)
    progress("reading", 0)
    reading = dataset.read(indexes)
    columns = reading.columns
    if len(columns) == 1:
        numbers = [_as_numbers(columns[0], dataset.source)]
        origin = _origin(dataset, indexes, reading)
        del reading, columns  # The cells take more memory than the fits
        return _one_column(origin, numbers.pop(), progress)
    numbers = [column.numbers() for column in columns if column.values is not None]
    if len(numbers) == 2:
        return _with_coded_groups(_two_numbers(_origin(dataset, indexes, reading), numbers[0], numbers[1]))
    measured, label = sorted(columns, key=lambda column: column.values is None)
    if numbers and (kind or _has_many_values(numbers[0])):
        groups = label.categories(MOST_CATEGORIES, markers)
        return _numbers_by_category(_origin(dataset, indexes, reading), measured.name, numbers[0], *groups)
    both = [column.categories(MOST_CATEGORIES, markers) for column in columns]
    origin, groups, grouped = _origin(dataset, indexes, reading), both[label is columns[1]], None
    if numbers and len(groups[0]) == 2:
        grouped = _numbers_by_category(origin, measured.name, numbers[0], *groups)
    return _two_categories(origin, columns, both, grouped if grouped and grouped.difference else None)


def experiment_of(dataset: Table, indexes: Sequence[int], job: str) -> Paired | Calibration:
    """`job` is `paired` or `calibration`."""
    if dataset.source.kind:
        raise InputError("data:not_together", first="kind", second=job)
    indexes = indexes or (list(dataset.names) if len(dataset.names) == 2 else _without_index(dataset, dataset.names))
    if len(set(indexes)) != 2:
        raise InputError("data:needs_two", option=job)
    reading = dataset.read(indexes)
    x, y = (_as_numbers(column, dataset.source) for column in reading.columns)
    pair = _two_numbers(_origin(dataset, indexes, reading), x, y, fewest=1)
    x, y, names = pair.x, pair.y, [excerpt(name) for name in pair.names]
    if job == "paired":
        return Paired(**vars(pair), difference=mcnemar(x, y) if is_binary(x) and is_binary(y) else paired_t(x, y))
    if is_binary(x) and not is_binary(y):
        x, y, names = y, x, names[::-1]
        pair = replace(pair, x=x, y=y, origin=replace(pair.origin, indexes=indexes[::-1]))
    if not is_binary(y):
        raise InputError("data:not_labels", column=names[1], value=y[(y != 0) & (y != 1)][0])
    if (beyond := x[(x < 0) | (x > 1)]).size:
        raise InputError("data:not_probabilities", column=names[0], value=beyond[0])
    brier, log_loss, auc = brier_score(x, y), scoring.log_loss(x, y), scoring.auc(x, y)
    return Calibration(**vars(pair), brier=brier, log_loss=log_loss, auc=auc, bins=scoring.filled_bins(x, y))


def _as_numbers(column: AnyColumn, source: Source) -> Array:
    if isinstance(column, Column) and column.is_yes_or_no(source.missing or ()):
        return column.truths(source.missing or ())
    if column.values is None:
        column.convert(source.decimal, (), source.missing or ())
    return column.numbers()


def _has_many_values(values: Array) -> bool:
    return any(np.unique(x[~np.isnan(x)]).size > MOST_CODES for x in (values[:1000], values))


def sample_study() -> Study:
    dataset = open_table(Source())
    return study_of(dataset, default_columns(dataset, any_will_do=True))


def _origin(dataset: Table, indexes: Sequence[int], reading: Reading) -> Origin:
    marks = list(dict.fromkeys(column.mark for column in reading.columns if column.mark))
    missing = sum((column.missing for column in reading.columns), Counter[str]())
    return Origin(dataset, indexes, reading.left_out, marks, missing)


def _two_numbers(origin: Origin, x: Array, y: Array, fewest: int = 2) -> TwoNumbers:
    both = ~(np.isnan(x) | np.isnan(y))
    if both.sum() < fewest:
        raise InputError("data:no_pairs")
    x, y = x[both], y[both]
    covariance = sample_covariance(x, y, ddof=1) if x.size > 1 else None
    return TwoNumbers(origin, x.size, both.size - x.size, x, y, covariance, sample_correlation(x, y))


def _with_coded_groups(pair: TwoNumbers) -> TwoNumbers:
    """A column of 0 and 1 beside other numbers marks two groups."""
    if is_binary(pair.x) == is_binary(pair.y):
        return pair
    (name, values), (label, codes) = sorted(
        zip(pair.names, (pair.x, pair.y), strict=True), key=lambda x: is_binary(x[1])
    )
    grouped = _numbers_by_category(pair.origin, name, values, [f"{label} = 0", f"{label} = 1"], codes)
    return replace(pair, grouped=grouped) if grouped.difference else pair


def _numbers_by_category(
    origin: Origin, measured: str, values: Array, names: list[str], codes: Array
) -> NumbersByCategory:
    samples = {name: np.sort(values[(codes == code) & ~np.isnan(values)]) for code, name in enumerate(names)}
    groups = [
        Group(name, x.size, sample_mean(x), sample_sd(x), tuple(goodness.sorted_quantiles(x, np.linspace(0, 1, 5))))
        for name, x in samples.items()
        if x.size
    ]
    if not (n := sum(group.n for group in groups)):
        raise InputError("data:no_pairs")
    difference = welch_t(*(samples[group.name] for group in groups)) if len(groups) == 2 else None
    return NumbersByCategory(origin, n, values.size - n, measured, groups, difference)


def _two_categories(
    origin: Origin,
    columns: Sequence[AnyColumn],
    coded: list[tuple[list[str], Array]],
    grouped: NumbersByCategory | None,
) -> TwoCategories:
    (x_values, x), (y_values, y) = coded
    both = (x >= 0) & (y >= 0)
    if not both.any():
        raise InputError("data:no_pairs")
    counts = np.bincount(y[both] * len(x_values) + x[both], minlength=len(x_values) * len(y_values))
    weights = tuple(map(tuple, counts.reshape(len(y_values), -1).astype(float).tolist()))
    joint = JointTable(weights, columns[0].name, columns[1].name, tuple(x_values), tuple(y_values))
    return TwoCategories(origin, int(both.sum()), int((~both).sum()), joint, grouped=grouped)


def _one_column(origin: Origin, values: Array, progress: OnProgress) -> OneColumn:
    x, kind = np.sort(values[~np.isnan(values)]), origin.dataset.source.kind
    if not x.size:
        raise InputError("data:no_values", column=excerpt(origin.dataset.names[origin.indexes[0]]))
    summary = (origin, x.size, values.size - x.size, x, sample_mean(x), sample_sd(x))
    certainty = (error_of_mean(x), int(x.sum()) if is_binary(x) else None)
    if x[-1] - x[0] <= 1e-100:
        return OneColumn(*summary, 0, x[0], [], {}, *certainty)
    data = as_rounded(x, whole=kind == "counts")
    if kind == "counts" and not (are_counts(data) and x[0] >= 0):
        raise InputError("data:not_counts")
    fits = fit_all(data, kind, lambda share: progress("fitting", share))
    return OneColumn(*summary, data.step, data.low[0], *fits, *certainty)
