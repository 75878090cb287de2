"""`show`: a lesson's figures and values, in print, as JSON or as SVG."""

from argparse import Namespace
from pathlib import Path

from probtui.commands.arguments import output_width
from probtui.commands.context import Context
from probtui.commands.settings import state_from
from probtui.lessons import load_lesson
from probtui.model.figures import Figure, Panels
from probtui.model.phrase import InputError
from probtui.text.strict_json import to_json
from probtui.text.wording import Wording

SLIDE_COLUMNS = 84


def run(options: Namespace, context: Context) -> None:
    lesson = load_lesson(options.lesson)
    state, width = state_from(lesson, options.settings), output_width(options.width)
    for remark in lesson.remarks(state):
        context.warn(remark)
    if options.theme and not options.svg:
        raise InputError("errors:only_with", option="--theme", other="--svg")
    if options.svg:
        _save_svg(lesson.scene(state).picture, lesson.id, options, context)
    if options.json:
        controls = {control.name: control.as_json(state[control.name]) for control in lesson.controls}
        print(to_json({"lesson": lesson.id, "controls": controls, "values": lesson.scene(state).values}))
    elif options.text or not options.svg:
        from probtui.commands.handout import print_lesson

        print_lesson(lesson, state, context.look().of_lesson(lesson.id), width, options.text)


def _save_svg(picture: Figure | Panels, lesson_id: str, options: Namespace, context: Context) -> None:
    from probtui.plot.look import Look
    from probtui.plot.svg import picture_as_svg

    look = Look(Wording(context.language, lesson=lesson_id), options.theme or "light")
    columns = output_width(options.width) if options.width else SLIDE_COLUMNS
    drawing = picture_as_svg(picture, look, columns, max(columns // 4, 20))  # About 16:9
    try:
        print(drawing, end="") if options.svg == "-" else Path(options.svg).write_text(drawing, encoding="utf-8")
    except OSError as error:
        raise InputError("errors:cannot_write", reason=error) from None
