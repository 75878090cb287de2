"""The one reader of typed numbers and formulas: a whitelist over Python's syntax tree."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.math.tables.counting import choices, factorials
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
SIGNS = {sign: sign for sign in ("+", "-", "*", "/", "**", "(", ")", "!")} | {"^": "**", NEXT_ARGUMENT: ","}
SPELLINGS = str.maketrans({"−": "-", "–": "-", "÷": "/", "∕": "/", "⁄": "/", "π": " pi "})
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUPERSCRIPT = re.compile("[⁺⁻⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹ⁿⁱˣʰʲʳˢʷʸˡᴬ-ᵡᶜᶠᶻ]+")
NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
TOKEN = re.compile(rf"{NUMBER}(?:\s*%)?|log10|log2|[a-z]+|\*\*|\S")
# Spellings with two readings, each with the error that says how to write either.
TWO_READINGS = {
    r"[0-9.] *e( +[-+]? *|[-+] +)[0-9]|([0-9]\.[0-9]+ *\*|[x×]) *10[-+][0-9]": "ambiguous_exponent",
    r"√ *([0-9.]+ *(?!e[-+]?[0-9])|[a-zα-ω] *(?<!p(?=i)))[a-zα-ω(]|/ *[0-9.]+ *(%|[x×] *10 *\^)": "ambiguous_product",
    r"[0-9]·[0-9]|\.[0-9]+\([0-9]+\)": "other_decimal",  # A raised point, or digits that repeat
}
GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")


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
        text = re.sub(r"\.0\b", "", ast.unparse(_Bracketing().visit(deepcopy(self.tree))))
        text = re.sub(r" \*\* ([0-9]+)(?![0-9.e]| \*\*)", lambda match: match[1].translate(RAISED), text)
        text = re.sub(r"(?<=[0-9]) \* (?=[0-9])", " × ", text)
        for python, written in {" ** ": "^", " * ": "·", " / ": "/", "-": "−", "sqrt": "√"}.items():
            text = text.replace(python, written)
        return text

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
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in FUNCTIONS and len(arguments) == 1 + (
            name == "C"
        ):
            children = arguments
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
    for previous, token in pairwise(chain([""], _tokens(text, variables))):
        is_number = re.match(NUMBER, token) is not None
        if not (is_number or token[0].isalpha() or token in SIGNS):
            raise InputError("errors:bad_character", character=token)
        if previous in FUNCTIONS and token != "(":
            raise InputError("errors:needs_brackets", name=previous)
        if token == "!":
            if not after_operand or previous == "!":
                raise SyntaxError
            start = _start_of_last_operand(words)
            words[start:] = ["factorial", "(", *words[start:], ")"]
            continue
        if after_operand and (is_number or token[0].isalpha() or token == "("):
            if is_number and previous != "!":
                raise InputError("errors:missing_operator", text=token)
            ends_power = previous == ")" or token in FUNCTIONS or _power_has_ended(words, token, variables)
            if follows[-1] == "/" or (follows[-1] and not ends_power):
                raise InputError("errors:ambiguous_product", text=excerpt(text.strip()))
            words.append("*")
            follows[-1] = ""
        if token == "(":
            follows.append("")
        elif token == ")" and len(follows) > 1:
            follows.pop()
        elif token in ("/", "^", "**"):
            follows[-1] = "/" if follows[-1] == "/" else token
        elif after_operand and token in ("+", "-", "*", NEXT_ARGUMENT):
            follows[-1] = ""
        words.append(repr(_literal(token)) if is_number else SIGNS.get(token, token))
        after_operand = is_number or token in (")", *CONSTANTS, *variables)
    return " ".join(words)


def _tokens(text: str, variables: tuple[str, ...]) -> Iterator[str]:
    """Among variables, a run of letters such as `nlog` is as many names as it takes."""
    names = {name.lower(): name for name in (*FUNCTIONS, *CONSTANTS, *variables) if name != "C"}
    plain = _plain(text, variables)
    if "c" not in names:
        plain = re.sub(r"(?<![a-z])c *\(([^(),]+),([^(),]+)\)", rf"C(\1{NEXT_ARGUMENT}\2)", plain)
    for token in TOKEN.findall(plain):
        if token == "C" or token in names or not token.isalpha():
            yield names.get(token, token)
        elif variables and "".join(run := re.findall("|".join(sorted(names, key=len, reverse=True)), token)) == token:
            yield from (names[name] for name in run)
        elif not variables and token == text.strip().lower():
            raise InputError("errors:not_a_number", text=excerpt(token))
        else:
            raise unknown_name("name", token, (*variables, *CONSTANTS, *(name for name in FUNCTIONS if name != "C")))


def _start_of_last_operand(words: list[str]) -> int:
    depth = 0
    for index in reversed(range(len(words))):
        depth += (words[index] == ")") - (words[index] == "(")
        if depth == 0:
            return index - (index > 0 and words[index - 1] in FUNCTIONS)
    raise SyntaxError


def _power_has_ended(words: list[str], token: str, variables: tuple[str, ...]) -> bool:
    """As books write p^2 q, p^k(1-p) and λ^k e^-λ."""
    base, sign, power = ["", "", *words][-3:]
    is_plain = power.endswith(".0") or (power in variables and token in ("(", "e"))
    return bool(variables) and base in (*variables, ")") and sign == "**" and is_plain


def joined_exponents(text: str) -> str:
    """`4.67 e-1` is one number."""
    return re.sub(r"(?<=[0-9.]) +(?=[eE][-+−]?[0-9])", "", text)


def _plain(typed: str, variables: tuple[str, ...]) -> str:
    text = re.sub("([0-9]*) ?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄[₀-₉]+)", _fraction, typed)
    text = SUPERSCRIPT.sub(lambda match: f"^({match[0]})", text)
    text = joined_exponents(unicodedata.normalize("NFKC", text).translate(SPELLINGS).lower())
    for name in (name for name, letter in GREEK.items() if letter in variables):
        text = text.replace(name, GREEK[name])
    for spelling, error in TWO_READINGS.items():
        if re.search(spelling, text):
            raise InputError(f"errors:{error}", text=excerpt(typed.strip()))
    text = re.sub(
        r"(?<![0-9.,])[1-9][0-9]{0,2}( [0-9]{3})+(?![0-9]| */)", lambda match: match[0].replace(" ", ""), text
    )
    text = re.sub("[×·⋅]" if variables else r"[×·⋅]|(?<=[0-9)])(?<!^0) *x *(?=[1-9(]|0[.,])", "*", text)
    return re.sub(rf"√\s*({'|'.join([NUMBER, 'pi', '[a-zα-ω]'])})", r"√(\1)", text).replace("√", " sqrt")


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
