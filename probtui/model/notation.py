"""The one reader of typed mathematics: from the ways that people write it to a syntax tree of Python's."""

import ast
import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from probtui.model.phrase import InputError, excerpt

SPELLINGS = str.maketrans({"−": "-", "–": "-", "÷": "/", "∕": "/", "⁄": "/", "π": " pi "})
SUPERSCRIPT = re.compile("[⁺⁻⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹ⁿⁱˣʰʲʳˢʷʸˡᴬ-ᵡᶜᶠᶻ]+")
NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
ARITHMETIC = {sign: sign for sign in ("+", "-", "*", "/", "**", "(", ")", "!")} | {"^": "**"}
# Spellings with two readings, each with the error that says how to write either.
TWO_READINGS = {
    r"[0-9.] *e( +[-+]? *|[-+] +)[0-9]|([0-9]\.[0-9]+ *\*|[x×]) *10[-+][0-9]": "ambiguous_exponent",
    r"(?i)√ *([0-9.]+ *(?!e[-+]?[0-9])|[a-zα-ω] *(?<!p(?=i)))[a-zα-ω(]": "ambiguous_product",
    r"/ *[0-9.]+ *(%|[x×] *10 *\^)": "ambiguous_product",
    r"[0-9]·[0-9]|\.[0-9]+\([0-9]+\)": "other_decimal",  # A raised point, or digits that repeat
}
GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")


class Token(NamedTuple):
    kind: Literal["number", "constant", "variable", "function", "sign"]
    python: str
    typed: str = ""


def tree_of(tokens: Iterable[Token], text: str, deepest: int) -> ast.expr:
    """Nothing in it is ever run by Python."""
    try:
        words = [word.python for word in _spelt_out(tokens, text)]
        tree = ast.parse(" ".join(words), mode="eval").body
    except SyntaxError:
        raise unreadable(text) from None
    except (RecursionError, MemoryError):
        raise InputError("errors:too_deep", limit=deepest) from None
    level: list[ast.AST] = [tree] if len(words) > deepest else []
    for _ in range(deepest + 2):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    raise InputError("errors:too_deep", limit=deepest)


def unreadable(text: str) -> InputError:
    return InputError("errors:unreadable", text=excerpt(text.strip()))


def _spelt_out(tokens: Iterable[Token], text: str) -> list[Token]:
    """Spell out what people leave implicit, and refuse what they could mean in two ways."""
    words: list[Token] = []
    # For each open bracket, the / or ^ that the current factor follows: 1/2x and e^2x have two readings.
    follows = [""]
    for previous, token in pairwise(chain([Token("sign", "")], tokens)):
        after_operand = previous.kind not in ("sign", "function") or previous.python in (")", "}", "!")
        if previous.kind == "function" and token.python != "(":
            raise InputError("errors:needs_brackets", name=previous.typed)
        if token.python == "!":
            if not after_operand or previous.python == "!":
                raise SyntaxError
            start = _start_of_last_operand(words)
            words[start:] = [Token("function", "factorial"), Token("sign", "("), *words[start:], Token("sign", ")")]
            continue
        if after_operand and (token.kind != "sign" or token.python == "("):
            if token.kind == "number" and previous.python != "!":
                raise InputError("errors:missing_operator", text=token.typed)
            if follows[-1] == "/" or (follows[-1] and not _power_has_ended(words, token)):
                raise InputError("errors:ambiguous_product", text=excerpt(text.strip()))
            words.append(Token("sign", "*"))
            follows[-1] = ""
        if token.python == "(":
            follows.append("")
        elif token.python == ")" and len(follows) > 1:
            follows.pop()
        elif token.python in ("/", "**"):
            follows[-1] = "/" if follows[-1] == "/" else token.python
        elif after_operand and token.kind == "sign":
            follows[-1] = ""
        words.append(token)
    return words


def _start_of_last_operand(words: list[Token]) -> int:
    depth = 0
    for index in reversed(range(len(words))):
        depth += (words[index].python == ")") - (words[index].python == "(")
        if depth == 0:
            return index - (index > 0 and words[index - 1].kind == "function")
    raise SyntaxError


def _power_has_ended(words: list[Token], following: Token) -> bool:
    """As books write p^2 q, p^k(1-p) and λ^k e^-λ."""
    if words[-1].python == ")" or following.kind == "function":
        return True
    base, sign, power = [Token("sign", ""), *words][-3:]
    is_plain = power.typed.isdigit() or (
        power.kind == "variable" and (following.python == "(" or following.typed == "e")
    )
    return (base.kind == "variable" or base.python == ")") and sign.python == "**" and is_plain


def joined_exponents(text: str) -> str:
    """`4.67 e-1` is one number."""
    return re.sub(r"(?<=[0-9.]) +(?=[eE][-+−]?[0-9])", "", text)


def in_plain_characters(typed: str) -> str:
    if typed.isascii():
        return joined_exponents(typed)
    text = re.sub("([0-9]*) ?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄[₀-₉]+)", _fraction, typed)
    text = SUPERSCRIPT.sub(lambda match: f"^({match[0]})", text)
    return joined_exponents(unicodedata.normalize("NFKC", text).translate(SPELLINGS))


def with_one_reading(text: str, typed: str, x_is_times: bool) -> str:
    for spelling, error in TWO_READINGS.items():
        if re.search(spelling, text):
            raise InputError(f"errors:{error}", text=excerpt(typed.strip()))
    spaced_thousands = r"(?<![0-9.,])[1-9][0-9]{0,2}( [0-9]{3})+(?![0-9]| */)"
    text = re.sub(spaced_thousands, lambda match: match[0].replace(" ", ""), text)
    after_x = r"[1-9(]|0[.,]" if x_is_times else r"10 *\^"
    text = re.sub(rf"[×·⋅]|(?<=[0-9)])(?<!^0) *x *(?={after_x})", "*", text)
    return re.sub(rf"√\s*({NUMBER}|pi|[A-Za-zα-ω])", r"√(\1)", text).replace("√", " sqrt")


def _fraction(match: re.Match[str]) -> str:
    """In brackets, so that 1½ is not 11/2 and 2^½ is not 2^1/2."""
    return f"({match[1] or 0}+{unicodedata.normalize('NFKC', match[2])})"


def decimal_of(token: str) -> str:
    """A number as Python would read it, within the range of floats."""
    digits, _, exponent = token.lower().rstrip("%").strip().partition("e")
    if GROUPED.fullmatch(digits):
        if digits.count(",") == 1 and "." not in digits:
            raise InputError("errors:ambiguous_comma", text=digits, whole=digits.replace(",", ""),
                             decimal=digits.replace(",", "."))  # fmt: skip
        digits = digits.replace(",", "")
    try:
        value = float(decimal := f"{digits.replace(',', '.')}e{int(exponent or 0) - 2 * token.endswith('%')}")
    except ValueError:
        raise InputError("errors:not_a_number", text=excerpt(token)) from None
    if math.isinf(value) or (value == 0 and digits.strip("0.,")):
        raise InputError("errors:beyond_floats", text=excerpt(token))
    return decimal if value else "0"
