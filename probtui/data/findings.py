"""What a study of one or two columns finds, and its JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from probtui.data.fits import Fit, verdict
from probtui.data.table import Table
from probtui.math.estimation import goodness
from probtui.math.information.calibration import calibration_error
from probtui.math.numerics.arrays import Array
from probtui.math.uncertainty import scoring
from probtui.math.uncertainty.differences import Difference, McNemar, TTest
from probtui.math.uncertainty.sample_intervals import (
    Interval,
    quantile_interval,
    t_interval,
    wilson_interval,
)
from probtui.model import cell_controls
from probtui.model.cell_controls import JointTable
from probtui.model.phrase import Phrase, say

QUANTILES = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)
LEVEL, LEVELS = 0.95, (0.01, 0.999999)


@dataclass(frozen=True)
class Origin:
    """Which columns were read, and how."""

    dataset: Table
    indexes: Sequence[int]
    left_out: dict[str, list[int]]
    marks: list[str]
    missing_cells: Counter[str]

    @cached_property
    def are_numbers(self) -> bool:
        """Yes and no count as 1 and 0."""
        return all(index in self.dataset.numeric or self.dataset.is_yes_or_no(index) for index in self.indexes)


@dataclass(frozen=True)
class Study:
    origin: Origin
    n: int
    missing: int
    level: float = field(default=LEVEL, kw_only=True)
    # Where its two columns can also be read as numbers in two groups.
    grouped: "NumbersByCategory | None" = field(default=None, kw_only=True)

    @property
    def lesson(self) -> str | None:
        """The one behind its intervals, if it has any."""
        return self.grouped.lesson if self.grouped else None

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
            **(replace(self.grouped, level=self.level).as_json() if self.grouped else {}),
            "n": self.n,
            "missing": self.missing,
            "format": dataset.format,
            "delimiter": dataset.delimiter or None,
            "decimal": origin.marks,
            "header_row": dataset.header_row,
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
    standard_error: float | None
    ones: int | None  # How many there are, if every value is 0 or 1

    @property
    def lesson(self) -> str:
        return "confidence-interval"

    @property
    def mean_interval(self) -> Interval | None:
        return t_interval(self.mean, self.standard_error, self.n - 1, self.level) if self.standard_error else None

    @cached_property
    def quantile_intervals(self) -> dict[float, tuple[float | None, float | None]]:
        return {q: quantile_interval(self.x, q, self.level) for q in QUANTILES}

    def _certainty(self) -> dict[str, Any]:
        intervals: dict[str, Any] = {str(q): ends for q, ends in self.quantile_intervals.items()}
        reasons = {f"intervals.{q}": "too_few" for q, ends in intervals.items() if None in ends}
        if not self.standard_error:
            reasons["intervals.mean"] = why_no_t(self.standard_error)
        if self.standard_error is None:
            reasons["standard_error"] = "one_value"
        found = {"level": self.level, "standard_error": self.standard_error}
        if self.ones is not None:
            found["proportion"] = self.ones / self.n
            intervals["proportion"] = wilson_interval(self.ones, self.n, self.level)
        return found | {"intervals": {"mean": self.mean_interval, **intervals}, "reasons": reasons}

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
            **self._certainty(),
        }


@dataclass(frozen=True)
class TwoNumbers(Study):
    x: Array
    y: Array
    covariance: float | None
    correlation: float | None

    def as_json(self) -> dict[str, Any]:
        return {
            **super().as_json(),
            "columns": self.names,
            "covariance": self.covariance,
            "correlation": self.correlation,
        }


@dataclass(frozen=True)
class TwoCategories(Study):
    counts: JointTable

    @property
    def fits_lessons(self) -> bool:
        return max(self.counts.shape) <= cell_controls.Table.SIDES[1]

    def as_json(self) -> dict[str, Any]:
        table = self.counts
        labels = {"x_values": table.x_values, "y_values": table.y_values}
        return {
            **super().as_json(),
            "columns": self.names,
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
    difference: TTest | None  # If there are two

    @property
    def lesson(self) -> str | None:
        return "hypothesis-test" if self.difference else None

    def as_json(self) -> dict[str, Any]:
        found = {"columns": self.names, **super().as_json(), "groups": [vars(group) for group in self.groups]}
        return found | (_compared(self.difference, self.level) if self.difference else {})


@dataclass(frozen=True)
class Paired(TwoNumbers):
    difference: Difference

    @property
    def differences(self) -> Array:
        return np.sort(self.x - self.y)

    @property
    def lesson(self) -> str:
        return "hypothesis-test"

    def as_json(self) -> dict[str, Any]:
        counts = {"pairs": vars(self.difference)} if isinstance(self.difference, McNemar) else {}
        return super().as_json() | counts | _compared(self.difference, self.level)


@dataclass(frozen=True)
class Calibration(TwoNumbers):
    """The probabilities are x and the labels y, in whichever order they were named."""

    brier: float
    log_loss: float
    auc: float | None
    bins: list[scoring.Bin]

    @property
    def lesson(self) -> str:
        return "calibration"

    @property
    def ece(self) -> float:
        return calibration_error(*np.transpose([(one.n, one.predicted, one.observed) for one in self.bins]))

    @property
    def intervals(self) -> list[Interval]:
        return [wilson_interval(one.positives, one.n, self.level) for one in self.bins]

    @property
    def reasons(self) -> dict[str, str]:
        found = {"auc": "one_class"} if self.auc is None else {}
        return found | ({"log_loss": "certain_and_wrong"} if self.log_loss == np.inf else {})

    def as_json(self) -> dict[str, Any]:
        bins = [
            vars(one) | {"observed": one.observed, "interval": ends}
            for one, ends in zip(self.bins, self.intervals, strict=True)
        ]
        scores = {name: getattr(self, name) for name in ("brier", "log_loss", "auc", "ece", "level", "reasons")}
        return super().as_json() | scores | {"reliability": bins}


def why_no_t(error: float | None) -> str:
    return "one_value" if error is None else "no_spread"


def _compared(difference: Difference, level: float) -> dict[str, Any]:
    found = {"mean": difference.mean, "interval": difference.interval(level), "p_value": difference.p_value}
    reasons = {}
    if isinstance(difference, TTest) and not difference.error:
        reasons = dict.fromkeys(("difference.interval", "difference.p_value"), why_no_t(difference.error))
    return {"level": level, "difference": found | {"method": difference.method}, "reasons": reasons}
