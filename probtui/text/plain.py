"""Text made safe for a terminal, and notation respelt in 7-bit ASCII."""

import re
import unicodedata
from functools import lru_cache

WORDS = {
    **{letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδζηθκμνξπρστφχψω"},
    "ε": "eps", "λ": "lambda",
    "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Σ": "Sigma", "Φ": "Phi", "Ω": "Omega", "∑": "sum",
    "∏": "prod", "∫": "int", "√": "sqrt", "∞": "inf", "∂": "d", "∇": "grad", "ℓ": "ell", "ℝ": "R", "∈": "in",
    "∪": "or", "∩": "and", "∝": "prop. to", "⊥": "indep. of", "°": "deg", "⏎": "Enter", "⌫": "Bksp",
}  # fmt: skip
SIGNS = str.maketrans({
    "−": "-", "–": "-", "—": "--", "×": "*", "·": "*", "÷": "/", "±": "+-", "≤": "<=", "≥": ">=", "≠": "!=",
    "≈": "~=", "→": "->", "←": "<-", "↔": "<->", "⇒": "=>", "⇔": "<=>", "↑": "^", "↓": "v", "‖": "||", "…": "...",
    "½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)", "⅓": "(1/3)", "‘": "'", "’": "'", "“": '"', "”": '"', "′": "'",
    "›": ">", "‹": "<", "•": "*", "★": "*", "☆": "-", "✓": "+", "✗": "x", "∅": "{}", "\xa0": " ", "⌊": "floor(",
    "⌋": ")", "§": "section ",
})  # fmt: skip
ACCENTS = {"\u0302": "_hat", "\u0304": "_bar"}
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵀᶜᵗʰˣᴺᵃᵇ"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜₓᵧ"
SPELT = re.compile(f"([{''.join(WORDS)}])([{RAISED}{LOWERED}\u0302\u0304]*)")
# Control characters, line separators, direction overrides and the lone surrogates of undecodable arguments.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The user's text with anything that a terminal would obey written out as an escape."""
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


@lru_cache(maxsize=2048)
def as_ascii(text: str) -> str:
    """`σ√(2π)` becomes `sigma sqrt(2pi)`. Words of other scripts, such as Korean, stay as they are."""
    if text.isascii():
        return text
    text = re.sub(r"σ([xy])\b", r"σ_\1", text)
    text = text.replace("ŷ", "y\u0302").replace("ȳ", "y\u0304")
    text = SPELT.sub(lambda match: _spelt(match, text), text)
    text = re.sub(f"[{RAISED}]+", lambda match: _script("^", match[0]), text)
    text = re.sub(f"[{LOWERED}]+", lambda match: _script("_", match[0]), text)
    text = re.sub("[\u0302\u0304]", lambda match: ACCENTS[match[0]], text)
    return text.translate(SIGNS)


def _spelt(match: re.Match[str], text: str) -> str:
    before, after = text[: match.start()][-1:], text[match.end() :][:1]
    space_before = before.isalpha() or before in ACCENTS or before in WORDS
    space_after = after.isascii() and after.isalnum()
    return " " * space_before + WORDS[match[1]] + match[2] + " " * space_after


def _script(sign: str, characters: str) -> str:
    plain = unicodedata.normalize("NFKC", characters.replace("ᵧ", "y"))
    return sign + (plain if len(plain) == 1 or plain.isdigit() or plain[0] == "(" else f"({plain})")
