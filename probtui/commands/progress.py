"""`progress`."""

import sys
from argparse import Namespace

from probtui.commands.context import Context
from probtui.labs import LESSON_OF
from probtui.lessons import ORDER
from probtui.text.strict_json import to_json
from probtui.tutor.mastery import Standings
from probtui.tutor.progress import means_yes


def run(options: Namespace, context: Context) -> int:
    if options.reset:
        return _reset(context)
    context.progress.read_whole()
    standings = Standings(context.progress)
    sums, following = standings.totals(), standings.to_continue()
    labs = [lab for lab in LESSON_OF if lab in context.progress.labs]
    if options.json:
        lessons = {
            lesson: vars(standings[lesson]) | {"level": standings.level(lesson), "mastery": standings[lesson].mastery}
            for lesson in ORDER
        }
        print(to_json(sums | {"continue": following, "labs": labs, "lessons": lessons}))
        return 0
    words, width = context.words(), max(map(len, ORDER))
    print(words.text("progress:summary", lessons=len(ORDER), **sums))
    for lesson in standings.started:
        standing = standings[lesson]
        print(f"  {lesson:{width}} {words(standing.mastery, '.0f%'):>5}  {words(standings.in_words(lesson))}")
    if labs:
        print(words.text("labs:summary", passed=len(labs), count=len(LESSON_OF)))
    print(words.text("progress:continue", lesson=following))
    return 0


def _reset(context: Context) -> int:
    words = context.words()
    print(words.text("progress:confirm"), words.text("progress:type_yes"), sep="\n", end=" ", flush=True)
    erased = means_yes(sys.stdin.readline(100)) and context.progress.reset()
    context.report_store()
    print(words.text("progress:erased" if erased else "progress:kept"))
    return 0 if erased else 1
