"""A set of positions, one bit each. Listing the end of every cell of a wide file takes longer than reading it."""

from functools import cached_property

import numpy as np

from probtui.math.numerics.arrays import Array

ONE = np.uint64(1)


class Bitmap:
    """All is added before anything is asked."""

    def __init__(self, size: int) -> None:
        self._words = np.zeros(size // 64 + 1, "<u8")
        self._bytes = self._words.view(np.uint8)

    def add(self, start: int, flags: Array) -> None:
        packed = np.packbits(np.concatenate([np.zeros(start % 8, bool), flags]), bitorder="little")
        self._bytes[start // 8 :][: packed.size] |= packed

    @cached_property
    def _through(self) -> Array:
        """How many there are up to the end of each word."""
        return np.cumsum(np.bitwise_count(self._words), dtype=np.int32)

    def count_before(self, positions: Array) -> Array:
        words = positions >> 6
        return self._through[words] - np.bitwise_count(self._words[words] >> (positions & 63).astype(np.uint64))

    def nth(self, ranks: Array) -> Array:
        """Counting from 0. The word is found by its running count, and the bit by halving the word."""
        index = np.searchsorted(self._through, ranks.astype(np.int32), "right")
        word, at = self._words[index], (index << 6).astype(np.int32)
        left = (ranks - self._through[index] + np.bitwise_count(word)).astype(np.uint8)
        for half in (32, 16, 8, 4, 2, 1):
            lower = np.bitwise_count(word & ((ONE << half) - ONE))
            passed = (lower <= left).view(np.uint8)
            left -= lower * passed
            word >>= passed * half
            at += passed * half
        return at

    def between(self, start: int, stop: int) -> Array:
        flags = np.unpackbits(self._bytes[start // 8 : stop // 8 + 1], bitorder="little")
        return np.flatnonzero(flags[start % 8 :][: stop - start]) + start
