from dataclasses import replace

from probtui.plot.prose import Paragraph
from tests.support.learner import Learner


def test_lines_that_are_kept_from_the_last_content_are_never_stale():
    learner = Learner().open("gaussian")
    widget, look = learner.screen.task_lines, learner.session.look
    first, old, new, last = (Paragraph(word, "ink-bad") for word in ("first", "old", "new", "last"))

    def shown(look, *parts):
        learner.do(lambda: widget.show(look, *parts))
        return [line[0] for line in widget.lines_for(78)]

    dark = shown(look, first, old, last)
    assert [one.text for one in shown(look, first, new, last)] == ["first", "new", "last"]
    assert shown(look, first) == dark[:1]
    assert shown(replace(look, theme="light"), first)[0].style != dark[0].style
