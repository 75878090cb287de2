"""Answers by integration, each with an estimate of its error."""

import ast
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from probtui.calc.estimates import IMPOSSIBLE, POLE, TOO_SLOW, UNSETTLED, Estimate, rounded
from probtui.calc.evaluation import Node, comparison, constant, evaluate, operation
from probtui.calc.methods.integrand import Integration
from probtui.calc.methods.simulation import rough_quantiles
from probtui.calc.query import ORDERS, Query, standardised, summary
from probtui.calc.scope import Scope
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import as_float
from probtui.model.phrase import InputError, say

REACHES = (40, 160, 640, 2560)
ACCEPTABLE = 1e-4  # The relative error beyond which an integral has not settled
# And that beyond which it shows no sign of settling: if only its ends are in doubt, and if a whole stretch is.
HOPELESS = {False: 0.003, True: 0.1}


def by_integration(scope: Scope, query: Query, seed: int) -> Estimate:
    earlier: tuple[float, float] | None = None
    for reach in REACHES:
        integration = Integration(scope, reach)
        if not len(integration.cases):
            return IMPOSSIBLE
        if query.kind == "quantile" and scope.is_continuous(query.targets[0]) and not integration.is_cut:
            return _quantile(scope, query, integration, seed)
        evidence, found = _integrated(integration, query)
        now = evidence, as_float(found.value or 0)
        if not integration.is_cut or (earlier and evidence > -math.inf and np.allclose(now, earlier, 1e-9, 1e-12)):
            names = [name.partition("#")[0] for name in scope.latent]
            if query.kind == "P" and found.value and scope.tests_a_value(query.targets[0]):
                found = rounded(found.value, 10, "numeric", found.error)  # Floats can be equal where numbers are not
            rule = "integration" if (cases := len(integration.cases)) == 1 else "integration_by_case"
            return replace(found, how=say(f"calc:how.{rule}", names=names, cases=cases))
        earlier = now
    raise TooLarge


def _quantile(scope: Scope, query: Query, integration: Integration, seed: int) -> Estimate:
    """Where the CDF crosses q, by the Illinois method from a simulated first guess."""
    q, (target,) = float(query.argument), query.targets
    if not 1e-4 <= q <= 1 - 1e-4:
        raise InputError("calc:extreme_quantile")

    def gap(x: float) -> tuple[float, float]:
        _, (found,) = _means(integration, [comparison(target, ast.LtE(), constant(x))])
        if found.value is None:
            raise TooLarge
        return float(found.value) - q, found.error

    low, high = rough_quantiles(scope, seed, q / 2, (1 + q) / 2)
    (below, _), (above, doubt) = gap(low), gap(high)
    if not below < 0 <= above:
        return _at_a_jump(gap, low - (high - low or 1), high + (high - low or 1), scope)
    ends = low, high
    slope, width, x, side = (above - below) / (high - low), high - low, high, 0
    for _ in range(40):
        last, x = x, (low * above - high * below) / (above - below)
        here, doubt = gap(x)
        if abs(here) < 1e-11 or abs(x - last) < 1e-11 * width:
            break
        if here < 0:
            low, below, above, side = x, here, above / 2 if side < 0 else above, -1
        else:
            high, above, below, side = x, here, below / 2 if side > 0 else below, 1
    slope = (gap(x + 1e-5 * width)[0] - gap(x - 1e-5 * width)[0]) / (2e-5 * width)
    if not (slope * width > 1e-4 and abs(here) < 1e-7):
        return _at_a_jump(gap, *ends, scope)
    return rounded(x, width, "numeric", (doubt + abs(here)) / slope, say("calc:how.inverse"))


def _at_a_jump(gap: Callable[[float], tuple[float, float]], low: float, high: float, scope: Scope) -> Estimate:
    """Where the CDF leaps over q. If it rests at q instead, no one value is the quantile."""
    if len(scope.latent) > 1 or not gap(low)[0] < 0 < gap(high)[0]:
        raise TooLarge

    def crossing(level: float) -> float:
        below, above = low, high
        for _ in range(36):
            middle = (below + above) / 2
            below, above = (middle, above) if gap(middle)[0] < level else (below, middle)
        return above

    first, last = crossing(-1e-9), crossing(1e-9)
    if last - first > 1e-6 * (high - low):
        return Estimate(None, "numeric", note=say("calc:flat_cdf", low=first, high=last))
    return rounded(first, 0, "numeric", last - first + (high - low) * 2.0**-35, say("calc:how.inverse"))


def _means(integration: Integration, targets: Sequence[Node]) -> tuple[float, list[Estimate]]:
    """The log of the conditions' probability, and each target's mean."""
    total = integration.total(targets)
    (weight, *values), (_, *sizes), (doubt, *doubts) = (part[:, 0].tolist() for part in total[1:])
    if not weight:
        return -math.inf, [IMPOSSIBLE] * len(targets)
    if not doubt <= ACCEPTABLE * weight:
        raise TooLarge
    means = []
    for value, size, own, has_pole in zip(values, sizes, doubts, integration.is_divergent[1:], strict=True):
        if has_pole:
            means.append(POLE)
        elif own <= ACCEPTABLE * size:
            means.append(rounded(value / weight, size / weight, "numeric", (own + size * doubt / weight) / weight))
        else:
            means.append(TOO_SLOW if own < HOPELESS[integration.has_overflowed] * size else UNSETTLED)
    return total.log_scale.item() + math.log(weight), means


def _integrated(integration: Integration, query: Query) -> tuple[float, Estimate]:
    if query.kind not in ORDERS:
        evidence, columns, weights, doubt = integrated_table(integration, query.targets)
        if not weights.size:
            return evidence, IMPOSSIBLE
        found = summary(query, columns, weights)
        return evidence, replace(found, method="numeric", error=found.error + 30 * doubt * (query.kind in "HI"))
    evidence, means = _means(integration, query.targets)
    if query.kind == "P" and means[0] in (UNSETTLED, TOO_SLOW):
        raise TooLarge
    if ORDERS[query.kind] == 1 or any(mean.value is None for mean in means):
        return evidence, next((mean for mean in means if mean.value is None), means[0])
    x, *others = (
        operation(one, ast.Sub(), constant(m.value or 0)) for one, m in zip(query.targets, means, strict=True)
    )
    y = others[0] if others else x
    products = {"corr": [_times(x, y), _times(x, x), _times(y, y)], "skewness": [_times(_times(x, x), x), _times(x, x)]}
    _, moments = _means(integration, products.get(query.kind, [_times(x, y)]))
    return evidence, standardised(query, *moments) if query.kind in products else moments[0]


def _times(one: Node, other: Node) -> Node:
    return operation(one, ast.Mult(), other)


def integrated_table(integration: Integration, targets: Sequence[Node]) -> tuple[float, list[Array], Array, float]:
    """Of discrete targets: the log of the evidence, their columns, the weights, and the relative error of those."""
    if not all(map(integration.is_by_case, targets)):
        raise TooLarge
    found = integration.by_case([])
    if (peak := found.log_scale.max()) == -math.inf:
        return -math.inf, [], np.empty(0), 0.0
    weights, doubts = (part[0] * np.exp(found.log_scale - peak) for part in (found.values, found.doubts))
    columns = [np.broadcast_to(evaluate(one, integration.cases.columns), weights.size)[weights > 0] for one in targets]
    return float(peak + np.log(weights.sum())), columns, weights[weights > 0], float(doubts.sum() / weights.sum())


def log_evidence(scope: Scope) -> Estimate:
    integration = Integration(scope, REACHES[0])
    if integration.is_cut:
        raise TooLarge
    total = integration.total([]) if len(integration.cases) else None
    if total is None or not (weight := total.values.item()):
        return Estimate(-math.inf, "numeric")
    return Estimate(total.log_scale.item() + math.log(weight), "numeric", total.doubts.item() / weight + 1e-13)
