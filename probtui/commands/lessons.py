"""`list` and `show`."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.lessons import ORDER, PART_OF, PARTS, load_lesson
from probtui.model.phrase import say
from probtui.render.strict_json import to_json


def list_lessons(options: Namespace, context: Context) -> None:
    if options.json:
        words = context.json_words
        entries = [
            {
                "id": lesson,
                "title": words.text(f"course:{lesson}.title"),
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
            print(f"  {lesson:{width}}{words.text(f'course:{lesson}.title')}")


def show(options: Namespace, context: Context) -> None:
    from probtui.commands.arguments import output_width, state_from

    lesson = load_lesson(options.lesson)
    state, width = state_from(lesson, options.settings), output_width(options.width)
    for remark in lesson.remarks(state):
        context.warn(remark)
    if options.json:
        controls = {control.name: control.as_json(state[control.name]) for control in lesson.controls}
        print(to_json({"lesson": lesson.id, "controls": controls, "values": lesson.scene(state).values}))
        return
    from probtui.commands.handout import print_lesson

    print_lesson(lesson, state, context.look().of_lesson(lesson.id), width, options.text)
