"""Lab files as learners would write them."""

import inspect
from pathlib import Path

from probtui.marking import worker
from probtui.marking.judging import judge
from probtui.marking.runner import Run, job_of
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.text.wording import Wording

SOLUTIONS = Path(__file__).parent.parent / "labs" / "solutions"


def solved_by(lab, name="first"):
    """Each lab has two solutions, `first` and `second`, which are written differently and use nothing of probtui's."""
    code = (SOLUTIONS / f"{lab.id.replace('-', '_')}.py").read_text(encoding="utf-8")
    assert "probtui" not in code
    return f"{code}\n\n{lab.function} = {name}\n"


def as_file(lab, function):
    code = inspect.getsource(function)
    return f"from __future__ import annotations\nimport numpy as np\n{code}\n{lab.function} = {function.__name__}\n"


def marked(lab, code):
    """In this process, which is quicker."""
    run = Run()
    worker.run(*job_of(lab, code.encode()), run.take)
    return judge(lab, run)


def painted(picture, language="en", height=11):
    """Its text, in the room that it has at 80×24."""
    paint_picture(canvas := Canvas(54, height), picture, look := Look(Wording(language)))
    assert not canvas.clipped
    return "\n".join("".join(segment.text for segment in row) for row in canvas.segments(look.theme))
