"""No command: the course map."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.screens import run_screens


def run(options: Namespace, context: Context) -> int:
    return run_screens(context, lambda go: go.ShowMap())
