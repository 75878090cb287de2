"""The real source of maths functions, highlighted."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from probtui.model.layers import Role
from probtui.render.canvas import BOLD
from probtui.render.look import Look
from probtui.render.palette import Ink, ink_of
from probtui.render.prose import Row, Span, wrap, wrap_spans

INKS = (
    (Token.Comment, Ink.DIM),
    (Token.String, ink_of(Role.ESTIMATE)),
    (Token.Keyword, ink_of(Role.POSTERIOR)),
    (Token.Operator.Word, ink_of(Role.POSTERIOR)),
    (Token.Number, ink_of(Role.TRUTH)),
    (Token.Name.Function, Ink.ACCENT | BOLD),
    (Token.Name.Class, Ink.ACCENT | BOLD),
    (Token.Name.Decorator, Ink.DIM),
)


def source_rows(functions: Sequence[Callable[..., Any]], look: Look, width: int) -> list[Row]:
    rows: list[Row] = []
    unwrapped = [inspect.unwrap(function) for function in functions]
    for place, group in groupby(unwrapped, key=_place):
        rows += [(), *wrap(f"# {place}", width, Ink.DIM)]
        for function in group:
            rows += [(), *_highlighted(look.words.spelt(textwrap.dedent(inspect.getsource(function))), width)]
    return rows


def _place(function: Callable[..., Any]) -> str:
    owner = function.__qualname__.rpartition(".")[0]
    return f"{function.__module__.replace('.', '/')}.py" + f", class {owner}" * bool(owner)


def _highlighted(code: str, width: int) -> list[Row]:
    lines: list[list[Span]] = [[]]
    for kind, text in PythonLexer().get_tokens(code):
        ink = next((ink for family, ink in INKS if kind in family), Ink.TEXT)
        for index, piece in enumerate(text.split("\n")):
            lines += [[]] * bool(index)
            lines[-1].append((piece, ink))
    return [row for line in lines[:-1] for row in wrap_spans(tuple(line), width, hang=12)]
