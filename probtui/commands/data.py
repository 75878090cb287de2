"""`data`: a screen in a terminal, a report in a pipe."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields

from probtui.commands.arguments import output_width
from probtui.commands.context import Context
from probtui.data.dataset import Dataset
from probtui.data.files import Source
from probtui.data.study import OnProgress, Study, TwoCategories, default_columns, study_of
from probtui.lessons import TABLE_LESSONS, load_lesson
from probtui.model.phrase import InputError
from probtui.terminal.abilities import in_browser, is_interactive
from probtui.text.strict_json import to_json

WIDE_REPORT = 70
PATIENCE = 0.2  # Seconds before the progress indicator appears


def run(options: Namespace, context: Context) -> int:
    if len(options.column) > 2:
        raise InputError("data:three_columns")
    width = output_width(options.width)
    source = Source(options.file, *(getattr(options, field.name) for field in fields(Source)[1:]))
    on_screen = (
        is_interactive()
        and (sys.stdout.isatty() or in_browser())
        and not (options.json or options.report or options.file == "-")
    )
    with _indicator(context) as progress:
        dataset = Dataset(source, options.column)
        indexes = [dataset.find(name) for name in options.column] or default_columns(dataset, any_will_do=on_screen)
        study = study_of(dataset, indexes, progress)
    if on_screen:
        from probtui.commands.screens import run_screens

        return run_screens(context, lambda go: go.Examine(study))
    if options.json:
        print(to_json(study.as_json()))
    else:
        _print_report(study, context, width)
    return 0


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
    from probtui.data.demos import lesson_for
    from probtui.data.report import typeset_report
    from probtui.plot.styles import plain_lines
    from probtui.text.lessons import command_for

    lesson = lesson_for(study)
    look = context.look().of_lesson(lesson.id)
    print(*plain_lines(typeset_report(study, look, width >= WIDE_REPORT), width), "", sep="\n")
    print_picture(lesson.scene(lesson.defaults).picture, look, width)
    if isinstance(study, TwoCategories):
        joint = load_lesson(TABLE_LESSONS[0])
        command = command_for(["open", joint.id], joint, joint.changed(joint.defaults, {"table": study.counts}))
        print(f"\n{look.words.text('data:open_with', command=command)}")
