"""The questions by keys, and their plots read back."""

import numpy as np
import pytest

from probtui.data.files import Source
from probtui.data.opening import open_table
from probtui.data.pages import every_page
from probtui.data.study import experiment_of, study_of
from probtui.data.views import views_of
from probtui.model.figures import figures_in
from probtui.model.layers import Role
from probtui.screens.messages import Examine
from tests.support.commands import probtui, refusal
from tests.support.learner import Learner
from tests.support.pictures import PlotReader
from tests.support.sweep import LANGUAGE_LOOKS, PLAIN_LOOK, check_scene, check_screen


@pytest.fixture
def path(saved):
    rng, lines = np.random.default_rng(0), ["p,q,ok,y,arm,kind,place,big,id"]
    for k, (p, q, u) in enumerate(rng.random((120, 3)).round(4).tolist()):
        names = f"{'ab'[k % 2]},a long category {k % 30},아주 긴 도시 이름 {k % 13}"
        lines.append(f"{p},{q},{u < p},{k % 3 % 2},{names},{1e9 + q},n{k % 31}")
    return saved("\n".join(lines))


def study(path, question):
    table, (names, _, job) = open_table(Source(str(path))), question.partition(" --")
    indexes = [table.find(name) for name in names.split()]
    return experiment_of(table, indexes, job) if job else study_of(table, indexes)


def test_every_question_by_keys(path):
    learner = Learner().go(Examine(study(path, "p")))
    assert "99% interval" in learner.press("a enter right").text
    assert "--level=0.99" in learner.screen.reopening()
    assert "Welch's t: p" in learner.press("v").type("arm").press("enter a enter").text
    learner.press("o enter")
    assert learner.screen.lesson.id == "hypothesis-test"
    assert "paired t: p" in learner.press("escape v q enter a enter").text
    assert "Brier" in learner.press("v o k enter a down down enter").text
    assert "--calibration" in learner.screen.reopening()
    check_screen(learner)
    assert "true proportion" in learner.press("c o k enter").text


def test_a_large_table_is_paged_and_offers_no_lesson(path):
    learner = Learner(language="ko").go(Examine(study(path, "kind place")))
    check_screen(learner.press("right down end o"))
    assert "30열 중 26~30열" in learner.text
    report = probtui("data", path, "--column", "kind", "--column", "place").out
    assert "probtui open" not in report
    assert all(f"y {k} " in report for k in range(30))
    assert "more than 30" in refusal("data", path, "--column", "kind", "--column", "id")


@pytest.mark.parametrize(
    "question",
    ["big", "ok", "big p --paired", "ok y --paired", "big arm", "p ok --calibration", "p kind", "place kind"],
)
def test_views_fit(path, question):
    views = views_of(study(path, question))
    lesson = views.get("intervals") or views["summary"]
    check_scene(lesson, [*every_page(lesson)][-1], [*LANGUAGE_LOOKS, PLAIN_LOOK][: 2 if "place" in question else 3])


def plots(found):
    lesson = views_of(found)["intervals"]
    return list(figures_in(lesson.scene(lesson.defaults).picture))


@pytest.mark.parametrize(
    ("question", "key"), [("p", "mean"), ("ok", "proportion"), ("p q --paired", ""), ("p arm", "")]
)
def test_an_interval_is_drawn_from_end_to_end(path, question, key):
    result = (found := study(path, question)).as_json()
    reader = PlotReader(plots(found)[0 if key else -1])
    x, _ = reader.points(Role.ESTIMATE)
    ends = result["intervals"][key] if key else result["difference"]["interval"]
    assert (x.min(), x.max()) == pytest.approx(ends, abs=reader.cell[0] / 2)
    assert reader.points()[0] == pytest.approx((result if key else result["difference"])["mean"], abs=reader.cell[0])


def test_the_reliability_plot_shows_each_bin(path):
    found = study(path, "p ok --calibration")
    reader = PlotReader(plots(found)[0])
    drawn = np.array(sorted(reader.points().T.tolist()))
    assert (abs(drawn - [(one.predicted, one.observed) for one in found.bins]) <= np.multiply(reader.cell, 0.51)).all()
