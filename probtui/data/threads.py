"""Work on long arrays, which numpy lets threads do side by side."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

MOST_THREADS = 4
Part = TypeVar("Part")
Result = TypeVar("Result")


def each(work: Callable[[Part], Result], parts: Sequence[Part]) -> Iterator[Result]:
    """In order, and a few at a time to bound the memory."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        for at in range(0, len(parts), 2 * MOST_THREADS):
            yield from pool.map(work, parts[at : at + 2 * MOST_THREADS])
