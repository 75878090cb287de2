"""What a cell can be: missing, or a number written with a decimal point or a decimal comma."""

import re
import unicodedata
from functools import lru_cache

ABSENT = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>"})
# These stand for a missing number, but could be the names of categories.
NO_NUMBER = ABSENT | {"none", "-", "--", "–", "—", ".", "?"}
TRUTHS = {"true": 1, "false": 0, "yes": 1, "no": 0, "예": 1, "아니요": 0, "아니오": 0}
MARKS = (".", ",")
SPACES = " \xa0\u202f\u2009'’"
CURRENCY = "$€£¥₩원"
UNITS = CURRENCY + "%"


def _grammar(mark: str, group: str) -> re.Pattern[str]:
    mark, group = re.escape(mark), f"[{group}{SPACES}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+−]?\d{{1,3}})?"
    sign, money, unit = "[-+−]?", f"[{CURRENCY}] ?", f"[ \xa0\u202f]?[{UNITS}]"
    debt = rf"\({money}{digits}\)|{money}\s*\({digits}\)|\({digits} ?{money}\)"
    return re.compile(rf"(?:{money}{sign}|{sign}{money}){digits}|{sign}{digits}(?:{unit})?|{debt}")


GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
DECORATION = dict.fromkeys(SPACES + UNITS + '")') | {"−": "-", "(": "-"}
AS_PYTHON = {".": str.maketrans(DECORATION | {",": None}), ",": str.maketrans(DECORATION | {".": None, ",": "."})}


@lru_cache(maxsize=4096)
def readings(cell: str) -> tuple[str, ...]:
    """The decimal marks under which this is a number. `1,234` and `12` have both; `1,5` has one."""
    return tuple(mark for mark in MARKS if GRAMMARS[mark].fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_word(cell: str) -> bool:
    return not readings(cell) and cell.lower() not in NO_NUMBER


def to_number(cell: str, mark: str = ".") -> float:
    """Under `mark` if it can be read so."""
    marks = readings(cell)
    return float(cell.translate(AS_PYTHON[mark if mark in marks else marks[0]])) / (100 if "%" in cell else 1)


def as_cell(value: object) -> str:
    """A number with three decimals gets a fourth, so that they cannot be taken for thousands."""
    if not isinstance(value, float):
        return str(value).replace("\0", "").replace("\r", "")
    text = repr(value).removesuffix(".0")
    return text + "0" if len(text.partition(".")[2]) == 3 and "e" not in text else text


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    return re.sub(r"[\s_#-]+", " ", tidy_name(name).casefold()).strip() or name
