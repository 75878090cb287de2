"""The real source of maths functions, highlighted."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from pygments.token import Token
from rich.console import Group, RenderableType
from rich.syntax import ANSISyntaxTheme, Syntax

from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.plot.styles import INKS, style_of

TOKEN_STYLES = {
    Token.Comment: "ink-dim",
    Token.String: "ink-estimate",
    Token.Keyword: "ink-posterior",
    Token.Operator.Word: "ink-posterior",
    Token.Number: "ink-truth",
    Token.Name.Function: "heading",
    Token.Name.Class: "heading",
    Token.Name.Decorator: "ink-dim",
}


def highlighted(code: str, look: Look) -> Syntax:
    theme = ANSISyntaxTheme({token: style_of(look.theme, INKS[name]) for token, name in TOKEN_STYLES.items()})
    return Syntax(look.words.spelt(code), "python", theme=theme, word_wrap=True)


def source_listing(functions: Sequence[Callable[..., Any]], look: Look) -> Group:
    parts: list[RenderableType] = []
    for place, group in groupby(map(inspect.unwrap, functions), key=_place):
        parts.append(Paragraph(f"\n# {place}\n", "ink-dim"))
        parts += [highlighted(textwrap.dedent(inspect.getsource(function)), look) for function in group]
    return Group(*parts)


def _place(function: Callable[..., Any]) -> str:
    file, owner = f"{function.__module__.replace('.', '/')}.py", function.__qualname__.rpartition(".")[0]
    return f"{file}, class {owner}" if owner else file
