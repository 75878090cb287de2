"""Runs the command line in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from probtui.cli import run


class Result(NamedTuple):
    status: int
    out: str
    err: str


def _stream(content=b""):
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", errors="replace", write_through=True)


def probtui(*arguments, stdin=""):
    out, err = _stream(), _stream()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", _stream(stdin.encode())):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def as_json(*arguments, **options):
    result = probtui(*arguments, "--json", **options)
    assert result.status == 0, result.err

    def not_strict(constant):
        raise AssertionError(constant)

    return json.loads(result.out, parse_constant=not_strict)


def refusal(*arguments, **options):
    """Bad input exits 2 with one line on stderr and nothing on stdout."""
    result = probtui(*arguments, **options)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result
    return result.err
