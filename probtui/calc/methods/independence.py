"""The chance of an event that is built from independent ones, as when parts of a system fail."""

import ast
from collections.abc import Callable

from probtui.calc.estimates import Estimate, least_sure, rounded
from probtui.calc.evaluation import Node, comparison, operands
from probtui.calc.model import Model
from probtui.math.numerics.exact import as_float
from probtui.model.phrase import say

MIRRORED: dict[type, ast.cmpop] = {ast.Lt: ast.Gt(), ast.LtE: ast.GtE(), ast.Gt: ast.Lt(), ast.GtE: ast.LtE()}


def by_independence(model: Model, event: Node, chance: Callable[[Node], Estimate]) -> Estimate | None:
    if not isinstance(event := _spelt_out(model, event), ast.BoolOp):
        return None
    if set.intersection(*(set(model.behind([part])) for part in event.values)):
        return None
    one, other = map(chance, event.values)
    method = least_sure([one.method, other.method])
    if one.value is None or other.value is None or method == "simulated":
        return None
    p, q, is_both = one.value, other.value, isinstance(event.op, ast.And)
    value = p * q if is_both else p + q - p * q
    error = one.error * as_float(q) + other.error * as_float(p) if is_both else one.error + other.error
    how = say("calc:how.both" if is_both else "calc:how.either", p=as_float(p), q=as_float(q))
    return rounded(value, as_float(value), method, error, how)


def _spelt_out(model: Model, event: Node) -> Node:
    """The least of two values is above a bound if both are, and the greatest if either is."""
    event = _definition(model, event)
    if not (isinstance(event, ast.Compare) and type(sign := event.ops[0]) in MIRRORED):
        return event
    subject, bound = operands(event)
    if isinstance(subject, ast.Constant):
        subject, bound, sign = bound, subject, MIRRORED[type(sign)]
    match _definition(model, subject):
        case ast.Call(func=ast.Name(id="min" | "max" as name), args=parts):
            is_both = (name == "min") == isinstance(sign, ast.Gt | ast.GtE)
            return ast.BoolOp(ast.And() if is_both else ast.Or(), [comparison(part, sign, bound) for part in parts])
    return event


def _definition(model: Model, node: Node) -> Node:
    while isinstance(node, ast.Name) and isinstance(defined := model.variables[node.id], ast.expr):
        node = defined
    return node
