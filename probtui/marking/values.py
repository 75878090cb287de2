"""What a lab's function takes and returns: comparing it, and writing it as Python."""

import re
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.model.lab import RNG, Call, Code, Lab
from probtui.model.phrase import Words, excerpt, say

Value = Array | list["Value"] | str | None  # A string is the name of a type that is not numbers
RELATIVE, ABSOLUTE = 1e-6, 1e-10


def decoded(value: Any) -> Value:
    if isinstance(value, dict):
        shape, numbers = value["shape"], value["numbers"]
        return f"array{tuple(shape)}" if numbers is None else np.array(numbers, float).reshape(shape)
    return [decoded(part) for part in value] if isinstance(value, list) else value


def numbers_in(value: Value) -> Array:
    if isinstance(value, list):
        return np.concatenate([numbers_in(part) for part in value])
    return value.ravel() if isinstance(value, np.ndarray) else np.empty(0)


def has_same_shape(one: Value, other: Value) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(has_same_shape, one, other))
    return isinstance(one, np.ndarray) and isinstance(other, np.ndarray) and one.shape == other.shape


def are_close(got: Value, wanted: Value, slack: float = 0) -> bool:
    """A result that is tiny on purpose, such as a far tail's probability, gets no absolute tolerance."""
    right = numbers_in(wanted)
    is_tiny = 0 < np.abs(right).max(initial=0) < ABSOLUTE**2
    return bool(np.allclose(numbers_in(got), right, RELATIVE + slack, 0 if is_tiny else ABSOLUTE, equal_nan=True))


def as_python(value: Any, digits: int = 6) -> str:
    if isinstance(value, Code):
        return "rng" if value == RNG else value.text
    if isinstance(value, np.ndarray):
        return as_python(value.tolist(), digits)
    if isinstance(value, list):
        shown = [as_python(part, digits) for part in value[:12]] + ["..."] * (len(value) > 12)
        return f"[{', '.join(shown)}]"
    if isinstance(value, float):  # Data near 1e9 keeps its last digits
        return f"{value + 0.0:.{digits + 6 * (1e5 <= abs(value) < 1e12)}g}"
    return str(value)


def written_call(lab: Lab, call: Call) -> str:
    return excerpt(f"{lab.function}({', '.join(as_python(argument) for argument in call)})", 150)


def described(value: Value, is_sample: bool) -> Words:
    if isinstance(value, str):
        return "None" if value == "NoneType" else excerpt(value)
    if is_sample and (draws := numbers_in(value)).size > 12:
        with np.errstate(all="ignore"):
            return say("labs:sample", count=draws.size, mean=draws.mean(), sd=draws.std())
    text = excerpt(re.sub(r"(\de[-+])0", r"\1", as_python(value)), 130)
    is_large = isinstance(value, np.ndarray) and (value.ndim > 2 or value.size > 12)
    return say("labs:with_shape", value=text, shape=str(getattr(value, "shape", ""))) if is_large else text
