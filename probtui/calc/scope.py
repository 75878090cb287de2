"""The part of a model that one question needs, with what has been observed put in."""

import ast
import math
from collections.abc import Sequence
from functools import cached_property, reduce
from graphlib import CycleError, TopologicalSorter
from typing import Any

from probtui.calc.evaluation import Node, constant, names_in, operands, operation, value_of
from probtui.calc.laws import Law
from probtui.calc.model import Definition, Model, parents_of
from probtui.math.numerics.exact import Number, as_float
from probtui.model.phrase import InputError

Affine = dict[str, Any]  # The factor of each random variable, and under "" the constant


def scaled(form: Affine, factor: Number) -> Affine:
    return {name: factor * value for name, value in form.items() if value and factor}


def added(one: Affine, other: Affine) -> Affine:
    return {name: total for name in one | other if (total := one.get(name, 0) + other.get(name, 0))}


def reciprocal(number: Number) -> Number:
    return value_of(operation(constant(1), ast.Div(), constant(number)))


def conjuncts(node: Node) -> list[Node]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [part for operand in node.values for part in conjuncts(operand)]
    return [node]


class Scope:
    def __init__(self, model: Model, targets: Sequence[Node], conditions: Sequence[Node]) -> None:
        self.model, self.targets = model, targets
        self.conditions = [part for condition in conditions for part in conjuncts(condition)]
        self.variables = model.behind([*targets, *conditions])
        self.laws = {name: one for name, one in self.variables.items() if isinstance(one, Law)}
        self._forms: dict[str, Affine | None] = {}
        self.pins: dict[str, Node] = {}  # The values of variables that the conditions fix
        self.equations: list[Affine] = []  # Conditions on the values of continuous ones, each equal to 0
        self.log_jacobian = 0.0
        self._solved: dict[str, Affine] = {}
        self.filters = [condition for condition in self.conditions if not self._pinned_by(condition)]
        self.latent = [name for name, law in self.laws.items() if law.is_continuous and name not in self.pins]

    def affine(self, node: Node) -> Affine | None:
        if not self._forms:  # In order, as a long chain of definitions would be too deep to follow back
            for name, definition in self.variables.items():
                self._forms[name] = {name: 1} if isinstance(definition, Law) else self._affine(definition)
        return self._affine(node)

    def _affine(self, node: Node) -> Affine | None:
        match node:
            case ast.Constant():
                return {"": value_of(node)} if value_of(node) else {}
            case ast.Name(id=name):
                return self._forms[name]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return (
                    None
                    if (form := self._affine(operand)) is None
                    else scaled(form, -1 if isinstance(sign, ast.USub) else 1)
                )
            case ast.BinOp(left=left, op=operator, right=right):
                if (one := self._affine(left)) is None or (other := self._affine(right)) is None:
                    return None
                if isinstance(operator, ast.Add | ast.Sub):
                    return added(one, scaled(other, 1 if isinstance(operator, ast.Add) else -1))
                if isinstance(operator, ast.Div) and set(other) == {""}:
                    return scaled(one, reciprocal(other[""]))
                if isinstance(operator, ast.Mult) and (set(one) <= {""} or set(other) <= {""}):
                    return scaled(other, one.get("", 0)) if set(one) <= {""} else scaled(one, other.get("", 0))
        return None

    def _pinned_by(self, condition: Node) -> bool:
        if not _is_equation(condition):
            return False
        subject, value = sorted(operands(condition), key=lambda side: isinstance(side, ast.Constant))
        law = self.laws.get(subject.id) if isinstance(subject, ast.Name) else None
        if isinstance(subject, ast.Name) and law and not law.is_continuous and isinstance(value, ast.Constant):
            return not law.repeat and self.pins.setdefault(subject.id, value) is value
        equation, form, free = self._freedom_in(condition)
        if not free:
            return False
        if self.laws[name := free[-1]].repeat:
            raise InputError("calc:cannot_observe")
        self._solved[name] = scaled({x: y for x, y in form.items() if x != name}, -reciprocal(form[name]))
        self.pins[name] = _expression_of(self._solved[name])
        self.log_jacobian -= math.log(abs(form[name]))
        self.equations.append(equation)
        return True

    def _freedom_in(self, equation: Node) -> tuple[Affine, Affine, list[str]]:
        """Its form, that form with the earlier equations put in, and the continuous variables that are left in it."""
        if not any(law.is_continuous for law in self.laws.values()):
            return {}, {}, []
        subject, value = sorted(operands(equation), key=lambda side: isinstance(side, ast.Constant))
        form = typed = self.affine(ast.BinOp(subject, ast.Sub(), value)) or {}
        for name, solution in self._solved.items():
            if name in form:
                form = added({x: y for x, y in form.items() if x != name}, scaled(solution, form[name]))
        return typed, form, [name for name, law in self.laws.items() if name in form and law.is_continuous]

    def is_null(self, event: Node) -> bool:
        """Whether it asks a continuous variable for exactly one value."""
        free = self._freedom_in(event)[2] if _is_equation(event) else []
        return any(not self.laws[name].repeat for name in free) and not self.has_unusable_value

    @cached_property
    def has_unusable_value(self) -> bool:
        """Whether a condition gives the value of something continuous whose density is not known."""
        return any(_is_equation(x) and not self._freedom_in(x)[0] and self.tests_a_value(x) for x in self.filters)

    def tests_a_value(self, event: Node) -> bool:
        """Whether it holds an equation between continuous quantities."""
        equations = (part for part in ast.walk(event) if isinstance(part, ast.expr) and _is_equation(part))
        return any(self.is_continuous(side) for equation in equations for side in operands(equation))

    def parents(self, name: str) -> frozenset[str]:
        return parents_of(self.variables[name]) | (names_in(self.pins[name]) if name in self.pins else frozenset())

    @cached_property
    def in_order(self) -> dict[str, Definition]:
        """A pinned variable may have to wait for later ones."""
        if all(isinstance(pin, ast.Constant) for pin in self.pins.values()):
            return self.variables
        try:
            order = TopologicalSorter({name: sorted(self.parents(name)) for name in self.variables}).static_order()
            return {name: self.variables[name] for name in order}
        except CycleError:
            raise InputError("calc:cannot_observe") from None

    @cached_property
    def _smooth(self) -> set[str]:
        smooth = set(self.latent)
        for name, definition in self.in_order.items():
            node = self.pins.get(name, definition)
            if not isinstance(node, Law) and _is_smooth(node, smooth):
                smooth.add(name)
        return smooth

    def is_continuous(self, node: Node) -> bool:
        """Whether its values fill a range."""
        return _is_smooth(node, self._smooth)


def _is_equation(node: Node) -> bool:
    if not (isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq)):
        return False
    return all(math.isfinite(as_float(value_of(side) or 0)) for side in operands(node))


def _is_smooth(node: Node, smooth: set[str]) -> bool:
    match node:
        case ast.Name(id=name):
            return name in smooth
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name(id="floor" | "ceil")):
            return False
        case ast.IfExp(body=body, orelse=other):
            return _is_smooth(body, smooth) or _is_smooth(other, smooth)
    return any(_is_smooth(operand, smooth) for operand in operands(node))


def _expression_of(form: Affine) -> Node:
    terms = [operation(constant(factor), ast.Mult(), ast.Name(name)) for name, factor in form.items() if name]
    return reduce(lambda total, term: operation(total, ast.Add(), term), terms, constant(form.get("", 0)))
