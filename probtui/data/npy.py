"""A NumPy array as columns. Its header is checked before anything is loaded, and pickles never are."""

import io
import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib import format as npy

from probtui.data.records import Field, check_size
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import InputError

PLAIN_KINDS = "biufUSM"  # Not complex numbers, raw bytes, or durations, whose unit would be lost


def array_fields(content: bytes) -> tuple[list[Field], int]:
    """And the number of rows."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About headers that Python 2 wrote
            _check_header(content)
            array = np.load(io.BytesIO(content), allow_pickle=False)
    except InputError:
        raise
    except Exception:  # The header is Python source, so a damaged one fails in many ways
        raise InputError("data:bad_npy") from None
    array = array.ravel() if array.ndim == 2 and 1 in array.shape else array  # One row is a list, as it is in text
    return list(_fields(array, "")), len(array)


def _check_header(content: bytes) -> None:
    file = io.BytesIO(content)
    # Version 3 differs from 2 only in how names are encoded.
    read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read(file)
    if dtype.hasobject:
        raise InputError("data:npy_objects")
    if len(shape) not in (1, 2):
        raise InputError("data:npy_dimensions", count=len(shape))
    rows, columns = (math.prod(shape), 1) if len(shape) == 1 or 1 in shape else shape
    check_size(rows, columns * _width(dtype))
    if not (rows and columns and dtype.itemsize):
        raise InputError("data:empty")
    if rows * columns * dtype.itemsize != len(content) - file.tell():
        raise InputError("data:bad_npy")


def _width(dtype: np.dtype[Any]) -> int:
    base = dtype.base
    return max(math.prod(dtype.shape), 1) * (sum(_width(base[name]) for name in base.names) if base.names else 1)


def _fields(array: Array, name: str) -> Iterator[Field]:
    if array.ndim > 1:
        for index in range(array.shape[1]):
            yield from _fields(array[:, index], name and f"{name}.{index + 1}")
    elif array.dtype.names:
        for part in array.dtype.names:
            yield from _fields(array[part], f"{name}.{part}" if name else part)
    elif array.dtype.kind in PLAIN_KINDS:
        if array.dtype.kind == "U" and (_code_points(array) > 0x10FFFF).any():
            raise InputError("data:bad_npy")
        yield Field(name, {0: array})
    else:
        yield Field(name, {0: [None]}, compound_row=0)


def _code_points(strings: Array) -> Array:
    return np.frombuffer(strings.astype(strings.dtype.newbyteorder("=")).tobytes(), np.uint32)
