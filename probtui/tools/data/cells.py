"""What a cell can be: missing, or a number written with a decimal point or a decimal comma."""

import re

ABSENT = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>"})
# These stand for a missing number, but could be the names of categories.
NO_NUMBER = ABSENT | {"none", "-", "--", "–", "—", ".", "?"}
COMMENTS = ("# ", "```", "sep=")
MARKS = (".", ",")
SPACES = " \xa0\u202f\u2009'’"
CURRENCY = "$€£¥₩"


def _grammar(mark: str, group: str) -> re.Pattern[str]:
    mark, group = re.escape(mark), f"[{group}{SPACES}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+−]?\d{{1,3}})?"
    sign, money = "[-+−]?", f"[{CURRENCY}][ \xa0]?"
    return re.compile(rf"(?:{money}{sign}|{sign}(?:{money})?){digits}(?:[ \xa0\u202f]?[%{CURRENCY}원])?")


GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
DECORATION = dict.fromkeys(SPACES + CURRENCY + "원%") | {"−": "-"}
AS_PYTHON = {".": str.maketrans(DECORATION | {",": None}), ",": str.maketrans(DECORATION | {".": None, ",": "."})}


def is_comment(line: str) -> bool:
    return line.startswith(COMMENTS) and not line.startswith("# of ")


def readings(cell: str) -> list[str]:
    """The decimal marks under which this is a number. `1,234` and `12` have both; `1,5` has one."""
    return [mark for mark in MARKS if GRAMMARS[mark].fullmatch(cell)]


def looks_numeric(cell: str) -> bool:
    return bool(readings(cell))


def to_number(cell: str, mark: str) -> float:
    number = float(cell.translate(AS_PYTHON[mark]))
    return number / 100 if cell.endswith("%") else number
