"""The one reader of typed numbers and functions of x: a whitelist over Python's syntax tree."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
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

SPELLINGS = str.maketrans({"−": "-", "–": "-", "÷": "/", "∕": "/", "⁄": "/", "π": " pi "})
SUPERSCRIPT = re.compile("[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
TOKEN = re.compile(rf"{NUMBER}(?:\s*%)?|log10|log2|[a-z]+|\*\*|\S")
# Spellings with two readings, each with the error that says how to write either.
TWO_READINGS = {
    r"[0-9.] *e( +[-+]? *|[-+] +)[0-9]|([0-9]\.[0-9]+ *\*|[x×]) *10[-+][0-9]": "ambiguous_exponent",
    r"√ *[0-9.]+ *(?!e[-+]?[0-9])[a-z(]|/ *[0-9.]+ *(%|[x×] *10 *\^)": "ambiguous_product",
    r"[0-9]·[0-9]|\.[0-9]+\([0-9]+\)": "other_decimal",  # A raised point, or digits that repeat
}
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

    @property
    def sums(self) -> list["Formula"]:
        """The sums and differences with x in them, such as x − 5000: where one is near 0, something may happen."""
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.BinOp) and node is not self.tree)
        sums = (node for node in nodes if isinstance(node.op, ast.Add | ast.Sub) and "id='x'" in ast.dump(node))
        return [Formula(self.text, node) for node in sums]


def parse_formula(text: str, variable: str = "x") -> Formula:
    return Formula(text.strip(), _parse(text, variables=(variable,)))


def parse_number(text: str, whole: bool = False) -> float:
    """Where a `whole` number is wanted, 1,600 can only be one thing, and 1.600 may be the same."""
    if whole and (grouped := re.fullmatch(r"\s*([-−]?[1-9][0-9]{0,2})([.,])([0-9]{3})\s*", text)):
        if grouped[2] == ".":
            raise InputError("errors:ambiguous_point", text=text.strip(), whole=grouped[1] + grouped[3])
        text = grouped[1] + grouped[3]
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
            return floats(CONSTANTS[name]) if name in CONSTANTS else x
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
    for token in TOKEN.findall(_plain(text, variables)):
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


def joined_exponents(text: str) -> str:
    """`4.67 e-1` is one number."""
    return re.sub(r"(?<=[0-9.]) +(?=[eE][-+−]?[0-9])", "", text)


def _plain(typed: str, variables: tuple[str, ...]) -> str:
    text = re.sub("([0-9]*) ?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄[₀-₉]+)", _fraction, typed)
    text = SUPERSCRIPT.sub(lambda match: f"^({match[0]})", text)
    text = joined_exponents(unicodedata.normalize("NFKC", text).translate(SPELLINGS).lower())
    for spelling, error in TWO_READINGS.items():
        if re.search(spelling, text):
            raise InputError(f"errors:{error}", text=excerpt(typed.strip()))
    text = re.sub(
        r"(?<![0-9.,])[1-9][0-9]{0,2}( [0-9]{3})+(?![0-9]| */)", lambda match: match[0].replace(" ", ""), text
    )
    text = re.sub("[×·⋅]" if variables else r"[×·⋅]|(?<=[0-9)])(?<!^0) *x *(?=[1-9(]|0[.,])", "*", text)
    return re.sub(rf"√\s*({'|'.join([NUMBER, 'pi', *variables])})", r"√(\1)", text).replace("√", " sqrt")


def _fraction(match: re.Match[str]) -> str:
    """In brackets, so that 1½ is not 11/2 and 2^½ is not 2^1/2."""
    return f"({match[1] or 0}+{unicodedata.normalize('NFKC', match[2])})"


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
