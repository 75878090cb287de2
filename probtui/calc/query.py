"""A question about a model, and its answer from weighted rows."""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from probtui.calc.estimates import NO_MOMENT, NO_SPREAD, Estimate, rounded
from probtui.calc.evaluation import Node, call, constant, operation, value_of
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.exact import as_float
from probtui.math.tables import weighted
from probtui.model.phrase import say

ORDERS = {"P": 1, "E": 1, "Var": 2, "Cov": 2, "corr": 2, "skewness": 3}  # Of the moments


@dataclass(frozen=True)
class Query:
    kind: str
    targets: Sequence[Node]
    conditions: Sequence[Node] = ()
    argument: Any = None  # The q of a quantile, or the x of a density


def standardised(query: Query, moment: Estimate, *variances: Estimate) -> Estimate:
    """A correlation, or a skewness."""
    if undefined := next((one for one in (moment, *variances) if one.value is None), None):
        return undefined
    values: list[Any] = [one.value for one in variances]
    if math.inf in values or not all(values):
        return NO_MOMENT if all(values) else NO_SPREAD
    factors = [constant(value) for value in (values if query.kind == "corr" else values * 3)]
    spread = call("sqrt", reduce(lambda product, factor: operation(product, ast.Mult(), factor), factors))
    value = value_of(operation(constant(moment.value or 0), ast.Div(), spread))
    error = moment.error / value_of(spread) + 1.5 * abs(value) * sum(
        x.error / v for x, v in zip(variances, values, strict=True)
    )
    return replace(moment, value=value, error=as_float(error))


def summary(query: Query, columns: Sequence[Array], weights: Array) -> Estimate:
    x = columns[0]

    def central(*factors: Array) -> Estimate:
        value = weighted.central_moment(factors, weights)
        if not isinstance(value, float):
            return Estimate(value)
        spreads = [math.sqrt(weighted.central_moment([one, one], weights)) for one in factors]
        return rounded(value, 10 * math.prod(spreads))

    match query.kind:
        case "P" | "E":
            value = weighted.mean(x, weights)
            return rounded(value, as_float(weighted.mean(np.abs(x), weights)) if isinstance(value, float) else 0)
        case "Var" | "Cov":
            return central(x, columns[-1])
        case "corr":
            return standardised(query, central(*columns), *(central(one, one) for one in columns))
        case "skewness":
            return standardised(query, central(x, x, x), central(x, x))
        case "quantile":
            return Estimate(weighted.quantile(x, weights, query.argument))
        case "mode":
            least, *others = weighted.modes(x, weights)
            return Estimate(least, note=say("calc:tied_modes", count=len(others) + 1) if others else None)
    joint = weighted.entropy(columns, weights)
    if query.kind == "H":
        return rounded(joint, joint)
    return rounded(sum(weighted.entropy([one], weights) for one in columns) - joint, joint)
