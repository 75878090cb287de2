"""Answers by a known formula: about one named distribution, or linear in normal or in independent variables."""

import ast
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from probtui.calc.estimates import IMPOSSIBLE, NO_MOMENT, NO_SPREAD, Estimate, rounded
from probtui.calc.evaluation import COMPARISONS, Node, all_of, comparison, constant, operands, value_of
from probtui.calc.laws import TABLE, Law, is_rational, member_of, outcomes
from probtui.calc.scope import Affine, Scope, added, reciprocal, scaled
from probtui.explore.families import FAMILIES, moment
from probtui.math.distributions.base import Distribution
from probtui.math.distributions.intervals import (
    Interval,
    conditional_probability,
    intervals_where,
    log_probability,
    probability,
)
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.exact import Number, as_float
from probtui.math.tables import weighted
from probtui.model.phrase import InputError, Phrase, say

MOST_NORMALS, MOST_EXACT_NORMALS = 600, 12


class NotClosed(Exception):
    pass


def _form(scope: Scope, node: Node) -> Affine:
    if (form := scope.affine(node)) is None:
        raise NotClosed
    return form


class Normals:
    """Variables that are all linear in independent standard normals. An observed value takes away one direction."""

    def __init__(self, scope: Scope) -> None:
        laws = scope.laws
        if not 0 < len(laws) <= MOST_NORMALS or any(law.family != "normal" or law.repeat for law in laws.values()):
            raise NotClosed
        self._scope, self._forms = scope, dict[str, Affine]()
        for name, law in laws.items():
            if (sigma := value_of(law.parameters[1])) is None:
                raise NotClosed
            member_of("normal", [0, sigma])
            self._forms[name] = added(self._expanded(_form(scope, law.parameters[0])), {name: sigma})
        self._kind = object if len(laws) <= MOST_EXACT_NORMALS else float
        self._observed: list[tuple[Any, Any]] = []
        for equation in scope.equations:
            self._observed.append(self._reduced(equation))

    def _expanded(self, form: Affine) -> Affine:
        total: Affine = {}
        for name, factor in form.items():
            total = added(total, scaled(self._forms[name], factor) if name else {"": factor})
        return total

    def _reduced(self, form: Affine) -> tuple[Any, Any]:
        form = self._expanded(form)
        mean, noise = form.get("", 0), np.array([form.get(name, 0) for name in self._forms], self._kind)
        size = np.abs(noise).max()
        for offset, direction in self._observed:
            share = (noise @ direction) * reciprocal(direction @ direction)
            mean, noise = mean - share * offset, noise - share * direction
        return mean, np.where(np.abs(noise) > 1e-13 * size, noise, 0)

    def parts(self, node: Node) -> tuple[Any, Any]:
        """Its mean, and its factor in each direction."""
        return self._reduced(_form(self._scope, node))


@dataclass(frozen=True)
class Line:
    """One distribution, of which everything in a question is a multiple plus a constant."""

    distribution: Distribution
    slope_and_offset: Callable[[Node], tuple[Any, Any]]
    name: str = ""  # If it is one of the model's variables

    def event(self, node: Node) -> tuple[Callable[[float], bool], list[float]]:
        """Where it holds, and the places at which that can change."""
        if isinstance(node, ast.BoolOp | ast.UnaryOp) and not isinstance(node.op, ast.USub | ast.UAdd):
            tests, cuts = zip(*(self.event(operand) for operand in operands(node)), strict=True)
            join, is_denial = all if isinstance(node.op, ast.And) else any, isinstance(node.op, ast.Not)
            return lambda x: join(test(x) for test in tests) != is_denial, [cut for some in cuts for cut in some]
        if not isinstance(node, ast.Compare):
            return self.event(ast.Compare(node, [ast.NotEq()], [constant(0)]))
        left, sign, right = node.left, node.ops[0], node.comparators[0]
        for side in (left, right):
            if isinstance(side, ast.Call) and isinstance(side.func, ast.Name) and side.func.id == "abs":
                inner = side.args[0]
                cases = (
                    all_of([comparison(inner, when, constant(0)), ast.Compare(*_swapped(node, side, value))])
                    for when, value in ((ast.GtE(), inner), (ast.Lt(), ast.UnaryOp(ast.USub(), inner)))
                )
                return self.event(ast.BoolOp(ast.Or(), list(cases)))
        slope, offset = self.slope_and_offset(ast.BinOp(left, ast.Sub(), right))
        operator = COMPARISONS[type(sign)]
        if not slope:
            return lambda _: bool(operator(as_float(offset), 0)), []
        cut = as_float(-offset * reciprocal(slope)) + 0.0
        if math.isnan(cut):
            raise NotClosed
        is_computed = isinstance(offset, float) and math.isfinite(cut) and math.isclose(cut, round(cut), rel_tol=1e-15)
        cut = round(cut) if is_computed else cut
        return lambda x: bool(operator(x, cut) if slope > 0 else operator(cut, x)), [cut]

    def intervals(self, events: Sequence[Node]) -> list[Interval]:
        holds, cuts = self.event(all_of(events) if events else constant(1))
        return intervals_where(holds, cuts, self.distribution)


def _swapped(node: ast.Compare, old: Node, new: Node) -> tuple[Node, list[ast.cmpop], list[Node]]:
    return (
        new if node.left is old else node.left,
        node.ops,
        [new if node.comparators[0] is old else node.comparators[0]],
    )


def line_of(scope: Scope, subject: Node) -> tuple[Line, Sequence[Node]]:
    """With the conditions that are still to be met. Among normals it is the distribution of `subject`."""
    if len(scope.laws) == 1:
        ((name, law),) = scope.laws.items()
        if law.distribution is None:
            raise NotClosed

        def in_terms_of_it(node: Node) -> tuple[Any, Any]:
            form = _form(scope, node)
            return form.get(name, 0), form.get("", 0)

        return Line(law.distribution, in_terms_of_it, name), scope.conditions
    normals = Normals(scope)
    centre, direction = normals.parts(subject)
    if not (variance := direction @ direction):
        raise NotClosed

    def along_it(node: Node) -> tuple[Any, Any]:
        mean, noise = normals.parts(node)
        slope = (noise @ direction) * reciprocal(variance)
        if np.abs(noise - slope * direction).max() > 1e-12 * np.abs(noise).max():
            raise NotClosed
        return slope, mean - slope * centre

    return Line(Normal(as_float(centre), math.sqrt(variance)), along_it), scope.filters


def subject_of(event: Node) -> Node:
    """The quantity that an event is about."""
    match event:
        case ast.BoolOp(values=[first, *_]) | ast.UnaryOp(op=ast.Not(), operand=first):
            return subject_of(first)
        case ast.Compare(left=left, comparators=[right]):
            varying = [side for side in (left, right) if not isinstance(side, ast.Constant)]
            inner = varying[0] if len(varying) == 1 else ast.BinOp(left, ast.Sub(), right)
            is_size = isinstance(inner, ast.Call) and isinstance(inner.func, ast.Name) and inner.func.id == "abs"
            return operands(inner)[0] if is_size else inner
    return event


def chance(scope: Scope) -> Estimate:
    if len(scope.laws) == 1 and is_rational(*scope.laws.values()):
        raise NotClosed  # Its table gives a fraction
    line, conditions = line_of(scope, subject_of(scope.targets[0]))
    variable, both = line.distribution, line.intervals([*scope.targets, *conditions])
    how = say("calc:how.cdf" if line.name else "calc:how.normals")
    given = line.intervals(conditions)
    if (exact := _exact_chance(scope, line, both, given)) is not None:
        return Estimate(exact, how=how)
    if not conditions:
        value = probability(variable, both)
        return Estimate(value, note=tiny(log_probability(variable, both)) if both and value == 0 else None, how=how)
    try:
        ratio = conditional_probability(variable, both, given)
    except FloatingPointError:
        raise InputError("calc:condition_too_rare") from None
    return IMPOSSIBLE if ratio is None else Estimate(ratio, how=how)


def _exact_chance(scope: Scope, line: Line, both: list[Interval], given: list[Interval]) -> Fraction | None:
    law = scope.laws.get(line.name)
    if not (law and law.family == "geometric" and given) or isinstance(p := law.constants[0], float):
        return None
    if any(200 < end < math.inf for interval in (*both, *given) for end in interval):
        return None

    def mass(intervals: list[Interval]) -> Fraction:
        beyond = [[(1 - Fraction(p)) ** int(k) if k < math.inf else 0 for k in (a - 1, b)] for a, b in intervals]
        return Fraction(sum(start - end for start, end in beyond))

    return mass(both) / mass(given)


def tiny(log_value: float) -> Phrase:
    return say("calc:tiny_power", power=log_value / math.log(10)) if math.isfinite(log_value) else say("calc:tiny")


def _moment_of(law: Law, name: str) -> Any:
    """The mean or the variance, as a fraction where its formula keeps to them."""
    if law.parents or law.is_urn or law.repeat not in ("", "sum"):
        raise NotClosed
    inputs = law.constants[: len(law.parameters)]
    copies = law.constants[-1] if law.repeat else 1
    if law.family == TABLE:
        table = outcomes("x", Law(TABLE, law.parameters), inputs, 0)
        x = table.columns["x"]
        return copies * (
            weighted.mean(x, table.weights) if name == "mean" else weighted.central_moment([x, x], table.weights)
        )
    value = moment(member_of(law.family, inputs), name)
    if value is not None and math.isfinite(value) and not any(isinstance(number, float) for number in inputs):
        try:
            if isinstance(exact := getattr(FAMILIES[law.family].make(*map(Fraction, inputs)), name), Fraction):
                return copies * exact
        except TypeError:  # It goes through numpy
            pass
    return None if value is None else copies * value


def linear_moment(scope: Scope, is_mean: bool) -> Estimate:
    """The mean of the target, or the covariance of the first with the last."""
    if scope.filters or len(scope.equations) < len(scope.pins):
        raise NotClosed
    if scope.equations or any(law.parents for law in scope.laws.values()):
        normals = Normals(scope)
        (mean, first), (_, last) = normals.parts(scope.targets[0]), normals.parts(scope.targets[-1])
        size = as_float(abs(mean) + np.abs(first).sum() if is_mean else np.abs(first) @ np.abs(last))
        return rounded(_plain(mean if is_mean else first @ last), size, how=say("calc:how.normals"))
    one, other = _form(scope, scope.targets[0]), _form(scope, scope.targets[-1])
    factors = one if is_mean else {name: one[name] * other[name] for name in one if name and name in other}
    moments = [_moment_of(scope.laws[name], "mean" if is_mean else "variance") if name else 1 for name in factors]
    if not is_mean and any(_moment_of(scope.laws[name], "mean") in (None, math.inf) for name in one | other if name):
        return NO_MOMENT
    if None in moments:
        return NO_MOMENT
    terms = [factor * value for factor, value in zip(factors.values(), moments, strict=True)]
    if math.isnan(total := as_float(sum(terms))):
        return NO_MOMENT
    rule = (
        "family"
        if len(terms) == 1 and not any(x.repeat for x in scope.laws.values())
        else "linearity"
        if is_mean
        else "variances"
    )
    how = say(f"calc:how.{rule if terms else 'constant'}", terms=[as_float(term) for term in terms[:12]])
    if math.isinf(total) and isinstance(sum(terms), float):
        return Estimate(total, how=how)
    return rounded(sum(terms), sum(abs(as_float(term)) for term in terms), how=how)


def _plain(number: Any) -> Number:
    return float(number) if isinstance(number, float) else number


def of_one_variable(scope: Scope, kind: str, argument: Any) -> Estimate:
    """A quantile, a density, the skewness or the entropy."""
    if kind == "I":
        return _normal_information(scope)
    line, conditions = line_of(scope, scope.targets[0])
    variable, (slope, offset), how = line.distribution, line.slope_and_offset(scope.targets[0]), say("calc:how.family")
    if conditions or len(scope.targets) > 1 or not slope or (slope < 0 and variable.discrete):
        raise NotClosed
    if kind == "quantile":
        x = float(variable.quantile(float(argument if slope > 0 else 1 - argument)))
        if 0 < argument < 1 and not math.isfinite(x):
            raise InputError("tools:overflow")
        return Estimate(slope * (int(x) if variable.discrete and math.isfinite(x) else x) + offset, how=how)
    if kind == "skewness":
        skewness = moment(variable, "skewness")
        if skewness is None:
            return NO_SPREAD if variable.variance == 0 else NO_MOMENT
        return Estimate(skewness if slope > 0 else -skewness, how=how)
    log_stretch = 0.0 if variable.discrete else math.log(abs(slope))
    if kind == "H":
        return Estimate(variable.entropy + log_stretch, how=how)
    if kind != "logpdf":
        raise NotClosed
    return Estimate(
        float(variable.log_density(as_float((argument - offset) * reciprocal(slope)))) - log_stretch, how=how
    )


def _normal_information(scope: Scope) -> Estimate:
    if scope.filters:
        raise NotClosed
    normals = Normals(scope)
    x, y = (normals.parts(target)[1] for target in scope.targets)
    if not (spread := (x @ x) * (y @ y)):
        return Estimate(0)
    shared = as_float((x @ y) ** 2 * reciprocal(spread))
    return Estimate(math.inf if shared > 1 - 1e-14 else -math.log1p(-shared) / 2, how=say("calc:how.normals"))
