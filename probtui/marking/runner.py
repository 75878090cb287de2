"""Hands a learner's code to a child process that is kept ready, and collects what comes back."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from probtui.marking import worker
from probtui.math.numerics.effort import checkpoint
from probtui.model.lab import Call, Code, Lab

PATIENCE = worker.SECONDS + 5  # For a child that does not stop by itself
GLANCE = 0.03
LINGER = 1  # For a pipe that is held open from outside the child's process group


@dataclass
class Run:
    results: list[dict[str, Any]] = field(default_factory=list)  # One for each call that ended
    printed: list[dict[str, Any]] = field(default_factory=list)
    stopped: dict[str, Any] | None = None

    def take(self, message: dict[str, Any]) -> None:
        if "stopped" in message:
            self.stopped = message
        else:
            (self.printed if "printed" in message else self.results).append(message)


RunCode = Callable[[Lab, bytes], Run]


def plain_call(call: Call) -> Sequence[Any]:
    return [argument.text if isinstance(argument, Code) else argument for argument in call]


def job_of(lab: Lab, source: bytes) -> tuple[Any, ...]:
    return source, lab.function, [*map(plain_call, lab.calls)], lab.repeats


class Runner:
    """Each child is used once, so nothing is left over from the last run."""

    def __init__(self) -> None:
        self._ready: subprocess.Popen[bytes] | None = _started()

    def __call__(self, lab: Lab, source: bytes) -> Run:
        child, self._ready = self._ready or _started(), None
        try:
            _send(child, pickle.dumps(job_of(lab, source)))
            output = _output_of(child)
        finally:
            _end(child)
        return _read(output.decode("ascii", "replace"), len(lab.calls))

    def get_ready(self) -> None:
        """Separate, so that starting it does not hold up a verdict."""
        self._ready = self._ready or _started()

    def close(self) -> None:
        if self._ready:
            _end(self._ready)
        self._ready = None


def _started() -> "subprocess.Popen[bytes]":
    """With -P, no file beside the learner's or ours is imported in place of a library."""
    return subprocess.Popen(
        [sys.executable, "-P", "-B", worker.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
    )


def _send(child: "subprocess.Popen[bytes]", job: bytes) -> None:
    """`communicate` would forget whatever it had not yet written when it timed out."""
    if child.stdin:
        with suppress(OSError), child.stdin:
            child.stdin.write(job)
    child.stdin = None


def _output_of(child: "subprocess.Popen[bytes]") -> bytes:
    deadline = time.monotonic() + PATIENCE
    while (is_running := child.poll() is None) and time.monotonic() < deadline:
        checkpoint()
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=GLANCE)[0]
    _kill(child)  # Its own child may hold the pipe, in which there may be more to read
    try:
        output = child.communicate(timeout=LINGER)[0]
    except subprocess.TimeoutExpired as held:
        output = held.output or b""
    return output + b"\nTimeout (" if is_running else output


def _kill(child: "subprocess.Popen[bytes]") -> None:
    """With whatever it has started."""
    with suppress(OSError):
        child.kill() if sys.platform == "win32" else os.killpg(child.pid, signal.SIGKILL)


def _end(child: "subprocess.Popen[bytes]") -> None:
    _kill(child)
    child.wait()
    for pipe in (child.stdin, child.stdout):
        with suppress(OSError):
            pipe.close() if pipe else None


def _read(output: str, calls: int) -> Run:
    run = Run()
    for line in output.splitlines():
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                run.take(message)
    if not run.stopped and len(run.results) < calls:
        place = re.search(rf'^  File "{worker.FILE}", line (\d+)', output, re.MULTILINE)
        cause = "time" if re.search(r"^Timeout \(", output, re.MULTILINE) else "crash"
        run.stopped = {"stopped": cause, "line": int(place[1]) if place else None}
    return run
