"""A model's expressions: making them, and working them out on columns of values."""

import ast
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from typing import Any

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.numerics import exact
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.exact import Number
from probtui.model.expression import FUNCTIONS

Node = ast.expr
Columns = Mapping[str, Array]
COMPARISONS: dict[type, np.ufunc] = {
    ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal, ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}  # fmt: skip
OPERATORS: dict[type, Callable[[Array, Array], Array]] = {
    ast.Add: partial(exact.ring, np.add), ast.Sub: partial(exact.ring, np.subtract),
    ast.Mult: partial(exact.ring, np.multiply), ast.Div: exact.divide, ast.Mod: exact.remainder, ast.Pow: exact.power,
}  # fmt: skip
EXACT_FUNCTIONS: dict[str, Callable[..., Array]] = {
    "abs": np.abs, "sqrt": exact.root, "floor": exact.floor, "ceil": lambda x: -exact.floor(-x),
    "factorial": exact.factorial, "C": exact.choose, "tan": exact.tangent,
    "min": partial(exact.ring, np.minimum), "max": partial(exact.ring, np.maximum),
}  # fmt: skip
ARITIES = dict.fromkeys([*FUNCTIONS, *EXACT_FUNCTIONS], 1) | {"C": 2, "min": 2, "max": 2}


class Quantile(ast.Call):
    """A distribution's quantile at its one argument."""

    distribution: Distribution


def constant(value: Number) -> Node:
    holder: Any = value  # Python's own trees have no fractions
    return ast.Constant(holder)


def value_of(node: Node) -> Any:
    """The number, if it is a constant."""
    return node.value if isinstance(node, ast.Constant) else None


def operation(left: Node, operator: ast.operator, right: Node) -> Node:
    return folded(ast.BinOp(left, operator, right))


def comparison(left: Node, operator: ast.cmpop, right: Node) -> Node:
    return folded(ast.Compare(left, [operator], [right]))


def call(name: str, *arguments: Node) -> Node:
    return folded(ast.Call(ast.Name(name), list(arguments), []))


def all_of(events: Sequence[Node]) -> Node:
    """1 or 0, even for one."""
    if len(events) == 1:
        is_event = isinstance(events[0], ast.Compare | ast.BoolOp)
        return events[0] if is_event else comparison(events[0], ast.NotEq(), constant(0))
    return reduce(lambda one, other: folded(ast.BoolOp(ast.And(), [one, other])), events)


def operands(node: Node) -> list[Node]:
    match node:
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.IfExp():
            return [node.test, node.body, node.orelse]
        case ast.UnaryOp():
            return [node.operand]
        case ast.BoolOp(values=parts) | ast.Call(args=parts):
            return parts
    return []


def names_in(node: Node) -> frozenset[str]:
    if "names" not in vars(node):
        own = [node.id] if isinstance(node, ast.Name) else []
        vars(node)["names"] = frozenset(own).union(*map(names_in, operands(node)))
    return vars(node)["names"]


def folded(node: Node) -> Node:
    """A constant, if that is all that its operands are."""
    if all(isinstance(operand, ast.Constant) for operand in operands(node)):
        return constant(evaluate(node, {}).tolist()[0])
    if isinstance(node, ast.IfExp) and isinstance(node.test, ast.Constant):
        return node.body if node.test.value else node.orelse
    return node


@np.errstate(all="ignore")
def evaluate(node: Node, columns: Columns, dust: float = exact.DUST) -> Array:
    """A constant gives a column of one. Floats within `dust` of each other, relatively, are equal."""
    return _evaluate(node, columns, dust)


def _evaluate(node: Node, columns: Columns, dust: float) -> Array:
    if isinstance(node, ast.Name):
        return columns[node.id]
    if isinstance(node, ast.Constant):
        return exact.column_of(value_of(node))
    if isinstance(node, ast.IfExp):
        return _chosen(node, columns, dust)
    values = [_evaluate(operand, columns, dust) for operand in operands(node)]
    match node:
        case ast.BinOp(op=operator):
            return OPERATORS[type(operator)](*values)
        case ast.UnaryOp(op=ast.Not()):
            return 1 - exact.truth(values[0])
        case ast.UnaryOp(op=sign):
            return -values[0] if isinstance(sign, ast.USub) else values[0]
        case ast.Compare(ops=[sign]):
            return exact.compare(COMPARISONS[type(sign)], values[0], values[1], dust)
        case ast.BoolOp(op=operator):
            one, other = map(exact.truth, values)
            decisive = int(isinstance(operator, ast.Or))  # Even beside what is undefined
            return np.where((one == decisive) | (other == decisive), decisive, np.maximum(one, other))
        case Quantile():
            return node.distribution.quantile(exact.inexact(values[0]))
        case ast.Call(func=ast.Name(id=name)) if name in EXACT_FUNCTIONS:
            return EXACT_FUNCTIONS[name](*values)
        case ast.Call(func=ast.Name(id=name)):
            return FUNCTIONS[name](exact.inexact(values[0]))
    raise AssertionError(ast.dump(node))


def _chosen(node: ast.IfExp, columns: Columns, dust: float) -> Array:
    """Each branch is worked out only where it is taken, so `1/X if X else 0` stays exact."""
    test = exact.truth(_evaluate(node.test, columns, dust))
    branches = []
    for rows, branch in ((test == 1, node.body), (test == 0, node.orelse)):
        if rows.all():
            return _evaluate(branch, columns, dust)
        if rows.any():
            there = {
                name: columns[name][rows] if columns[name].size > 1 else columns[name] for name in names_in(branch)
            }
            branches.append((rows, _evaluate(branch, there, dust)))
    is_exact = exact.is_exact(test) and all(exact.is_exact(values) for _, values in branches)
    result = np.zeros(test.size, np.result_type(*(x for _, x in branches))) if is_exact else np.full(test.size, np.nan)
    for rows, values in branches:
        result[rows] = values if is_exact else exact.inexact(values)
    return result


def chained(terms: Sequence[Node], signs: Sequence[ast.cmpop]) -> Node:
    return all_of([comparison(left, sign, right) for sign, (left, right) in zip(signs, pairwise(terms), strict=True)])


def written(node: Node) -> str:
    """As a person would type it."""

    def shown(node: Node) -> Node:
        if isinstance(node, ast.Constant):
            value = value_of(node)
            is_decimal = isinstance(value, float) or 10**6 % Fraction(value).denominator == 0
            text = f"{exact.as_float(value):.10g}" if is_decimal else f"({value})"
            return ast.Name(text)
        fields: Any = {
            name: [shown(x) if isinstance(x, ast.expr) else x for x in value] if isinstance(value, list)
            else shown(value) if isinstance(value, ast.expr) else value
            for name, value in ast.iter_fields(node)
        }  # fmt: skip
        return (ast.Call if isinstance(node, Quantile) else type(node))(**fields)

    text = ast.unparse(shown(node))
    for python, usual in {" ** ": "^", "==": "=", "<=": "≤", ">=": "≥", "!=": "≠", " % ": " mod ", " * ": "·"}.items():
        text = text.replace(python, usual)
    return text
