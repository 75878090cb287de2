"""The command line. Each subcommand's module is imported only when it runs."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from probtui import __version__
from probtui.commands.context import Context
from probtui.content.catalogue import LANGUAGES
from probtui.model.phrase import InputError, unknown_name

Option = tuple[str, dict[str, Any]]
JSON: Option = ("--json", {"action": "store_true", "help": "print one JSON document"})
SETTINGS: Option = ("settings", {"nargs": "*", "metavar": "NAME=VALUE", "help": "such as sigma=0.5 or table='1,2;3,4'"})
LESSON: Option = ("lesson", {"metavar": "LESSON", "help": "an id from 'probtui list'"})
LESSONS: Option = ("lessons", {"nargs": "*", "metavar": "LESSON", "help": "default: all of them"})
COUNT: Option = ("--count", {"metavar": "N", "help": "how many problems in all"})
SEED: Option = ("--seed", {"metavar": "S", "help": "the same seed gives the same problems"})
PLAIN: Option = ("--plain", {"action": "store_true", "help": "ask on stdout and read one answer a line"})
WIDTH: Option = ("--width", {"metavar": "N", "help": "columns to draw in"})

# The module and function that run each subcommand, its summary and its arguments.
COMMANDS: dict[str, tuple[str, str, list[Option]]] = {
    "open": ("screens:open_lesson", "open a lesson", [LESSON, SETTINGS]),
    "show": ("lessons:show", "print a lesson's figures and values", [
        LESSON, SETTINGS, JSON, WIDTH,
        ("--text", {"action": "store_true", "help": "add the text, and describe each figure in words"}),
    ]),
    "list": ("lessons:list_lessons", "list the lessons", [JSON]),
    "practice": ("practice:practice", "answer graded problems", [LESSONS, COUNT, SEED, PLAIN]),
    "review": ("practice:review", "answer the problems that are due", [COUNT, SEED, PLAIN]),
    "worksheet": ("worksheet:worksheet", "print problems as Markdown", [
        LESSONS, COUNT, SEED, JSON, ("--answers", {"action": "store_true", "help": "add the answer key"}),
    ]),
    "progress": ("progress:progress", "show what is done and what is due", [
        JSON, ("--reset", {"action": "store_true", "help": "forget all progress, after asking"}),
    ]),
    "explore": ("screens:explore", "explore a distribution", [
        ("distribution", {"nargs": "?", "metavar": "DISTRIBUTION", "help": "such as gamma or 'normal(0, 2)'"}),
        SETTINGS,
    ]),
    "calc": ("calc:calc", "answer one question about a distribution", [
        ("distribution", {"metavar": "DISTRIBUTION", "help": "such as 'binomial(n=10, p=0.5)'"}),
        ("query", {"metavar": "QUERY", "help": "such as 'P(3 <= X <= 7)', 'quantile(0.95)' or mean"}), JSON, WIDTH,
    ]),
    "data": ("data:data", "summarise and fit your own data", [
        ("file", {"nargs": "?", "metavar": "FILE", "help": "CSV, TSV, xlsx or a list of numbers; - is stdin"}),
        ("--column", {"action": "append", "default": [], "metavar": "NAME", "help": "repeat it for two columns"}),
        ("--sheet", {"metavar": "NAME", "help": "of a workbook"}),
        ("--encoding", {"metavar": "NAME", "help": "such as cp949, if the detected one is wrong"}),
        ("--delimiter", {"choices": ["comma", "semicolon", "tab", "bar", "space", "none", "list"], "metavar": "NAME",
                         "help": "comma, semicolon, tab, bar, space, none (one cell a line) or list (lines run on)"}),
        ("--quotes", {"choices": ["yes", "no"], "help": "whether quotation marks enclose cells"}),
        ("--skip", {"metavar": "ROWS", "help": "rows to leave out, such as 2,5-7"}),
        ("--keep", {"metavar": "ROWS", "help": "rows that are data, though they look like totals or notes"}),
        ("--missing", {"metavar": "WORDS", "help": "what marks a missing cell, such as -999; '' keeps NA as a name"}),
        ("--decimal", {"choices": [".", ","], "metavar": "MARK", "help": "'.' or ',', where 1,234 could be either"}),
        ("--header", {"choices": ["yes", "no"], "help": "whether the table starts with column names"}),
        ("--kind", {"choices": ["counts", "measurements", "categories"], "help": "what the numbers are"}),
        ("--report", {"action": "store_true", "help": "print a report even in a terminal"}), JSON, WIDTH,
    ]),
}  # fmt: skip


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("errors:usage", message=message[:200], command=self.prog)


def _parser(name: str = "") -> Parser:
    if name:
        parser = Parser(prog=f"probtui {name}", description=COMMANDS[name][1].capitalize() + ".")
        for flag, details in COMMANDS[name][2]:
            parser.add_argument(flag, **details)
    else:
        listing = "\n".join(f"  {command:11}{summary}" for command, (_, summary, _) in COMMANDS.items())
        parser = Parser(
            prog="probtui",
            usage="probtui [COMMAND] [options]",
            description=f"A tutor of probability for machine learning. With no command, the course map.\n\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    parser.add_argument("--version", action="version", version=f"probtui {__version__}")
    return _with_shared_options(parser)


def _with_shared_options(parser: Parser) -> Parser:
    parser.add_argument("--lang", choices=LANGUAGES, help="default: the saved choice, then the locale")
    parser.add_argument("--ascii", action="store_true", help="draw in 7-bit ASCII")
    return parser


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    context = Context()
    try:
        shared, rest = _with_shared_options(Parser(prog="probtui", add_help=False)).parse_known_args(arguments)
        context = Context(shared.lang, shared.ascii)
        name = next((word for word in rest if not word.startswith("-")), "")
        if name:
            if name not in COMMANDS:
                raise unknown_name("command", name, COMMANDS)
            rest.remove(name)
        options = _parser(name).parse_intermixed_args(rest)
        module, _, function = (COMMANDS[name][0] if name else "screens:course_map").partition(":")
        return getattr(import_module(f"probtui.commands.{module}"), function)(options, context) or 0
    except InputError as error:
        context.warn(error.phrase)
        return 2
    finally:
        context.close()


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The arrays are small, and starting threads takes time
    gc.set_threshold(500_000)  # Imports make many objects and no garbage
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
            Context().warn(InputError("errors:cannot_write", reason=error.strerror).phrase)
    gc.freeze()  # Python would otherwise comb every imported object for garbage as it exits
    sys.exit(status)
