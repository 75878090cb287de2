"""`list`: the lessons' ids and titles."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.lessons import ORDER, PART_OF, PARTS, load_lesson
from probtui.model.phrase import say
from probtui.text.strict_json import to_json


def run(options: Namespace, context: Context) -> None:
    if options.json:
        words = context.json_words
        entries = [
            {
                "id": lesson,
                "title": words.text(f"{lesson}:title"),
                "part": words.text(f"course:parts.{PART_OF[lesson]}"),
                "controls": [control.describe() for control in load_lesson(lesson).controls],
            }
            for lesson in ORDER
        ]
        print(to_json(entries))
        return
    words, width = context.words(), max(map(len, ORDER)) + 2
    for part, lessons in PARTS.items():
        print(words(say(f"course:parts.{part}")))
        for lesson in lessons:
            print(f"  {lesson:{width}}{words.text(f'{lesson}:title')}")
