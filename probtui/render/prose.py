"""Running text: wrapping, and the few marks that lesson texts use."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from probtui.model.layers import Role
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import fitting, width_of
from probtui.render.palette import Ink, ink_of

Span = tuple[str, int]
Row = tuple[Span, ...]

FORMULA = ink_of(Role.TRUTH)
MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")
SHORT_FORMULA = 22  # Up to this width, a formula in a sentence stays on one line
GLUE = "\x00"


@lru_cache(maxsize=1024)
def wrap_spans(spans: Row, width: int, hang: int = 0) -> tuple[Row, ...]:
    """Break at spaces, or inside a word that is wider than a line. Lines after the first are indented by `hang`."""
    hang = min(hang, max(width - 2, 0))
    words: list[list[Span]] = [[]]
    for text, ink in spans:
        for piece in re.findall(r" +|[^ ]+", text):
            if piece[0] == " " and words[-1]:
                words.append([])
            words[-1].append((piece.replace(GLUE, " "), ink))
    rows: list[list[Span]] = [[]]
    used = 0
    for word in words:
        if used and used + sum(width_of(text) for text, _ in word) > width and any(text.strip() for text, _ in word):
            rows.append([(" " * hang, Ink.TEXT)])
            word, used = word[not word[0][0].strip() :], hang
        for text, ink in word:
            while used + width_of(text) > width and text.strip() and width > 1:
                head = fitting(text, width - used)
                rows[-1].append((head, ink))
                rows.append([(" " * hang, Ink.TEXT)])
                text, used = text[len(head) :], hang
            rows[-1].append((text, ink))
            used += width_of(text)
    return tuple(tuple(_joined(row)) for row in rows)


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for text, ink in spans:
        if joined and joined[-1][1] == ink:
            text = joined.pop()[0] + text
        joined.append((text, ink))
    return joined


def wrap(text: str, width: int, ink: int = Ink.TEXT, hang: int = 0) -> list[Row]:
    """Text with no marks in it, whose line breaks are kept."""
    return [row for line in text.split("\n") for row in wrap_spans(((line, ink),), width, hang)]


def typeset(text: str, width: int) -> list[Row]:
    """A lesson's text: `# headings`, `- items`, indented formulas, `**terms**` and `` `inline formulas` ``."""
    rows: list[Row] = []
    for block in text.strip("\n").split("\n\n"):
        lines = block.split("\n")
        if lines[0].startswith("# "):
            rows += wrap(lines.pop(0)[2:], width, Ink.ACCENT | BOLD)
            if not lines:
                continue
        if lines[0].startswith("    "):
            rows += [row for line in lines for row in wrap(line[2:], width, FORMULA, hang=6)]
        elif lines[0].startswith("- "):
            items = re.split(r"\n(?=- )", "\n".join(lines))
            rows += [row for item in items for row in wrap_spans(_marked(item), width, hang=2)]
        else:
            rows += wrap_spans(_marked("\n".join(lines)), width)
        rows.append(())
    return rows[:-1]


def _marked(paragraph: str) -> Row:
    spans: list[Span] = []
    for index, piece in enumerate(MARKED.split(" ".join(paragraph.split()))):
        if piece and index % 3 == 2:
            spans.append((piece.replace(" ", GLUE) if width_of(piece) <= SHORT_FORMULA else piece, FORMULA))
        elif piece:
            spans.append((piece, Ink.TEXT | BOLD if index % 3 else Ink.TEXT))
    return tuple(spans)


def paint_rows(canvas: Canvas, rows: Sequence[Row], top: int = 0) -> int:
    """Returns the row after the last."""
    for y, row in enumerate(rows, top):
        x = 0
        for text, ink in row:
            x = canvas.write(x, y, text, ink)
    return top + len(rows)


def plain_lines(rows: Iterable[Row]) -> list[str]:
    return ["".join(text for text, _ in row).rstrip() for row in rows]
