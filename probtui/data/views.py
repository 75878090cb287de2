"""The ways to look at a study, each as a lesson. The screen opens on the first; the report prints them all."""

from dataclasses import replace

from probtui.data.demos import lesson_for
from probtui.data.findings import LEVELS, Calibration, NumbersByCategory, OneColumn, Paired, Study, TwoCategories
from probtui.data.interval_plots import interval_scene
from probtui.data.pages import large_table, many_boxes
from probtui.model.controls import Number
from probtui.model.lesson import AnyLesson, Lesson
from probtui.model.state import State

MOST_UPRIGHT_BOXES = 8
USUAL_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99, 0.999)


def views_of(study: Study) -> dict[str, AnyLesson]:
    if not study.lesson:
        return {"summary": _summary(study)}
    level = Number(study.level, USUAL_LEVELS[0], USUAL_LEVELS[-1], USUAL_LEVELS, name="level", limits=LEVELS)
    views = {
        "intervals": Lesson(
            "your-data", State.having([level]), lambda x: interval_scene(replace(study, level=x["level"]))
        )
    }
    if isinstance(study, Paired | Calibration):
        return views
    summary = {"summary": _summary(study)}
    return views | summary if isinstance(study, OneColumn) and study.ones is not None else summary | views


def _summary(study: Study) -> AnyLesson:
    if isinstance(study, TwoCategories) and not study.fits_lessons:
        return large_table(study)
    if isinstance(study, NumbersByCategory) and len(study.groups) > MOST_UPRIGHT_BOXES:
        return many_boxes(study)
    return lesson_for(study)
