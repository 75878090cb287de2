"""The child process in which a learner's code runs. It waits, ready, for one job, and answers in lines of JSON.

It is run as a script, and imports nothing of probtui's.
"""

import copy
import faulthandler
import io
import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import numpy.random

FILE = "<lab>"
SECONDS = 3
MEMORY = 2**30  # Bytes, beyond what it starts with
LARGEST_FILE = 2**24
MOST_PRINTED, KEPT_PRINTED = 1_000_000, 2000
MOST_NUMBERS = 200_000
Report = Callable[[dict[str, Any]], None]


def _line_in(frames: Sequence[traceback.FrameSummary]) -> int | None:
    return next((frame.lineno for frame in reversed(frames) if frame.filename == FILE), None)


def encoded(value: Any) -> Any:
    """Numbers as `{"shape", "numbers"}`, several unlike things as a list, and anything else as the name of its type."""
    with suppress(Exception):
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or (array.dtype == object and all(hasattr(x, "__float__") for x in array.flat)):
            numbers = array.astype(float).ravel().tolist() if array.size <= MOST_NUMBERS else None
            return {"shape": array.shape, "numbers": numbers}
    if isinstance(value, tuple | list) and 0 < len(value) <= 10 and not any(part is value for part in value):
        return [encoded(part) for part in value]
    return type(value).__name__


def _failure(error: BaseException) -> dict[str, Any]:
    is_syntax = isinstance(error, SyntaxError) and error.filename == FILE
    line = getattr(error, "lineno", None) if is_syntax else _line_in(traceback.extract_tb(error.__traceback__))
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return {"error": name, "text": str(getattr(error, "msg", error) if is_syntax else error)[:300], "line": line}


def _rng_states(arguments: Sequence[Any]) -> list[Any]:
    sources: list[Any] = [one.bit_generator for one in arguments if isinstance(one, np.random.Generator)]
    return [(source.state, source.seed_seq.n_children_spawned) for source in sources]


def called(function: Callable[..., Any], arguments: Sequence[Any], repeats: int) -> dict[str, Any]:
    """A string among the arguments is an expression of the tutor's own."""
    given = [eval(one, {"np": np}) if isinstance(one, str) else copy.deepcopy(one) for one in arguments]
    states = _rng_states(given)
    try:
        with np.errstate(all="ignore"):
            result = [function(*given) for _ in range(repeats)] if repeats else function(*given)
    except BaseException as error:
        return _failure(error)
    pairs = enumerate(zip(given, arguments, strict=True))
    changed = [at for at, (now, was) in pairs if isinstance(was, np.ndarray) and not np.array_equal(now, was, True)]
    return {"value": encoded(result), "changed": changed, "drew": _rng_states(given) != states}


def run(source: bytes, name: str, calls: Sequence[Sequence[Any]], repeats: int, report: Report) -> None:
    namespace: dict[str, Any] = {"__name__": "lab"}
    try:
        exec(compile(source, FILE, "exec"), namespace)
    except BaseException as error:
        report({"stopped": "loading", **_failure(error)})
        return
    if not callable(function := namespace.get(name)):
        report({"stopped": "missing"})
        return
    for arguments in calls:
        report(called(function, arguments, repeats))


class Printed(io.TextIOBase):
    def __init__(self, report: Report) -> None:
        self._report, self._count = report, 0

    def write(self, text: str) -> int:
        if self._count < KEPT_PRINTED:
            self._report({"printed": text[:KEPT_PRINTED], "line": _line_in(traceback.extract_stack())})
        self._count += len(text) or 1
        if self._count > MOST_PRINTED:
            self._report({"stopped": "output", "line": _line_in(traceback.extract_stack())})
            os._exit(0)
        return len(text)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: 4 * SECONDS, resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        with suppress(OSError), open("/proc/self/statm", "rb") as usage:
            limits[resource.RLIMIT_AS] = int(usage.read().split()[0]) * resource.getpagesize() + MEMORY
        for kind, most in limits.items():
            with suppress(ValueError):  # It is lower already
                resource.setrlimit(kind, (most, most))


def main() -> None:
    with suppress(EOFError), os.fdopen(os.dup(1), "w", encoding="ascii") as answers:
        source, name, calls, repeats = pickle.load(sys.stdin.buffer)
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)

        def report(message: dict[str, Any]) -> None:
            print(json.dumps(message), file=answers, flush=True)

        sys.stdout = sys.stderr = Printed(report)
        _limit_resources()
        faulthandler.enable(answers)
        faulthandler.dump_traceback_later(SECONDS, exit=True, file=answers)  # It works even in a loop inside C
        run(source, name, calls, repeats, report)
    os._exit(0)  # Without waiting for any thread that the code has started


if __name__ == "__main__":
    main()
