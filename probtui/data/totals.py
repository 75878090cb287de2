"""Rows that sum up other rows. The arithmetic is the evidence; a label only says where to look."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array

Statistic = Callable[[Array], Any]
SUM = re.compile(r".*(totals?\b|\bsum\b|summe\b|gesamt|합 ?계|총 ?계|소 ?계|총합).*|all|overall|전 ?체|계", re.I)
MEAN = re.compile(r".*(\b(mean|average|avg)\b|평 ?균).*", re.I)
OTHER = re.compile(
    r"s\.?d\.?|std?\.? ?dev\w*\.?|std|standard deviation|median|count|(min|max)(imum|\.)?|highest|lowest"
    r"|표준 ?편차|중앙값|최[대댓소솟]값",
    re.I,
)
DEVIATIONS: tuple[Statistic, ...] = (np.std, lambda x: np.std(x, ddof=1))
STATISTICS: tuple[Statistic, ...] = (
    np.sum, np.mean, np.size, np.median, np.min, np.max, np.ptp, *DEVIATIONS, np.var,
    lambda x: np.var(x, ddof=1), lambda x: np.std(x, ddof=1) / np.sqrt(x.size),
    lambda x: np.quantile(x, 0.25), lambda x: np.quantile(x, 0.75),
)  # fmt: skip
# How surprising an unlabelled sum has to be to be asked about, and to be taken for a total. 1 + 2 = 3 scores 2.4.
POSSIBLE, CERTAIN = 4, 10
LONGEST_FOOT, LONGEST_BLOCK = 12, 20_000
TELLING_DECIMALS, CHANCE = 4, 3e-4
Found = tuple[list[int], list[int]]  # Rows that are summaries, and rows that may be


def is_label(cell: str) -> bool:
    return any(words.fullmatch(cell.removesuffix(":")[:60]) for words in (SUM, MEAN, OTHER))


def summary_rows(values: Array, labels: Mapping[int, str], certain: float) -> Found:
    """`certain` is the score from which an unlabelled sum counts. Summaries may follow their rows or precede them."""
    places: dict[str, list[int]] = {}
    for row, label in sorted(labels.items()):
        places.setdefault(label, []).append(row)
    # A label that comes twice running, or always with the same numbers, is an answer such as Average.
    answers = [label for label, rows in places.items() if 1 in np.diff(rows) or _is_tied(values[rows], label)]
    labels = {row: label.removesuffix(":") for row, label in labels.items() if label not in answers}
    rest, sure, doubtful = np.arange(len(values)), list[int](), list[int]()
    for find in (_subtotals, _foot, _unlabelled):
        for order in (slice(None), slice(None, None, -1)):
            rows = rest[order]
            named = {int(at): labels[rows[at]] for at in np.flatnonzero(np.isin(rows, list(labels)))}
            if rows.size > 1 and any(
                found := find(values[rows] if sure or doubtful else values[order], named, certain)
            ):
                sure, doubtful = sure + rows[found[0]].tolist(), doubtful + rows[found[1]].tolist()
                rest = np.setdiff1d(rest, sure + doubtful, assume_unique=True)
    return sure, doubtful


def _is_tied(rows: Array, label: str) -> bool:
    return len(rows) > 1 and not SUM.fullmatch(label) and bool((rows[:, 0] == rows[0, 0]).all())


def _agrees(row: Array, parts: Array, statistics: Sequence[Statistic], slack: float = 0) -> bool:
    """In all of its cells, to the digits that they are written with; or in half of them, for a sum."""
    votes = []
    for value, column in zip(row.tolist(), parts.T, strict=True):
        if math.isfinite(value) and (column := column[np.isfinite(column)]).size:
            reach = 0.5 * 10.0 ** -_decimals(value) + (slack + 1e-11) * abs(value)
            votes.append([abs(one(column) - value) <= reach for one in statistics[: None if column.size > 1 else 1]])
    sums = sum(vote[0] for vote in votes) if statistics[0] is np.sum else 0
    return bool(votes) and (all(map(any, votes)) or 2 * sums >= len(votes))


def _decimals(value: float) -> int:
    return max(-int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)


def _subtotals(values: Array, labels: Mapping[int, str], certain: float) -> Found:
    """Two or more labelled rows that each sum up the block before them."""
    start, closing, failed = 0, list[int](), list[int]()
    for row, label in labels.items():
        statistic = np.sum if SUM.fullmatch(label) else np.mean
        if row > start + (statistic is np.mean) and not OTHER.fullmatch(label):
            agrees = _agrees(values[row], values[max(start, row - LONGEST_BLOCK) : row], [statistic])
            (closing if agrees else failed).append(row)
            start = row + 1 if agrees else start
    if len(closing) < 2 or len(failed) > len(closing) or start < len(values) - LONGEST_FOOT:
        return [], []
    names = {labels[row] for row in closing}
    return (closing, [row for row in failed if labels[row] in names]) if len(values) - 1 in labels else ([], closing)


def _foot(values: Array, labels: Mapping[int, str], certain: float) -> Found:
    """The last rows, from where a labelled one sums up all before. If any of them does not, all are in doubt.

    The longest such block counts: a maximum is still the maximum if the mean above it is taken for data.
    """
    size, sure, doubtful = len(values), list[int](), list[int]()
    starts = range(size - 1, max(size - LONGEST_FOOT, 1) - 1, -1)
    for start in (start for start in starts if start in labels or not sure):
        claims = (row for row in labels if row >= start and (row == start or start > 2))
        if any(_agrees(values[row], values[:start], _meant_by(labels[row])) for row in claims):
            block, parts = list(range(start, size)), values[:start]
            verified = [_agrees(values[row], parts, STATISTICS) for row in block]
            # A whole number is near a mean, or equals a maximum, often enough by chance.
            means = (values[row, 0] for row in block if MEAN.fullmatch(labels.get(row, "")) or len(block) == 1)
            is_exact = any(mean % 1 != 0 or mean == np.nanmean(parts[:, 0]) for mean in means)
            is_labelled = 2 * sum(row in labels for row in block) >= len(block)
            if all(verified) and is_labelled and (_agrees(values[start], parts, [np.sum]) or (start > 2 and is_exact)):
                sure, doubtful = block, []
            elif verified[0] and 2 * sum(verified) >= len(block) and (start in labels or not doubtful):
                doubtful = block
    if sure and not doubtful and sure[0] - 1 not in labels:
        return sure, []
    first = values[:, :1]
    if not (doubtful := doubtful or sure or _from_a_long_mean(first, labels, starts) or _from_a_pair(first, starts)):
        return [], [size - 1] if _may_be_summary(values[-1], values[:-1], labels.get(size - 1, "")) else []
    return [], [*list(takewhile(labels.__contains__, range(doubtful[0] - 1, starts[-1] - 1, -1)))[::-1], *doubtful]


def _from_a_long_mean(column: Array, labels: Mapping[int, str], starts: range) -> list[int]:
    """The last rows, if one is the mean of all before them to many digits, whatever the others are."""
    means = [row for row in starts if MEAN.fullmatch(labels.get(row, "")) and column[row, 0] % 1 > 0]
    for row in (row for row in means if _decimals(column[row, 0].item()) >= TELLING_DECIMALS):
        for start in (start for start in starts if start <= row):
            if _agrees(column[row], column[:start], [np.mean]):
                return list(range(start, len(column)))
    return []


def _from_a_pair(column: Array, starts: range) -> list[int]:
    """The last rows, from two under any labels that are the mean and the SD of all before, too exactly for chance."""
    for start in starts[1:]:
        mean, sd = column[start : start + 2, 0].tolist()
        if not (math.isfinite(mean + sd) and sd > 0 and 10.0 ** -(_decimals(mean) + _decimals(sd)) < CHANCE * sd * sd):
            continue
        parts = column[:start]
        if start > LONGEST_BLOCK and not _is_near(parts[:: start // 2000], mean, sd):
            continue
        if _agrees(column[start], parts, [np.mean]) and _agrees(column[start + 1], parts, DEVIATIONS):
            return list(range(start, len(column)))
    return []


def _is_near(sample: Array, mean: float, sd: float) -> bool:
    sample = sample[np.isfinite(sample)]
    return sample.size < 100 or bool(abs(sample.mean() - mean) < 0.2 * sd and sample.std() < 2 * sd < 8 * sample.std())


def _may_be_summary(last: Array, parts: Array, label: str) -> bool:
    """A labelled one that is a little out of date; or a mean, under any label, with more decimals than the data."""
    if len(parts) < 2 or OTHER.fullmatch(label) or not math.isfinite(last[0]):
        return False
    if label:
        return bool(SUM.fullmatch(label) and not (last <= parts).any()) or _agrees(
            last, parts, _meant_by(label)[:1], 0.02
        )
    finest = max(map(_decimals, np.nan_to_num(parts[:200, 0]).tolist()))
    return len(parts) > 2 and _decimals(last[0].item()) > finest and _agrees(last, parts, [np.mean])


def _meant_by(label: str) -> tuple[Statistic, ...]:
    return STATISTICS[:3] if SUM.fullmatch(label) else STATISTICS[1:2] if MEAN.fullmatch(label) else STATISTICS[2:]


def _unlabelled(values: Array, labels: Mapping[int, str], certain: float) -> Found:
    """A last row that is the sum of the rest; or blocks that each end in their sum, and make up the whole table."""
    blocks = _closed_blocks(values[:, 0].tolist()) if len(values) <= LONGEST_BLOCK else {}
    for totals in ({len(values) - 1: slice(-1)}, blocks):
        surprises = np.array([_surprises(values[row], values[parts]) for row, parts in totals.items()])
        in_every_column, score = bool(surprises.all()), np.nansum(surprises)
        if score >= (POSSIBLE if in_every_column else CERTAIN):
            return (list(totals), []) if in_every_column and score >= certain else ([], list(totals))
    return [], []


def _surprises(row: Array, parts: Array) -> list[float]:
    """For each cell that is its column's sum: the bits that agree, times how far it exceeds the parts. Else 0."""
    scores = []
    for total, column in zip(row.tolist(), parts.T, strict=True):
        is_too_small = column.size and column.min() >= 0 and column.sum() > 2 * abs(total)  # Needs no copy
        sizes = np.abs(column := column[:0] if is_too_small else column[np.abs(column) > 0])
        if sizes.size > 1 and abs(column.sum() - total) <= 1e-14 * sizes.sum():
            unit, size = math.gcd(*(round(1e6 * x) for x in sizes[:100].tolist())) / 1e6, max(abs(total), sizes.max())
            scores.append(math.log2(size / (unit or 1e-9) + 0.1) * size / sizes.max())
        else:
            scores.append(0.0 if abs(total) > 0 else math.nan)
    return scores


def _closed_blocks(column: list[float]) -> dict[int, Any]:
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
