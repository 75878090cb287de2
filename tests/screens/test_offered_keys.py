"""Every key that a screen offers changes what is drawn above the key bar, in the narrow layout and in the wide."""

import pytest

from probtui.screens import messages as go
from probtui.tutor.plans import Fixed
from probtui.tutor.questions import make_question
from probtui.widgets.keys import named, working_keys
from tests.support.learner import Learner

# Each is reached by keys that leave something to undo, and room to move either way.
PLACES = {
    "map": (go.ShowMap, "down"),
    "free play": (lambda: go.OpenLesson("clt"), "down right"),
    "table": (lambda: go.OpenLesson("joint"), "+"),
    "step": (lambda: go.Learn("base-rate"), "enter"),
    "explorer": (lambda: go.Explore("gamma"), "up right right"),
    "data": (go.Examine, "right"),
    "practice": (lambda: go.Pose(Fixed([make_question("variance", "batch_noise", 1)] * 2)), ""),
    "workbench": (go.Calculate, ""),
    "lab": (lambda: go.OpenLab("softmax"), ""),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("place", PLACES)
def test_each_does_something(place, size, tmp_path, monkeypatch):
    def arrived(name):
        monkeypatch.setenv("PROBTUI_HOME", str(tmp_path / name))
        return Learner(size=size).go(PLACES[place][0]()).press(PLACES[place][1])

    first = arrived("first")
    offered = named(one for one in working_keys(first.screen) if one.node is not first.app)
    idle = []
    for name, one in offered.items():
        learner = arrived(name)
        before = learner.strips[:-1]
        if learner.press(one.binding.key).strips[:-1] == before:
            idle.append(name)
        learner.close()
    assert len(offered) > 1
    assert set(idle) <= {"page", "scroll", "play"}  # The text may fit, and the first frame comes later
