"""`explore`: the distribution explorer."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.screens import run_screens
from probtui.commands.settings import state_from


def run(options: Namespace, context: Context) -> int:
    from probtui.explore.demo import explorer_lesson, middle_half, parameters_in
    from probtui.explore.families import parse_call

    if options.family is None:
        return run_screens(context, lambda go: go.Explore())
    family, given = parse_call(options.family)
    lesson, settings = explorer_lesson(family.name), [f"{name}={value!r}" for name, value in given.items()]
    state = state_from(lesson, settings + options.settings)
    if given and not any(setting.startswith(("lower", "upper")) for setting in options.settings):
        lower, upper = middle_half(family.distribution(parameters_in(state, family)))
        state = lesson.changed(state, {"lower": lower, "upper": upper})
    return run_screens(context, lambda go: go.Explore(family.name, state))
