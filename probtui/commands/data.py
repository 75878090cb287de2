"""`data`: a screen in a terminal, a report in a pipe."""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace

from probtui.commands.arguments import output_width
from probtui.commands.context import Context
from probtui.data.files import Source
from probtui.data.findings import LEVEL, LEVELS, Study, TwoCategories
from probtui.data.opening import open_table
from probtui.data.study import OnProgress, default_columns, experiment_of, study_of
from probtui.lessons import TABLE_LESSONS, load_lesson
from probtui.model.phrase import InputError, excerpt
from probtui.terminal.abilities import in_browser, is_interactive
from probtui.text.strict_json import to_json

WIDE_REPORT = 70
PATIENCE = 0.2  # Seconds before the progress indicator appears


def run(options: Namespace, context: Context) -> int:
    if len(options.column) > 2:
        raise InputError("data:three_columns")
    if options.paired and options.calibration:
        raise InputError("data:not_together", first="paired", second="calibration")
    job = "paired" if options.paired else "calibration" if options.calibration else None
    width, level = output_width(options.width), LEVEL if options.level is None else _level(options.level)
    source = Source(options.file, *(getattr(options, field.name) for field in fields(Source)[1:]))
    on_screen = (
        is_interactive()
        and (sys.stdout.isatty() or in_browser())
        and not (options.json or options.report or options.file == "-")
    )
    with _indicator(context) as progress:
        dataset = open_table(source, options.column)
        indexes = [dataset.find(name) for name in options.column]
        study: Study
        if job:
            study = experiment_of(dataset, indexes, job)
        else:
            study = study_of(dataset, indexes or default_columns(dataset, any_will_do=on_screen), progress)
    if options.level is not None and not study.lesson:
        raise InputError("data:unused_level")
    study = replace(study, level=level)
    if on_screen:
        from probtui.commands.screens import run_screens

        return run_screens(context, lambda go: go.Examine(study))
    if options.json:
        print(to_json(study.as_json()))
    else:
        _print_report(study, context, width)
    return 0


def _level(text: str) -> float:
    """A bare 90 is refused, as a bare 1 could then be 1% or 100%."""
    if written := re.fullmatch(r"\s*([0-9]*\.?[0-9]+) ?(%?)\s*", text):
        level = float(written[1] + "e-2" * bool(written[2]))
        if LEVELS[0] <= level <= LEVELS[1]:
            return level
    raise InputError("data:bad_level", text=excerpt(text))


@contextmanager
def _indicator(context: Context) -> Iterator[OnProgress]:
    started, shown = time.monotonic(), ""

    def show(text: str) -> None:
        nonlocal shown
        if text != shown:
            print(f"\r{text:{2 * len(shown)}.{max(len(text), 40)}}\r", end="", file=sys.stderr, flush=True)
            shown = text

    def progress(step: str, share: float) -> None:
        if sys.stderr.isatty() and time.monotonic() > started + PATIENCE:
            show(context.words(sys.stderr).text(f"data:progress.{step}", share=share))

    try:
        yield progress
    finally:
        show("")


def _print_report(study: Study, context: Context, width: int) -> None:
    from probtui.commands.printing import print_picture
    from probtui.data.pages import every_page
    from probtui.data.report import typeset_report
    from probtui.data.views import views_of
    from probtui.plot.styles import plain_lines
    from probtui.text.lessons import command_for

    look = context.look().of_lesson("your-data")
    print(*plain_lines(typeset_report(study, look, width >= WIDE_REPORT), width), sep="\n")
    for lesson in views_of(study).values():
        for state in every_page(lesson):
            print()
            print_picture(lesson.scene(state).picture, look, width)
    if isinstance(study, TwoCategories) and study.fits_lessons:
        joint = load_lesson(TABLE_LESSONS[0])
        command = command_for(["open", joint.id], joint, joint.changed(joint.defaults, {"table": study.counts}))
        print(f"\n{look.words.text('data:open_with', command=command)}")
