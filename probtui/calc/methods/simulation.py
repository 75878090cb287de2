"""Answers by simulation. The standard error comes from the spread between batches of the runs."""

import math
from collections.abc import Sequence

import numpy as np

from probtui.calc.estimates import Estimate
from probtui.calc.methods.forward import simulate
from probtui.calc.query import ORDERS, Query, summary
from probtui.calc.scope import Scope
from probtui.math.numerics.arrays import Array
from probtui.math.tables import weighted
from probtui.model.phrase import InputError, say

BATCHES = 50


def by_simulation(scope: Scope, query: Query, seed: int) -> Estimate:
    sample = simulate(scope, seed)
    columns, weights = sample.columns, sample.weights
    if _has_heavy_tails(query, columns, weights):
        raise InputError("calc:too_heavy_to_simulate")
    if query.kind == "quantile" and min(query.argument, 1 - query.argument) * sample.effective < 2 * BATCHES:
        raise InputError("calc:extreme_quantile")
    whole = summary(query, columns, weights)
    if whole.value is None:
        return whole
    batches = (slice(start, None, BATCHES) for start in range(BATCHES))
    parts = np.array([summary(query, [x[rows] for x in columns], weights[rows]).value for rows in batches], float)
    bias = abs(np.nanmean(parts) - whole.value) / (BATCHES - 1)
    error = math.hypot(np.nanstd(parts, ddof=1) / math.sqrt(1 if query.kind == "mode" else BATCHES), bias)
    if query.kind == "P":
        error = max(error, 1 / sample.effective)
    note = say("calc:simulated", runs=sample.runs, seed=str(seed), error=error)
    how = say("calc:how.simulation", runs=sample.runs, effective=round(sample.effective))
    return Estimate(float(whole.value), "simulated", error, note, how)


@np.errstate(all="ignore")
def _has_heavy_tails(query: Query, columns: Sequence[Array], weights: Array) -> bool:
    """Whether a few runs make up so much of the spread that a standard error would mean nothing."""
    if query.kind not in ORDERS or query.kind == "P":
        return False
    for x in columns:
        terms = (weights * (x - np.median(x)) ** ORDERS[query.kind]) ** 2
        if not np.isfinite(terms.sum()) or np.partition(terms, -10)[-10:].sum() > 0.4 * terms.sum():
            return True
    return False


def rough_quantiles(scope: Scope, seed: int, *shares: float) -> list[float]:
    sample = simulate(scope, seed, 40_000)
    return [float(weighted.quantile(sample.columns[0], sample.weights, share)) for share in shares]
