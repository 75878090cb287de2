"""Shows each type of problem as a learner sees it: `python -m scripts.problems LESSON [--png FOLDER]`."""

from probtui.lessons import load_problems
from probtui.screens.messages import Pose
from probtui.tutor.plans import Fixed
from probtui.tutor.questions import make_question
from scripts.viewing import show_moments


def moments(learner, lesson, options):
    """Each problem as it is posed, or after its first step if it has any, and once it is solved."""
    questions = [make_question(lesson, type_id, options.seed) for type_id in load_problems(lesson)]
    learner.go(Pose(Fixed(questions)))
    for question in questions:
        lines = [part.answer for part in (*question.steps, question)]
        if question.steps:
            learner.press("ctrl+t").answer(lines.pop(0))
        yield f"{question.type}, posed"
        learner.answer(*lines)
        yield f"{question.type}, solved"
        learner.press("enter")


if __name__ == "__main__":
    show_moments(__doc__, moments)
