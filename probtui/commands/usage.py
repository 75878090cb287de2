"""The subcommands and their arguments. What the help says of each is in `text/LANGUAGE/usage.toml`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from probtui import __version__
from probtui.commands.context import Context
from probtui.model.phrase import InputError
from probtui.text.catalogue import LANGUAGES, load

FLAG: dict[str, Any] = {"action": "store_true"}
YES_OR_NO = {"choices": ["yes", "no"]}
ARGUMENTS: dict[str, dict[str, Any]] = {
    "lesson": {"metavar": "LESSON"},
    "guided": {"nargs": "?", "metavar": "LESSON"},
    "lessons": {"nargs": "*", "metavar": "LESSON"},
    "part": {"nargs": "?", "metavar": "PART"},
    "lab": {"nargs": "?", "metavar": "NAME"},
    "settings": {"nargs": "*", "metavar": "NAME=VALUE"},
    "family": {"nargs": "?", "metavar": "DISTRIBUTION"},
    "model": {"nargs": "?", "metavar": "MODEL"},
    "query": {"nargs": "?", "metavar": "QUERY"},
    "file": {"nargs": "?", "metavar": "FILE"},
    "shell": {"choices": ["bash", "zsh", "fish"]},
    **dict.fromkeys(
        ("--json", "--plain", "--text", "--answers", "--check", "--list", "--steps", "--reset", "--report", "--ascii"),
        FLAG,
    ),
    "--lang": {"choices": LANGUAGES},
    "--count": {"metavar": "N"},
    "--seed": {"metavar": "S"},
    "--level": {"choices": ["1", "2", "3"]},
    "--edition": {"metavar": "N"},
    "--width": {"metavar": "N"},
    "--folder": {"metavar": "DIR"},
    "--svg": {"metavar": "FILE"},
    "--theme": {"choices": ["light", "dark"]},
    "--column": {"action": "append", "default": [], "metavar": "NAME"},
    "--sheet": {"metavar": "NAME"},
    "--encoding": {"metavar": "NAME"},
    "--delimiter": {"choices": ["comma", "semicolon", "tab", "bar", "space", "none", "list"], "metavar": "NAME"},
    "--quotes": YES_OR_NO,
    "--header": YES_OR_NO,
    "--skip": {"metavar": "ROWS"},
    "--keep": {"metavar": "ROWS"},
    "--missing": {"action": "append", "metavar": "WORD"},
    "--decimal": {"choices": [".", ","], "metavar": "MARK"},
    "--kind": {"choices": ["counts", "measurements", "categories"]},
    **dict.fromkeys(("--paired", "--calibration"), FLAG),
    "data --level": {"metavar": "LEVEL"},
}
COMMANDS = {
    "learn": "guided --plain --json --seed",
    "open": "lesson settings",
    "show": "lesson settings --json --text --width --svg --theme",
    "list": "--json",
    "practice": "lessons --count --level --seed --edition --plain",
    "review": "--count --seed --plain",
    "test": "part --seed --plain",
    "worksheet": "lessons --count --level --seed --edition --json --answers",
    "lab": "lab --folder --check --list --json",
    "progress": "--json --reset",
    "explore": "family settings",
    "calc": "model query --steps --seed --json --width",
    "data": "file --column --sheet --encoding --delimiter --quotes --header --skip --keep --missing --decimal --kind "
    "--paired --calibration --level --report --json --width",
    "completion": "shell",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("errors:usage", message=message[:200], command=self.prog)


@contextmanager
def translated(context: Context) -> Iterator[None]:
    """argparse passes its own words through gettext, and Python ships no translations of them."""
    hooks = vars(argparse)
    original = hooks["_"]
    hooks["_"] = lambda text: load("usage", context.words().language).get("argparse", {}).get(text, text)
    try:
        yield
    finally:
        hooks["_"] = original


def entry_for(command: str, name: str) -> str:
    """A command may give an option a meaning of its own."""
    return own if (own := f"{command} {name}") in ARGUMENTS else name


def shared_options() -> Parser:
    parser = Parser(prog="probtui", add_help=False)
    for name in ("--lang", "--ascii"):
        parser.add_argument(name, **ARGUMENTS[name])
    return parser


def parser_for(command: str, context: Context) -> Parser:
    words = context.words()
    if command:
        parser = Parser(prog=f"probtui {command}", description=words.text(f"usage:commands.{command}"))
    else:
        listing = "\n".join(f"  {name:12}{words.text(f'usage:commands.{name}')}" for name in COMMANDS)
        about = f"{words.text('usage:about')}\n\n{listing}"
        parser = Parser(
            "probtui", words.text("usage:line"), about, formatter_class=argparse.RawDescriptionHelpFormatter
        )
    for name in [*COMMANDS.get(command, "").split(), "--lang", "--ascii"]:
        entry = entry_for(command, name)
        about = words.text(f"usage:arguments.{entry.lstrip('-').replace(' --', '_')}")
        parser.add_argument(name, **ARGUMENTS[entry], help=about)
    parser.add_argument(
        "--version", action="version", version=f"probtui {__version__}", help=words.text("usage:version")
    )
    return parser
