"""Breaks a lab's text into lines, never inside a formula."""

from collections.abc import Iterator

from probtui.plot.cells import width_of

OPERATORS = {"=", "==", "+", "-", "−", "*", "×", "**", "/", "@", "|", "||", "<", "<=", ">", ">=", "±"}


def _pieces(line: str) -> Iterator[str]:
    """Words, except that brackets hold their contents together, and an operator its two sides."""
    words: list[str] = []
    for word in line.split(" "):
        piece = " ".join(words)
        is_open = sum(map(piece.count, "([")) > sum(map(piece.count, ")]"))
        if words and not (is_open or OPERATORS & {word, words[-1]}):
            yield piece
            words = []
        words.append(word)
    yield " ".join(words)


def wrapped(text: str, width: int) -> str:
    """It keeps the text's own line breaks. A formula that is too wide has a line to itself."""
    rows = []
    for line in text.split("\n"):
        row, *pieces = _pieces(line)
        for piece in pieces:
            if width_of(f"{row} {piece}") > width:
                rows.append(row)
                row = piece
            else:
                row += f" {piece}"
        rows.append(row)
    return "\n".join(rows)
