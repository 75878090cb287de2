"""Rows that sum up other rows. The arithmetic is the evidence; a label only says where to look."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array

STATISTICS: dict[str, Callable[[Array], Any]] = {
    r".*(totals?\b|\bsum\b|summe|gesamt|합 ?계|총 ?계|소 ?계|총합).*|all|overall|전 ?체|계": np.sum,
    r".*(\bmean\b|\baverage\b|\bavg\b|평 ?균).*": np.mean,
    r"sd|std\.? ?(dev\.?)?|standard deviation|표준 ?편차": lambda x: np.std(x, ddof=x.size > 1),
    "median|중앙값": np.median, "count|개수": np.size, "min(imum)?|최솟값": np.min, "max(imum)?|최댓값": np.max,
}  # fmt: skip
# How surprising an unlabelled sum has to be to be asked about, and to be taken for a total. 1 + 2 = 3 scores 2.4.
POSSIBLE, CERTAIN = 4, 10
LONGEST_BLOCK = 20_000


def statistic_named(label: str) -> Callable[[Array], Any] | None:
    label = label.removesuffix(":")[:60].lower()
    return next((statistic for words, statistic in STATISTICS.items() if re.fullmatch(words, label)), None)


def summary_rows(values: Array, labels: Mapping[int, str], last_has_gap: bool) -> tuple[list[int], list[int]]:
    """Among rows of numbers, those that are summaries and those that may be."""
    categories = {label for row, label in labels.items() if labels.get(row + 1) == label}
    sure, doubtful = _labelled(values, {row: label for row, label in sorted(labels.items()) if label not in categories})
    rest = np.delete(np.arange(len(values)), sure + doubtful)
    numbers = values[rest] if sure or doubtful else values
    for totals in ({-1: slice(-1)}, {0: slice(1, None)}, _subtotals(numbers[:LONGEST_BLOCK, 0].tolist())):
        if totals and rest.size > 2:
            surprises = np.array([_surprises(numbers[row], numbers[parts]) for row, parts in totals.items()])
            in_every_column, score = bool(surprises.all()), np.nansum(surprises)
            score += CERTAIN * (last_has_gap and score > 0 and rest[list(totals)[-1]] == len(values) - 1)
            if score >= (POSSIBLE if in_every_column else CERTAIN):
                (sure if in_every_column and score >= CERTAIN else doubtful).extend(rest[list(totals)].tolist())
                break
    return sure, doubtful


def _labelled(values: Array, labels: Mapping[int, str]) -> tuple[list[int], list[int]]:
    foot = next(row for row in range(len(values), -1, -1) if row - 1 not in labels)  # Where the last labels start
    is_data, start, block = np.ones(len(values), bool), 0, slice(0)
    agreement: dict[str, dict[int, bool]] = defaultdict(dict)
    for row, label in labels.items():
        block = slice(max(start, row - LONGEST_BLOCK), row) if start < row else block
        sources = [values[block] if row else np.delete(values, list(labels), axis=0)]
        if row >= foot:
            sources.append(values[:row][is_data[:row]])
        agreement[label][row] = any(_agrees(values[row], parts, label) for parts in sources)
        if agreement[label][row]:
            is_data[row], start = False, row + 1
    sure, doubtful = list[int](), list[int]()
    for label, rows in agreement.items():
        statistic, is_last = statistic_named(label), min(rows) >= foot
        if all(rows.values()):  # A lone Average in the middle, Max at the end or Total in second place could be chance
            is_clear = (
                (statistic is np.sum and 1 not in rows)
                or len(rows) > 1
                or (is_last and (statistic is np.mean or foot + 1 < len(values)))
            )
            (sure if is_clear else doubtful).extend(rows)
        elif 2 * sum(rows.values()) >= max(len(rows), 4) or (is_last and _is_stale(values, foot, min(rows), label)):
            doubtful.extend(rows)
    return sure, doubtful


def _is_stale(values: Array, foot: int, row: int, label: str) -> bool:
    """A total that is not the sum, yet exceeds every value; or another statistic among those that agree."""
    exceeds = foot > 1 and np.isfinite(values[row]).any() and not (values[row] <= values[:foot]).any()
    return (exceeds and statistic_named(label) is np.sum) or row > foot


def _agrees(row: Array, parts: Array, label: str) -> bool:
    """In at least half of its cells, to the digits that they are written with."""
    statistic, votes = statistic_named(label) or np.sum, []
    for value, column in zip(row.tolist(), parts.T, strict=True):
        if math.isfinite(value) and (column := column[np.isfinite(column)]).size:
            decimals = max(-int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)
            votes.append(abs(statistic(column) - value) <= 0.5 * 10.0**-decimals + 1e-11 * abs(value))
    return 0 < len(votes) <= 2 * sum(votes)


def _surprises(row: Array, parts: Array) -> list[float]:
    """For each cell that is its column's sum: the bits that agree, times how far it exceeds the parts. Else 0."""
    scores = []
    for total, column in zip(row.tolist(), parts.T, strict=True):
        sizes = np.abs(column := column[np.abs(column) > 0])
        if sizes.size > 1 and abs(column.sum() - total) <= 1e-14 * sizes.sum():
            unit, size = math.gcd(*(round(1e6 * x) for x in sizes[:100].tolist())) / 1e6, max(abs(total), sizes.max())
            scores.append(math.log2(size / (unit or 1e-9) + 0.1) * size / sizes.max())
        else:
            scores.append(0.0 if abs(total) > 0 else math.nan)
    return scores


def _subtotals(column: list[float]) -> dict[int, Any]:
    """Blocks that each end in their sum, if they make up the whole table but for a grand total."""
    blocks: dict[int, Any] = {}
    start, running = 0, 0.0
    for row, value in enumerate(column):
        if row >= start + 2 and math.isclose(value, running, rel_tol=1e-13):
            blocks[row], start, running = slice(start, row), row + 1, 0.0
        elif math.isfinite(value):
            running += value
    if len(blocks) > 1 and start == len(column) - 1 and math.isclose(running, sum(column[row] for row in blocks)):
        return blocks | {start: list(blocks)}
    return blocks if len(blocks) > 1 and start == len(column) else {}
