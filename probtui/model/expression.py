"""Typed numbers and formulas: arithmetic on floats, by a whitelist over Python's syntax tree."""

import ast
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.math.tables.counting import choices, factorials
from probtui.model.notation import (
    ARITHMETIC,
    NUMBER,
    Token,
    decimal_of,
    in_plain_characters,
    tree_of,
    unreadable,
    with_one_reading,
)
from probtui.model.phrase import InputError, excerpt, unknown_name

MAX_LENGTH = 200
MAX_DEPTH = 40

FUNCTIONS: dict[str, Callable[..., Array]] = {
    "exp": np.exp, "log": np.log, "ln": np.log, "log2": np.log2, "log10": np.log10, "sqrt": np.sqrt, "abs": np.abs,
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "atan": np.arctan, "tanh": np.tanh, "factorial": factorials,
    "C": choices,
}  # fmt: skip
CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power,
    ast.USub: np.negative, ast.UAdd: np.positive,
}  # fmt: skip

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eps": "ε", "theta": "θ", "lambda": "λ",
    "lam": "λ", "mu": "μ", "rho": "ρ", "sigma": "σ", "tau": "τ",
}  # fmt: skip

NEXT_ARGUMENT = "¦"  # In place of the comma of C(n, k), which would be read as part of a number
SIGNS = ARITHMETIC | {NEXT_ARGUMENT: ","}
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
TOKEN = re.compile(rf"({NUMBER}(?:\s*%)?)|(log10|log2|[a-z]+|\*\*|\S)")


@dataclass(frozen=True)
class Formula:
    """A typed function of its variables. Where it is undefined its value is NaN or infinite."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)
    variables: tuple[str, ...] = field(default=("x",), repr=False)

    def __call__(self, *values: ArrayLike) -> Array:
        known = dict(zip(self.variables, map(floats, values), strict=True))
        with np.errstate(all="ignore"):
            return np.broadcast_to(evaluate(self.tree, known), known[self.variables[0]].shape)

    @property
    def as_understood(self) -> str:
        """With every product written out, and brackets wherever there could be a doubt."""
        text = re.sub(r"\.0\b", "", ast.unparse(_Bracketing().visit(_parse(self.text, self.variables))))
        text = re.sub(r" \*\* ([0-9]+)(?![0-9.e]| \*\*)", lambda match: match[1].translate(RAISED), text)
        for python, written in {" ** ": "^", " * ": "·", " / ": "/", "-": "−", "sqrt": "√"}.items():
            text = text.replace(python, written)
        text = re.sub(r"√\(([0-9]+|[^\W\d])\)(?![⁰-⁹¹²³^])", r"√\1", text)
        return re.sub("(?<=[0-9])·(?=[0-9])", " × ", text)

    @property
    def sums(self) -> list["Formula"]:
        """The sums and differences with x in them, such as x − 5000: where one is near 0, something may happen."""
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.BinOp) and node is not self.tree)
        sums = (node for node in nodes if isinstance(node.op, ast.Add | ast.Sub) and "id='x'" in ast.dump(node))
        return [Formula(self.text, node) for node in sums]


class _Bracketing(ast.NodeTransformer):
    """a/b·c becomes (a/b)·c."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.BinOp(op=ast.Mult() | ast.Div(), left=ast.BinOp(op=ast.Div())):
                node.left = ast.Name(f"({ast.unparse(node.left)})")
        return node


@lru_cache(maxsize=2048)
def parse_formula(text: str, *variables: str) -> Formula:
    """Each variable is one letter, which may be typed in either case, or by name if it is Greek. By default, x."""
    variables = variables or ("x",)
    return Formula(text.strip(), _parse(text, variables), variables)


def parse_number(text: str, whole: bool = False) -> float:
    """Where a `whole` number is wanted, 1,600 can only be one thing, and 1.600 may be the same."""
    if whole and (grouped := re.fullmatch(r"\s*([-−]?[1-9][0-9]{0,2})([.,])([0-9]{3})\s*", text)):
        if grouped[2] == ".":
            raise InputError("errors:ambiguous_point", text=text.strip(), whole=grouped[1] + grouped[3])
        text = grouped[1] + grouped[3]
    with np.errstate(all="ignore"):
        value = float(evaluate(_parse(text, variables=()), {}))
    if not math.isfinite(value):
        raise InputError("errors:not_finite", text=excerpt(text.strip()))
    return value + 0.0


def evaluate(node: ast.expr, known: Mapping[str, Array]) -> Array:
    match node:
        case ast.Constant(value=float(value)):
            return floats(value)
        case ast.Name(id=name):
            return floats(CONSTANTS[name]) if name in CONSTANTS else known[name]
        case ast.UnaryOp(op=operator, operand=operand):
            return OPERATORS[type(operator)](evaluate(operand, known))
        case ast.BinOp(left=left, op=operator, right=right):
            return OPERATORS[type(operator)](evaluate(left, known), evaluate(right, known))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return FUNCTIONS[name](*(evaluate(argument, known) for argument in arguments))
    raise AssertionError(f"unchecked syntax: {ast.dump(node)}")


def _parse(text: str, variables: tuple[str, ...]) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError("errors:too_long", limit=MAX_LENGTH)
    if not text.strip():
        raise InputError("errors:empty")
    tree = tree_of(_tokens(text, variables), text, MAX_DEPTH)
    if not _is_arithmetic(tree):
        raise unreadable(text)
    return tree


def _is_arithmetic(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value=float()):
            return True
        case ast.Name(id=name):
            return name not in FUNCTIONS
        case ast.UnaryOp(op=operator, operand=operand):
            return type(operator) in OPERATORS and _is_arithmetic(operand)
        case ast.BinOp(left=left, op=operator, right=right):
            return type(operator) in OPERATORS and _is_arithmetic(left) and _is_arithmetic(right)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return name in FUNCTIONS and len(arguments) == 1 + (name == "C") and all(map(_is_arithmetic, arguments))
    return False


def _tokens(text: str, variables: tuple[str, ...]) -> Iterator[Token]:
    plain = in_plain_characters(text).lower()
    for name in (name for name, letter in GREEK.items() if letter in variables):
        plain = plain.replace(name, GREEK[name])
    plain, names = with_one_reading(plain, text, x_is_times=not variables), _names(variables)
    if "c" not in names:
        plain = re.sub(r"(?<![a-z])c *\(([^(),]+),([^(),]+)\)", rf"C(\1{NEXT_ARGUMENT}\2)", plain)
    for number, word in TOKEN.findall(plain):
        if number:
            yield Token("number", repr(float(decimal_of(number))), number)
        elif word in SIGNS:
            yield Token("sign", SIGNS[word])
        elif word in names:
            yield names[word]
        elif not word.isalpha():
            raise InputError("errors:bad_character", character=word)
        elif variables and "".join(run := re.findall("|".join(sorted(names, key=len, reverse=True)), word)) == word:
            yield from (names[name] for name in run)  # Such as nlog
        elif not variables and word == text.strip().lower():
            raise InputError("errors:not_a_number", text=excerpt(word))
        else:
            raise unknown_name("name", word, (*variables, *CONSTANTS, *(name for name in FUNCTIONS if name != "C")))


@cache
def _names(variables: tuple[str, ...]) -> dict[str, Token]:
    return {
        **{name: Token("function", name, name) for name in FUNCTIONS},
        **{name: Token("constant", name, name) for name in CONSTANTS},
        **{name.lower(): Token("variable", name, name) for name in variables},
    }
