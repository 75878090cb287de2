"""The notation of models: their tokens, and the trees that the one reader makes of them."""

import ast
import math
import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache

from probtui.calc.evaluation import ARITIES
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
from probtui.model.phrase import InputError, excerpt

DEEPEST = 200
GIVEN = "given_"  # Stands for the bar, among the arguments of a call
NAME = r"[^\W\d]\w*"
PLAIN_NUMBER = NUMBER.replace("(?:[.,][0-9]+)*", r"(?:\.[0-9]+)*")  # Here a comma separates
SPELLINGS = str.maketrans({
    "≤": "<=", "≥": ">=", "≠": "!=", "∞": " inf ", "[": "(", "]": ")", "∩": " and ", "∧": " and ", "∪": " or ",
    "∨": " or ", "¬": " not ", "∣": "|", "∼": "~", "∈": " in ",
})  # fmt: skip
SIGNS = ARITHMETIC | {sign: sign for sign in ("<", "<=", ">", ">=", "!=", "==", ",", ":", "{", "}", "%")}
SIGNS |= {word: word for word in ("and", "or", "not", "if", "else", "in")} | {
    "=": "==",
    "&": "and",
    "&&": "and",
    "mod": "%",
}
CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf, "infinity": math.inf, "true": 1, "false": 0}
QUERIES = {
    "P": "P", "Pr": "P", "E": "E", "mean": "E", "Var": "Var", "var": "Var", "variance": "Var", "sd": "sd", "SD": "sd",
    "std": "sd", "Cov": "Cov", "cov": "Cov", "corr": "corr", "Corr": "corr", "median": "median", "mode": "mode",
    "quantile": "quantile", "ppf": "quantile", "H": "H", "entropy": "H", "I": "I", "skewness": "skewness", "pdf": "pdf",
    "pmf": "pdf", "logpdf": "logpdf", "logpmf": "logpdf", "cdf": "cdf",
}  # fmt: skip
RESERVED = {*SIGNS, "inf", "infinity", *(name for name in ARITIES if name != "C")}


def plain(text: str) -> str:
    return in_plain_characters(text).translate(SPELLINGS)


def parse(text: str, defined: Collection[str], is_law: bool = False, decimal_commas: bool = False) -> ast.Call:
    """What stands between commas, as the arguments of a call."""
    if not decimal_commas and (grouped := re.search(r"[0-9]+(,0[0-9]{2})+\b", text)):
        raise InputError("calc:grouped_digits", text=grouped[0], whole=grouped[0].replace(",", ""))
    if squared := re.search(r"\bE\s*\([^()|]*\w\s*[-+][^()|]*\)\s*(\^|\*\*|²)", text):
        raise InputError("calc:square_of_what", text=squared[0])
    if (exponent := re.search(r"\b[0-9.]+([eE])[-+][0-9]+", text)) and exponent[1] in defined:
        raise InputError("calc:letter_or_exponent", text=exponent[0], letter=exponent[1])
    spelt = with_one_reading(plain(text), text, x_is_times=False)
    spelt = re.sub(r"\b(Pr?)\s*\{([^{}]*)\}", r"\1(\2)", spelt).replace("=>", ">=").replace("=<", "<=")
    spelt = re.sub(r"(?<=\S) \|\| (?=\S)", " or ", spelt)
    inside = _tokens(spelt, defined, is_law, NUMBER if decimal_commas else PLAIN_NUMBER)
    tree = tree_of([Token("function", "all_"), Token("sign", "("), *inside, Token("sign", ")")], text, DEEPEST)
    if not (isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name) and (tree.args or tree.keywords)):
        raise unreadable(text)
    return tree


def _tokens(text: str, defined: Collection[str], is_law: bool, number: str) -> Iterator[Token]:
    words = re.findall(rf"({number}(?:\s*%(?!\s*[0-9(]))?)|({NAME}|[<>=]=|!=(?<![0-9)]!=)|\*\*|&&|\S)", text)
    opened = [""]  # For each open bracket, the function that it belongs to; | for an absolute value
    last = Token("sign", "(")
    for index, (digits, word) in enumerate(words):
        following = words[index + 1][1] if index + 1 < len(words) else ""
        after_operand = last.kind in ("number", "variable") or last.python in (")", "}", "!")
        starts_argument = last.python in ("(", ",") and is_law and opened[-1] not in ("", "|", *ARITIES, *QUERIES)
        if digits:
            made = [Token("number", repr(decimal_of(digits)), digits)]
        elif word == "|":
            made = _bar(opened, after_operand)
        elif last.kind == "sign" and last.python.startswith("k_"):
            made = [Token("sign", "=")]
        elif word.lower() in SIGNS and word not in defined:
            made = [Token("sign", SIGNS[word.lower()])]
            if word in ("(", "{"):
                opened.append(last.typed if last.kind == "function" else "")
            elif word in (")", "}") and len(opened) > 1:
                opened.pop()
        elif not re.fullmatch(NAME, word) or not f"v_{word}".isidentifier():
            raise InputError("calc:bad_character", character=word)
        elif following == "=" and starts_argument:
            made = [Token("sign", f"k_{word}")]
        elif _is_function(word, following, defined, is_law and not after_operand and len(opened) <= 2):
            made = [Token("function", f"f_{word}", word)]
        elif word not in defined and word not in CONSTANTS and all(letter in defined for letter in word):
            made = [Token("variable", f"v_{letter}", letter) for letter in word]  # As in E[XY]
        else:
            made = [Token("variable", f"v_{word}", word)]
        yield from made
        last = made[-1]


def _is_function(word: str, following: str, defined: Collection[str], may_be_law: bool) -> bool:
    if following != "(":
        return word in RESERVED and word not in CONSTANTS
    if word in ARITIES or word in QUERIES:
        return True
    is_product = word in defined or word in CONSTANTS or all(letter in defined for letter in word)
    return not is_product or (may_be_law and (len(word) > 1 or word in "NUtfF"))


def _bar(opened: list[str], after_operand: bool) -> list[Token]:
    if not after_operand:
        opened.append("|")
        return [Token("function", "f_abs"), Token("sign", "(")]
    if opened[-1] == "|":
        opened.pop()
        return [Token("sign", ")")]
    return [Token("sign", ","), Token("variable", GIVEN), Token("sign", ",")]


@lru_cache(1000)
def number_in(decimal: str) -> int | Fraction:
    number = Fraction(decimal)
    return number.numerator if number.denominator == 1 else number


def name_of(node: ast.expr) -> str:
    """As it was typed."""
    if not isinstance(node, ast.Name):
        raise InputError("calc:unreadable")
    return node.id.removeprefix("v_") if node.id.startswith("v_") else node.id.removeprefix("f_")


def sides_of_bar(call: ast.Call) -> tuple[list[ast.expr], list[ast.expr]]:
    """The arguments, and the conditions."""
    bars = [index for index, node in enumerate(call.args) if isinstance(node, ast.Name) and node.id == GIVEN]
    if len(bars) > 1 or call.keywords or (bars and bars[0] + 1 == len(call.args)):
        raise InputError("calc:one_bar")
    return (call.args[: bars[0]], call.args[bars[0] + 1 :]) if bars else (call.args, [])


def split_definition(statement: str) -> tuple[list[str], str, str]:
    """The names, `~` or `=`, and the rest. A query has no names."""
    match = re.match(rf"\s*({NAME}(?:\s*,\s*{NAME})*)\s*(~|=(?!=))", text := plain(statement))
    if not match:
        if re.search(r"[(&|,]\s*~", text):
            raise InputError("calc:not_an_event")
        if "~" in text:
            raise InputError("calc:not_a_name", text=excerpt(text.partition("~")[0].strip()))
        return [], "", statement
    return re.findall(NAME, match[1]), match[2], text[match.end() :]
