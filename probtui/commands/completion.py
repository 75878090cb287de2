"""`completion`: Tab completion for the shell, by argcomplete."""

from argparse import ArgumentParser, Namespace
from typing import Any

import argcomplete

from probtui.commands.context import Context
from probtui.commands.usage import ARGUMENTS, COMMANDS, entry_for
from probtui.labs import LESSON_OF
from probtui.lessons import ORDER, PARTS, load_lesson


def run(options: Namespace, context: Context) -> None:
    print(argcomplete.shellcode(["probtui"], shell=options.shell))


def _settings(prefix: str, parsed_args: Namespace, **_: Any) -> list[str]:
    from probtui.model.controls import Choice

    lesson = getattr(parsed_args, "lesson", None)
    controls = load_lesson(lesson).controls if lesson in ORDER else []
    if "=" not in prefix:
        return [f"{control.name}=" for control in controls]
    return [f"{one.name}={choice}" for one in controls if isinstance(one, Choice) for choice in one.choices]


def _families(**_: Any) -> list[str]:
    from probtui.explore.families import FAMILIES

    return list(FAMILIES)


def complete() -> None:
    """Answers the shell's request, and exits."""
    files = argcomplete.FilesCompleter()
    completers = {"settings": _settings, "family": _families, "model": _families, "file": files, "--svg": files}
    completers |= dict.fromkeys(("lesson", "guided"), lambda **_: ORDER)
    completers |= {"lessons": lambda **_: [*ORDER, *PARTS], "part": lambda **_: [*PARTS]}
    completers |= {"lab": lambda **_: [*LESSON_OF], "--folder": files}
    parser = ArgumentParser()
    commands = parser.add_subparsers()
    for command, names in COMMANDS.items():
        subparser = commands.add_parser(command)
        for name in [*names.split(), "--lang", "--ascii"]:
            argument = subparser.add_argument(name, **ARGUMENTS[entry_for(command, name)])
            if not argument.choices:
                vars(argument)["completer"] = completers.get(name, lambda **_: ())
    argcomplete.autocomplete(parser, always_complete_options=False)
