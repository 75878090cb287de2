"""How a number is written: short, with a true minus sign, and never as −0 or a false 1."""

import math
import re

EXACT_DIGITS = 6
TIES_GO_UP = 1 + 1e-15  # 0.125 is 0.13 to two places, as it is by hand


def write_number(value: float, spec: str = "") -> str:
    """`spec` is significant digits (`5`) or decimals (`.2f`), then `%` for a percentage, `p` to bracket negatives.

    `d` is a whole number with no separators. Without digits, up to six are written in full, and otherwise three.
    """
    bracketed, spec = spec.endswith("p"), spec.removesuffix("p")
    percent, spec = spec.endswith("%"), spec.removesuffix("%")
    text = _unsigned(abs(value) * 100 if percent else abs(value), spec, whole=100 if percent else 1) + "%" * percent
    if value < 0 and re.search("[1-9∞]", text):
        return f"(−{text})" if bracketed else f"−{text}"
    return text


def _unsigned(size: float, spec: str, whole: int) -> str:
    if spec == "d":
        return str(round(size))
    if isinstance(size, int) and not spec.endswith("f"):
        return _grouped(str(size)) if size < 10**15 else _huge(size, int(spec or 3))
    if math.isinf(size):
        return "∞"
    if spec.endswith("f") and size < 1e7:
        return _grouped(format(size * TIES_GO_UP, spec))
    digits = int(spec) if spec.isdigit() else 3
    most = max(digits, EXACT_DIGITS - 2 * (whole > 1)) if not spec else digits
    if math.isclose(float(f"{size:.{most}g}"), size, rel_tol=1e-13):
        return _significant(size, most, trim=True)
    size *= TIES_GO_UP if digits <= 12 and size < 1e300 else 1
    while size < whole == float(f"{size:.{digits}g}") and digits < EXACT_DIGITS:
        digits += 1
    return _significant(size, digits, trim=False)


def _significant(size: float, digits: int, trim: bool) -> str:
    mantissa, _, power = f"{size:.{digits - 1}e}".partition("e")
    exponent = int(power)
    if -4 <= exponent < 12:
        mantissa, suffix = f"{size:.{max(digits - 1 - exponent, 0)}f}", ""
    else:
        suffix = f"e{exponent}".replace("-", "−")
    if trim and "." in mantissa:
        mantissa = mantissa.rstrip("0").removesuffix(".")
    return _grouped(mantissa) + suffix


def _huge(count: int, digits: int) -> str:
    """A count that may be too large for a float."""
    from decimal import Decimal

    return f"{Decimal(count):.{digits - 1}e}".replace("+", "")


def _grouped(digits: str) -> str:
    whole, point, fraction = digits.partition(".")
    return f"{int(whole):,}{point}{fraction}" if len(whole) > 4 else digits
