"""The one reader of typed numbers and functions of x: a whitelist over Python's syntax tree."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats
from probtui.model.phrase import InputError, excerpt, unknown_name

MAX_LENGTH = 200
MAX_DEPTH = 40

FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp, "log": np.log, "ln": np.log, "log2": np.log2, "log10": np.log10, "sqrt": np.sqrt, "abs": np.abs,
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "atan": np.arctan, "tanh": np.tanh,
}  # fmt: skip
CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power,
    ast.USub: np.negative, ast.UAdd: np.positive,
}  # fmt: skip

SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "π": " pi "})
SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
TOKEN = re.compile(rf"{NUMBER}(?:\s*%)?|log10|log2|[a-z]+|\*\*|\S")
GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")


@dataclass(frozen=True)
class Formula:
    """A typed function of x. Where it is undefined its value is NaN or infinite."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)

    def __call__(self, x: ArrayLike) -> Array:
        x = floats(x)
        with np.errstate(all="ignore"):
            return np.broadcast_to(evaluate(self.tree, x), x.shape)


def parse_formula(text: str) -> Formula:
    return Formula(text.strip(), _parse(text, variables=("x",)))


def parse_number(text: str) -> float:
    with np.errstate(all="ignore"):
        value = float(evaluate(_parse(text, variables=()), floats(0)))
    if not math.isfinite(value):
        raise InputError("errors:not_finite", text=excerpt(text.strip()))
    return value + 0.0


def evaluate(node: ast.expr, x: Array) -> Array:
    match node:
        case ast.Constant(value=float(value)):
            return floats(value)
        case ast.Name(id=name):
            return x if name == "x" else floats(CONSTANTS[name])
        case ast.UnaryOp(op=operator, operand=operand):
            return OPERATORS[type(operator)](evaluate(operand, x))
        case ast.BinOp(left=left, op=operator, right=right):
            return OPERATORS[type(operator)](evaluate(left, x), evaluate(right, x))
        case ast.Call(func=ast.Name(id=name), args=[argument]):
            return FUNCTIONS[name](evaluate(argument, x))
    raise AssertionError(f"unchecked syntax: {ast.dump(node)}")


def _parse(text: str, variables: tuple[str, ...]) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError("errors:too_long", limit=MAX_LENGTH)
    if not text.strip():
        raise InputError("errors:empty")
    try:
        tree = ast.parse(_as_python(text, variables), mode="eval").body
        _check(tree, depth=0)
    except SyntaxError:
        raise InputError("errors:unreadable", text=excerpt(text.strip())) from None
    return tree


def _check(node: ast.expr, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError("errors:too_deep", limit=MAX_DEPTH)
    children: list[ast.expr]
    match node:
        case ast.Constant(value=float()):
            children = []
        case ast.Name(id=name) if name not in FUNCTIONS:
            children = []
        case ast.UnaryOp(op=operator, operand=operand) if type(operator) in OPERATORS:
            children = [operand]
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
            children = [left, right]
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            children = [argument]
        case _:
            raise SyntaxError
    for child in children:
        _check(child, depth + 1)


def _as_python(text: str, variables: tuple[str, ...]) -> str:
    """Spell out what people leave implicit, and refuse what they could mean in two ways."""
    words: list[str] = []
    # For each open bracket, the / or ^ that the current factor follows: 1/2x and e^2x have two readings.
    follows = [""]
    after_operand = False
    for token in TOKEN.findall(_plain(text)):
        is_number = re.match(NUMBER, token) is not None
        if token.isalpha() and token not in (*FUNCTIONS, *CONSTANTS, *variables):
            if not variables and token == text.strip().lower():
                raise InputError("errors:not_a_number", text=excerpt(token))
            raise unknown_name("name", token, (*variables, *CONSTANTS, *FUNCTIONS))
        if not (is_number or token[0].isalpha() or token in ("+", "-", "*", "/", "^", "**", "(", ")")):
            raise InputError("errors:bad_character", character=token)
        if words and words[-1] in FUNCTIONS and token != "(":
            raise InputError("errors:needs_brackets", name=words[-1])
        if after_operand and (is_number or token[0].isalpha() or token == "("):
            if is_number:
                raise InputError("errors:missing_operator", text=token)
            if follows[-1] == "/" or (follows[-1] and token not in FUNCTIONS and words[-1] != ")"):
                raise InputError("errors:ambiguous_product", text=excerpt(text.strip()))
            words.append("*")
        if token == "(":
            follows.append("")
        elif token == ")" and len(follows) > 1:
            follows.pop()
        elif token in ("/", "^", "**"):
            follows[-1] = "/" if follows[-1] == "/" else token
        elif after_operand and token in ("+", "-", "*"):
            follows[-1] = ""
        words.append(repr(_literal(token)) if is_number else token.replace("^", "**"))
        after_operand = is_number or token in (")", *CONSTANTS, *variables)
    return " ".join(words)


def _plain(text: str) -> str:
    text = SUPERSCRIPT.sub(lambda match: f"^({match[0]})", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda match: f" {match[0]}", text)  # So that 1½ is not read as 11/2
    text = unicodedata.normalize("NFKC", text).translate(SPELLINGS).lower()
    return re.sub(rf"√\s*({NUMBER}|x|pi)", r"√(\1)", text).replace("√", " sqrt")


def _literal(token: str) -> float:
    digits, _, exponent = token.rstrip("%").strip().partition("e")
    if GROUPED.fullmatch(digits):
        if digits.count(",") == 1 and "." not in digits:
            raise InputError("errors:ambiguous_comma", text=digits, whole=digits.replace(",", ""),
                             decimal=digits.replace(",", "."))  # fmt: skip
        digits = digits.replace(",", "")
    try:
        value = float(f"{digits.replace(',', '.')}e{int(exponent or 0) - 2 * token.endswith('%')}")
    except ValueError:
        raise InputError("errors:not_a_number", text=excerpt(token)) from None
    if math.isinf(value) or (value == 0 and digits.strip("0.,")):
        raise InputError("errors:beyond_floats", text=excerpt(token))
    return value
