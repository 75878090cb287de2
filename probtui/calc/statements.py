"""A model's text cut into statements, and errors that point into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from probtui.calc import syntax
from probtui.model.phrase import InputError, Phrase, unknown_name

LONGEST_MODEL = 100_000
MOMENT_NAMES = ("mean", "variance", "var", "sd", "std", "median", "mode", "skewness", "entropy")
AT_A_POINT = ("pdf", "pmf", "logpdf", "logpmf", "cdf", "quantile", "ppf")


@dataclass(frozen=True)
class Statement:
    text: str
    start: int = 0  # In the model's text


class ModelError(InputError):
    """With the place in the model's text that it is about."""

    def __init__(self, phrase: Phrase, statement: Statement) -> None:
        super().__init__(phrase.key, **phrase.arguments)
        culprits = (phrase.arguments.get(name) for name in ("character", "name", "text"))
        patterns = (
            rf"(?<!\w){re.escape(x)}(?!\w)" if x.isalnum() else re.escape(x)
            for x in culprits
            if isinstance(x, str) and x
        )
        found = next(filter(None, (re.search(pattern, statement.text) for pattern in patterns)), None)
        first, last = found.span() if found else (0, len(statement.text))
        self.statement, self.span = statement, (statement.start + first, statement.start + last)


def statements_of(text: str) -> Iterator[Statement]:
    """A line goes on while a bracket is open. # starts a comment."""
    if len(text) > LONGEST_MODEL:
        raise InputError("errors:too_long", limit=LONGEST_MODEL)
    text, start, depth = re.sub("#.*", lambda match: " " * len(match[0]), text) + ";", 0, 0
    text = re.sub(r"(\bI\([^;()\n]*);(?=[^;()\n]*\))", r"\1,", text)  # As books write the mutual information
    for match in re.finditer(r"[;\n(\[{)\]}]", text):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        goes_on = depth > 0 and not re.match(rf"\s*{syntax.NAME}(\s*,\s*{syntax.NAME})*\s*~", text[match.end() :][:200])
        if match[0] == ";" or (match[0] == "\n" and not goes_on):
            if (piece := text[start : match.start()]).strip():
                yield Statement(piece.strip(), start + len(piece) - len(piece.lstrip()))
            start, depth = match.end(), 0


def about_one_variable(distribution: str, query: str) -> list[Statement]:
    """The form with two arguments, in which X goes without saying."""
    name, bracket, rest = distribution.partition("(")
    law = re.sub(r"(?<=\w)[\s-](?=\w)", "_", name.strip()) + (bracket + rest or "()")
    head, tail = re.split(r"(?![a-zA-Z])", query.strip(), maxsplit=1)
    tail = re.sub(r"\bx\b(?! *10 *\^)", "X", tail)
    if head.lower() in MOMENT_NAMES and tail.strip() in ("", "()"):
        head, tail = head.lower(), "(X)"
    elif head.lower() in AT_A_POINT and not re.match(r"\s*[(\[]\s*X\s*,", tail):
        head, tail = head.lower(), re.sub(r"[(\[]", "(X, ", tail, count=1) or "()"
    elif head and not tail and head not in ("X", "x"):
        raise unknown_name("query", head, ("P", *MOMENT_NAMES, *AT_A_POINT))
    return [Statement(f"X ~ {law}"), Statement({"p": "P", "pr": "P", "x": "X"}.get(head.lower(), head) + tail)]
