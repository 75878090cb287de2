"""The commands that open a screen."""

import gc
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from probtui.commands.arguments import state_from
from probtui.commands.context import Context, languages_for
from probtui.lessons import load_lesson
from probtui.model.phrase import Phrase
from probtui.screens.routes import Routes
from probtui.screens.shell import Shell
from probtui.terminal.abilities import prepare_for_screens


def run_screens(context: Context, start: Callable[[Routes], object], remarks: Sequence[Phrase] = ()) -> int:
    prepare_for_screens()
    from probtui.app import TutorApp

    shell = Shell(context.look(sys.stderr), context.progress, languages_for(sys.stderr))
    start(shell.routes)
    for remark in remarks:
        shell.tell(remark)
    shell.report_store()
    gc.freeze()  # Or a collection that walks every imported object would now and then delay a key
    gc.set_threshold(2000)
    return TutorApp(shell).run_in_terminal()


def course_map(options: Namespace, context: Context) -> int:
    return run_screens(context, Routes.home)


def open_lesson(options: Namespace, context: Context) -> int:
    lesson = load_lesson(options.lesson)
    state = state_from(lesson, options.settings)
    return run_screens(context, lambda routes: routes.lesson(lesson.id, state), lesson.remarks(state))


def explore(options: Namespace, context: Context) -> int:
    from probtui.tools.explorer import explorer_lesson, middle_half, parameters_in
    from probtui.tools.families import parse_call

    if options.distribution is None:
        return run_screens(context, Routes.distributions)
    family, given = parse_call(options.distribution)
    lesson, settings = explorer_lesson(family.name), [f"{name}={value!r}" for name, value in given.items()]
    state = state_from(lesson, settings + options.settings)
    if given and not any(setting.startswith(("lower", "upper")) for setting in options.settings):
        lower, upper = middle_half(family.distribution(parameters_in(state, family)))
        state = lesson.changed(state, {"lower": lower, "upper": upper})
    return run_screens(context, lambda routes: routes.explorer(family.name, state))
