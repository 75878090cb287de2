"""`list`: the lessons' ids and titles."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.lessons import CORE, NEEDS, OPTIONAL, ORDER, PART_OF, PARTS, load_lesson
from probtui.text.strict_json import to_json
from probtui.tutor.course import minutes_for, rank_of


def run(options: Namespace, context: Context) -> None:
    if options.json:
        words = context.json_words
        entries = [
            {
                "id": lesson,
                "title": words.text(f"{lesson}:title"),
                "part": words.text(f"course:parts.{PART_OF[lesson]}"),
                "part_id": PART_OF[lesson],
                "core": lesson in CORE,
                "optional": lesson in OPTIONAL,
                "needs": NEEDS[lesson],
                "minutes": minutes_for(lesson),
                "controls": [control.describe() for control in load_lesson(lesson).controls],
            }
            for lesson in ORDER
        ]
        print(to_json(entries))
        return
    words, width = context.words(), max(map(len, ORDER)) + 2
    for part, lessons in PARTS.items():
        print(f"{words.text(f'course:parts.{part}')} ({part})")
        for lesson in lessons:
            rank = words.text(f"course:ranks.{rank_of(lesson)}.mark")
            print(f"  {lesson:{width}}{words.text(f'{lesson}:title')}{f' [{rank}]' if rank else ''}")
