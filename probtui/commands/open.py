"""`open`: a lesson, in free play."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.screens import run_screens
from probtui.commands.settings import state_from
from probtui.lessons import load_lesson


def run(options: Namespace, context: Context) -> int:
    lesson = load_lesson(options.lesson)
    state = state_from(lesson, options.settings)
    return run_screens(context, lambda go: go.OpenLesson(lesson.id, state), lesson.remarks(state))
