"""Answers from exact tables, with as much of any endless tail as the question needs."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.calc.estimates import IMPOSSIBLE, TOO_SLOW, UNSETTLED, Estimate
from probtui.calc.methods.elimination import Elimination
from probtui.calc.query import ORDERS, Query, summary
from probtui.calc.scope import Scope
from probtui.math.numerics.exact import as_float, inexact, is_exact
from probtui.math.tables.elimination import Table
from probtui.model.phrase import InputError, say

TAILS = (1e-30, 1e-80, 1e-290)


def tables_of(scope: Scope) -> Iterator[tuple[Table, float]]:
    """With ever less cut from the tails, and the most that the cut could be, as a share of what is left."""
    for tail in TAILS:
        table = Elimination(scope, tail).run()
        if table.log_total > -math.inf:
            if any(not is_exact(x) and np.isnan(x[table.weights > 0]).any() for x in table.columns.values()):
                raise InputError("calc:undefined_somewhere")
            yield table.where(table.weights > 0), math.exp(min(table.log_lost - table.log_total, 0))
        if table.log_lost < math.log(1e-285):
            return


def by_tables(scope: Scope, query: Query) -> Estimate:
    found, doubt, values = None, 0.0, []
    for table, doubt in tables_of(scope):
        columns, how = list(table.columns.values()), say("calc:how.tables")
        with np.errstate(all="ignore"):
            found = replace(summary(query, columns, table.weights), how=how)
        if found.value is not None and isinstance(found.value, float) and not math.isfinite(found.value):
            return UNSETTLED
        if not doubt:
            return found
        values.append(as_float(found.value or 0))
        reach = max(1.0, *(float(np.abs(inexact(column)).max()) for column in columns))
        if query.kind not in ORDERS:
            if doubt < 1e-20 and query.argument not in (0, 1):
                return found
        elif (found.error or found.value is None) and math.log(doubt) + ORDERS[query.kind] * math.log(reach) < math.log(
            found.error or 1e-200
        ):
            return found
    if found is None:
        is_cut = any(law.family in ("poisson", "geometric", "negative_binomial") for law in scope.laws.values())
        return replace(IMPOSSIBLE, note=say("calc:impossible_or_rare")) if is_cut or _underflows(scope) else IMPOSSIBLE
    if doubt > 1e-12:
        raise InputError("calc:condition_too_rare")
    if query.kind == "P" or found.value == 0:
        return Estimate(0.0, note=say("calc:zero_or_tiny", bound=1e15 * doubt), how=found.how)
    *_, earlier, last = np.abs(np.diff([0, 0, *values]))
    return TOO_SLOW if last < earlier / 10 else UNSETTLED


def _underflows(scope: Scope) -> bool:
    return Elimination(scope, TAILS[-1]).run().log_lost > -math.inf
