import mpmath
import numpy as np
import pytest
from scipy import special

from probtui.lessons import load_lesson
from probtui.model.layers import Area
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

DOOR = np.array([[3, 1, 0], [0, 1, 3]]) / 8


def nats(weights):
    return special.entr(weights / np.sum(weights)).sum()


def bits(weights):
    return nats(weights) / np.log(2)


def shared(joint, size=bits):
    return size(joint.sum(axis=0)) + size(joint.sum(axis=1)) - size(joint)


def blended(joint, t):
    return (1 - t) * joint + t * np.outer(joint.sum(axis=1), joint.sum(axis=0))


@pytest.mark.parametrize("weights", [[[1, 2, 7], [5, 0, 3]], [[0, 1], [4, 2], [9, 1]]])
@pytest.mark.parametrize(("t", "unit"), [(0, "nats"), (0.35, "bits")])
def test_values_agree_with_scipy_in_nats_whatever_is_shown(weights, t, unit):
    table = ";".join(",".join(map(str, row)) for row in weights)
    shown, joint = values("mutual-information", table=table, t=t, unit=unit), blended(weights / np.sum(weights), t)
    h_x, h_y, h_both = nats(joint.sum(axis=0)), nats(joint.sum(axis=1)), nats(joint)
    expected = {
        "mutual_information": shared(joint, nats),
        "mutual_information_bits": shared(joint),
        "conditional_entropy": h_both - h_x,
        "conditional_entropy_x": h_both - h_y,
        "entropy_x": h_x,
        "entropy_y": h_y,
        "joint_entropy": h_both,
        "slice_entropies": [nats(column) for column in joint.T],
        "joint": joint,
    }
    assert shown == {name: pytest.approx(value) for name, value in expected.items()}


@pytest.mark.parametrize("settings", [{"t": 1}, {"preset": "independent"}, {"table": "1,0;0,0"}])
def test_independent_variables_share_exactly_nothing(settings):
    assert values("mutual-information", **settings)["mutual_information"] == 0


def test_a_value_that_never_happens_has_no_slice_and_no_weight():
    shown = values("mutual-information", table="0,1,0;0,0,1")
    assert (shown["slice_entropies"], shown["conditional_entropy"]) == ([None, 0, 0], 0)
    assert shown["mutual_information_bits"] == pytest.approx(1)


def test_a_tiny_dependence_is_not_lost_to_rounding():
    with mpmath.workdps(50):
        gap = mpmath.mpf(10) ** -8
        expected = float(sum((1 + one) / 2 * mpmath.log(1 + one) for one in (gap, -gap)))
    shown = values("mutual-information", table="100000001,99999999;99999999,100000001")
    assert shown["mutual_information"] == pytest.approx(expected, rel=1e-6, abs=0)


def test_the_bars_overlap_by_the_mutual_information():
    lesson = load_lesson("mutual-information")
    plot = lesson.scene(lesson.parse({"table": "3,1,0;0,1,3", "unit": "bits"})).picture.parts[1]
    spans = {layer.name: layer.x for layer in plot.layers if isinstance(layer, Area)}
    assert [np.ptp(spans[name]) for name in ("h_x", "h_y")] == pytest.approx([bits(DOOR.sum(axis=0)), 1])
    assert spans["shared"] == pytest.approx([spans["h_y"][0], spans["h_x"][1]])
    assert np.ptp(spans["shared"]) == pytest.approx(shared(DOOR))


def test_steps():
    check_steps(
        "mutual-information",
        average=bits(DOOR) - bits(DOOR.sum(axis=0)),
        pair=bits(DOOR),
        doze=shared(blended(DOOR, 0.5)),
        ratios=shared(DOOR),
    )
    assert shared(blended(DOOR, 0.5)) / shared(DOOR) == pytest.approx(1 / 5, abs=0.02)
    reverse, sunday = (step_numbers("mutual-information", step) for step in ("reverse", "sunday"))
    assert reverse["h_x"] - reverse["x_left"] == pytest.approx(shared(DOOR))
    assert [sunday["y_left"], sunday["h_y"], sunday["after_bark"]] == pytest.approx([0.25, bits([7, 1]), 1])


def test_answers():
    def overlap(h_x, h_y, h_both, **_):
        return np.linalg.solve([[1, 1, 0], [0, 1, 1], [1, 1, 1]], [h_x, h_y, h_both])[1:]

    def best_split(a, b, c, d, **_):
        joint = np.array([[a, b], [c, d]])
        return {"before": bits([a + b, c + d]), "left": bits(joint) - bits([a + c, b + d]), "answer": shared(joint)}

    def lost_symbols(count, copies, **_):
        def joint(p):
            return np.column_stack([np.eye(count) * (1 - p**copies), np.full(count, p**copies)])

        return {
            "before": bits(np.ones(count)),
            "left": lambda p: bits(joint(p)) - bits(joint(p).sum(axis=0)),
            "answer": lambda p: shared(joint(p)),
        }

    def contrastive_bound(pairs, loss, classes, **_):
        return {"bound": np.log2(pairs) - loss, "entropy": np.log2(classes), "answer": np.log2(classes / pairs) + loss}

    def noisy_labels(cats, wrong, **_):
        joint = np.array([[cats * (1 - wrong), cats * wrong], [(1 - cats) * wrong, (1 - cats) * (1 - wrong)]])
        tags, noise = joint.sum(axis=0), bits(joint) - bits([cats, 1 - cats])
        return {"tagged": tags[0], "entropy": bits(tags), "noise": noise, "answer": shared(joint)}

    check_answers(
        "mutual-information",
        overlap=overlap,
        what_is_left=lambda p, counts, **_: bits(np.repeat(np.divide(p, counts), counts)) - bits(p),
        best_split=best_split,
        lost_symbols=lost_symbols,
        contrastive_bound=contrastive_bound,
        noisy_labels=noisy_labels,
    )
