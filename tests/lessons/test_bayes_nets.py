from itertools import product

import numpy as np
import pytest

from probtui.lessons import load_lesson
from probtui.lessons.bayes_nets.demo import boost_plot, network_plot
from probtui.model.layers import Area, Marks, Role
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def coin(p):
    """No and yes, along a new last axis."""
    return np.stack([1 - np.asarray(p), p], axis=-1)


def oracle(structure, on=0.8, off=0.1):
    root, link = coin(0.2), coin([off, on])
    if structure == "collider":
        return np.einsum("a,c,acb->abc", root, root, coin([[off, on], [on, on]]))
    return np.einsum("a,ab,bc->abc" if structure == "chain" else "b,ba,bc->abc", root, link, link)


def yes(cells, axis):
    return cells.take(1, axis).sum() / cells.sum()


@pytest.mark.parametrize(("structure", "observed"), list(product(("chain", "fork", "collider"), ("none", "middle"))))
@pytest.mark.parametrize(("on", "off"), [(0.8, 0.1), (0.35, 0.9)])
def test_values_agree_with_the_full_table(structure, observed, on, off):
    shown = values("bayes-nets", structure=structure, observed=observed, first="no", on=on, off=off)
    joint = oracle(structure, on, off)
    kept = joint * np.array([observed == "none", 1])[:, None]
    assert shown["joint"] == pytest.approx(joint)
    assert shown["independent"] is ((structure == "collider") == (observed == "none"))
    assert [shown["last_if_no"], shown["last_if_yes"]] == pytest.approx([yes(kept[0], 1), yes(kept[1], 1)])
    assert shown["beliefs"] == pytest.approx([0, yes(kept[0], 0), yes(kept[0], 1)])
    assert shown["parameters"] == (6 if structure == "collider" else 5)


def test_independence_comes_from_the_numbers_and_not_from_the_arrows():
    assert values("bayes-nets", on=0.3, off=0.3)["independent"]
    assert values("bayes-nets", structure="collider", observed="middle", on=0.3, off=0.3)["independent"]
    assert not values("bayes-nets", on=0.3, off=0.3000000001)["independent"]
    assert values("bayes-nets", observed="middle", on=1e-200, off=3e-200)["independent"]


def test_impossible_news_is_undefined_and_says_so():
    lesson = load_lesson("bayes-nets")
    scene = lesson.scene(lesson.parse({"observed": "middle", "on": "0", "off": "0"}))
    assert scene.values["beliefs"] == [None] * 3
    assert scene.readouts[-1].key == "impossible"


def test_simpsons_paradox_agrees_with_counted_hours():
    shown = values("bayes-nets", view="simpson")
    assert (shown["crowded"], shown["quiet"]) == ([48 / 80, 16 / 20], [2 / 20, 24 / 80])
    assert shown["seeing"] == [(48 + 2) / 100, (16 + 24) / 100]
    assert shown["doing"] == [(60 + 10) / 200, (80 + 30) / 200]
    assert shown["crowd_if_boost"] == 80 / 100
    always = values("bayes-nets", view="simpson", habit=1)
    assert (always["crowded"], always["doing"]) == ([0.6, None], shown["doing"])


def test_boxes_are_filled_to_the_beliefs_and_doing_cuts_an_arrow():
    lesson = load_lesson("bayes-nets")
    boxes = [one for one in network_plot(lesson.defaults).layers if isinstance(one, Area)]
    tracks, fills = ([np.ptp(box.x) for box in boxes if box.role is role] for role in (Role.PRIOR, Role.DATA))
    assert np.divide(fills, tracks) == pytest.approx([yes(oracle("chain"), axis) for axis in range(3)])
    for act, arrows in (("see", 3), ("do", 2)):
        layers = boost_plot(lesson.parse({"view": "simpson", "act": act})).layers
        assert sum(isinstance(one, Marks) for one in layers) == arrows


def test_steps():
    chain, fork, collider = map(oracle, ("chain", "fork", "collider"))
    check_steps("bayes-nets", path=chain[1, 1, 1], news=yes(chain[1], 1), suspect=yes(collider[:, 1], 1), doing=0.35)
    for step, before, after in (
        ("blocked", yes(chain[:, 1], 1), yes(chain[1, 1], 0)),
        ("fork", yes(fork, 2), yes(fork[1], 1)),
        ("away", yes(collider[:, 1], 1), yes(collider[1, 1], 0)),
    ):
        assert step_numbers("bayes-nets", step)["last_if_yes"] == pytest.approx(after)
        assert np.sign(round(after - before, 9)) == {"blocked": 0, "fork": 1, "away": -1}[step]
    assert load_lesson("bayes-nets").quoted["linked"] == 1 + 19 * 2


def test_answers():
    def one_cell(a, b_yes, b_no, c_yes, c_no):
        return np.einsum("a,ab,bc->abc", coin(a), coin([b_no, b_yes]), coin([c_no, c_yes]))[1, 0, 1]

    def count_parameters(k, roots, single, double, **_):
        return sum(np.empty((k,) * axes)[..., 1:].size for axes in [1] * roots + [2] * single + [3] * double)

    def through_a_fork(z, x_yes, x_no, y_yes, y_no, **_):
        fever = np.einsum("z,zx,zy->xzy", coin(z), coin([x_no, x_yes]), coin([y_no, y_yes]))[1]
        return {"cause": yes(fever, 0), "answer": yes(fever, 1)}

    def two_causes(chance, **_):
        def dark(p):
            return np.outer(coin(p), coin(chance)) * [[0, 1], [1, 1]]

        return {"either": lambda p: dark(p).sum(), "answer": lambda p: yes(dark(p), 0)}

    def see_and_do(hard, if_hard, if_easy, hard_rate, easy_rate, **_):
        everyone = coin(hard)[:, None] * coin([easy_rate, hard_rate])
        sent = everyone * [[if_easy], [if_hard]]
        return {"share": yes(sent, 0), "seen": yes(sent, 1), "answer": [yes(sent, 1), yes(everyone, 1)]}

    def second_suspect(prior, rival, bug, leak, **_):
        crashes = np.einsum("b,bs,r,h->bsrh", coin(prior), coin([0, bug]), coin(rival), coin(leak))
        crashes[:, 0, 0, 0] = 0  # Nothing struck
        return {"without": crashes[0].sum() / (1 - prior), "both": crashes[1].sum() / prior, "answer": yes(crashes, 0)}

    check_answers(
        "bayes-nets",
        one_cell=one_cell,
        count_parameters=count_parameters,
        through_a_fork=through_a_fork,
        two_causes=two_causes,
        see_and_do=see_and_do,
        second_suspect=second_suspect,
    )


def test_the_fork_is_worked_from_its_table():
    fork = step_numbers("bayes-nets", "fork")
    quoted = [fork[name] for name in ("first_alone", "middle_given_first", "no_middle_given_first", "last_if_yes")]
    assert quoted == pytest.approx([0.24, 2 / 3, 1 / 3, 17 / 30])
