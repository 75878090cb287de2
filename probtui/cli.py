"""The command line. Each subcommand's module is imported only when it runs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from probtui.commands.context import Context
from probtui.commands.usage import COMMANDS, parser_for, shared_options, translated
from probtui.model.phrase import InputError, say, unknown_name


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    context = Context()
    try:
        with translated(context):
            shared, rest = shared_options().parse_known_args(arguments)
        context = Context(shared.lang, shared.ascii)
        name = next((word for word in rest if not word.startswith("-")), "")
        if name:
            if name not in COMMANDS:
                raise unknown_name("command", name, COMMANDS)
            rest.remove(name)
        with translated(context):
            options = parser_for(name, context).parse_intermixed_args(rest)
        return import_module(f"probtui.commands.{name or 'course_map'}").run(options, context) or 0
    except InputError as error:
        context.warn(error.phrase)
        return 2
    finally:
        context.close()


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The arrays are small, and starting threads takes time
    gc.set_threshold(500_000)  # Imports make many objects and no garbage
    if "_ARGCOMPLETE" in os.environ:
        import_module("probtui.commands.completion").complete()
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # Closed by the caller
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
        else:
            stream.reconfigure(errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again as it exits
        status = 0 if isinstance(error, BrokenPipeError) else 1
        if status:
            Context().warn(say("errors:cannot_write", reason=error))
    gc.freeze()  # Python would otherwise comb every imported object for garbage as it exits
    sys.exit(status)
