"""`progress`."""

import sys
from argparse import Namespace

from probtui.commands.context import Context
from probtui.lessons import ORDER
from probtui.render.strict_json import to_json
from probtui.tutor.mastery import lesson_to_continue, standings, totals
from probtui.tutor.progress import means_yes


def progress(options: Namespace, context: Context) -> int:
    if options.reset:
        return _reset(context)
    context.progress.read_whole()
    by_lesson = standings(context.progress)
    sums, following = totals(by_lesson), lesson_to_continue(context.progress, by_lesson)
    if options.json:
        lessons = {lesson: vars(standing) | {"mastery": standing.mastery} for lesson, standing in by_lesson.items()}
        print(to_json(sums | {"continue": following, "lessons": lessons}))
        return 0
    words, width = context.words(), max(map(len, ORDER))
    print(words.text("progress:summary", lessons=len(ORDER), **sums))
    for lesson, standing in by_lesson.items():
        if standing.started:
            print(f"  {lesson:{width}} {words(standing.mastery, '.0f%'):>5}  {words(standing.in_words)}")
    print(words.text("progress:continue", lesson=following))
    return 0


def _reset(context: Context) -> int:
    words = context.words()
    print(words.text("progress:confirm"), words.text("progress:type_yes"), sep="\n", end=" ", flush=True)
    erased = means_yes(sys.stdin.readline(100)) and context.progress.reset()
    context.report_store()
    print(words.text("progress:erased" if erased else "progress:kept"))
    return 0 if erased else 1
