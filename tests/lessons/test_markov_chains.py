from fractions import Fraction
from itertools import product
from math import gcd, prod

import numpy as np
import pytest
from scipy import linalg
from scipy.sparse.csgraph import connected_components

from probtui.lessons import load_lesson
from probtui.model.layers import Line, Segments
from probtui.model.phrase import InputError
from probtui.text.wording import Wording
from probtui.tutor.guide import Guide
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("markov-chains")
CONTROL = LESSON.control("transitions")


def typed(weights):
    return ";".join(",".join(map(str, row)) for row in weights)


def exactly(weights, steps, start=0):
    matrix = np.array([[Fraction(weight, sum(row)) for weight in row] for row in weights])
    return np.linalg.matrix_power(matrix, steps)[start].astype(float)


def fixed_point(matrix):
    (vector,) = linalg.null_space(np.transpose(matrix) - np.eye(len(matrix)), rcond=1e-12).T
    return vector / vector.sum()


@pytest.mark.parametrize("weights", [[[1, 2], [3, 4]], [[8, 2, 0], [1, 6, 3], [10, 10, 80]], [[6, 4], [0, 1]]])
@pytest.mark.parametrize(("steps", "start"), [(0, 1), (1, 1), (7, 2), (45, 1)])
def test_values_agree_with_fractions_and_scipy(weights, steps, start):
    shown = values("markov-chains", transitions=typed(weights), steps=steps, start=start)
    now, settled = exactly(weights, steps, start - 1), fixed_point(weights / np.sum(weights, axis=1)[:, None])
    assert shown["distribution"] == pytest.approx(now, rel=1e-12)
    assert shown["stationary"] == pytest.approx(settled)
    assert shown["distance"] == pytest.approx(np.maximum(now - settled, 0).sum(), abs=1e-12)
    assert (shown["period"], shown["reason"]) == (1, None)


def test_classes_and_periods_of_sparse_chains():
    rng = np.random.default_rng(0)
    for size in rng.integers(2, 9, 40):
        links = np.eye(size, dtype=int)[rng.integers(size, size=size)] | (rng.random((size, size)) < 0.08)
        shown = values("markov-chains", transitions=typed(links))
        count, label = connected_components(links, connection="strong")
        closed = [np.flatnonzero(label == k) for k in range(count) if not links[label == k][:, label != k].any()]
        assert shown["closed_classes"] == sorted((one + 1).tolist() for one in closed)
        if len(closed) == 1:
            returns = [n for n in range(1, 9) if np.linalg.matrix_power(links, n).diagonal()[closed[0]].any()]
            assert shown["period"] == gcd(*returns)
            assert shown["stationary"] == pytest.approx(fixed_point(links / links.sum(axis=1)[:, None]))


def test_a_periodic_chain_has_a_stationary_distribution_that_it_never_reaches():
    shown = values("markov-chains", transitions="0,1,0;0,0,1;1,0,0", steps=10**6)
    assert (list(shown["distribution"]), shown["period"]) == ([0, 1, 0], 3)
    assert shown["stationary"] == pytest.approx([1 / 3] * 3)


def test_a_chain_with_two_closed_classes_has_no_single_stationary_distribution():
    scene = LESSON.scene(LESSON.parse({"transitions": "6,1,3;0,1,0;0,0,1", "steps": "1000"}))
    assert scene.values["stationary"] is scene.values["period"] is scene.values["distance"] is None
    assert scene.values["reason"] == "several_closed_classes"
    assert scene.values["distribution"] == pytest.approx([0, 0.25, 0.75])
    assert "2 sets of states that cannot be left" in Wording(lesson="markov-chains")(scene.readouts[-1])


def test_rare_moves_keep_their_digits():
    shown = values("markov-chains", transitions="1e15,1e-15;3e-15,1e15", steps=10**6)
    assert shown["stationary"] == pytest.approx([0.75, 0.25])
    assert shown["distribution"][1] == pytest.approx(1e-24, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,2;0,0", "Row 2"), ("1,2,3;4,5,6", "2×3"), ("1,2;3,4;5,6", "3×2"), (r"a\b,x,y;y,1,2;x,3,4", "same order")],
)
def test_what_is_no_transition_matrix_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        LESSON.parse({"transitions": text})
    assert cause in Wording()(refusal.value.phrase)


def test_each_row_is_normalised_and_edited_on_its_own():
    table = CONTROL.parse("2,1,1;0,5,0;1,1,2")
    assert CONTROL.as_json(table).tolist() == [[0.5, 0.25, 0.25], [0, 1, 0], [0.25, 0.25, 0.5]]
    assert CONTROL.with_probability(table, 0, 1, 0.4).weights == ((0.4, 0.4, 0.2), *table.weights[1:])
    assert CONTROL.nudged(table, 1, 1, -2).weights[1] == (0.05, 0.9, 0.05)
    assert CONTROL.remark(CONTROL.parse("0.7,0.3;0.1,0.9")) is None
    assert CONTROL.remark(CONTROL.parse("0.7,0.3;0.1,0.8")).arguments["row"] == 2


def test_the_lines_follow_each_state_towards_its_level():
    plot = LESSON.scene(LESSON.parse({"transitions": "1,2;3,4", "steps": "25"})).picture.parts[1]
    lines = [one for one in plot.layers if isinstance(one, Line)]
    expected = [exactly([[1, 2], [3, 4]], n) for n in lines[0].x.tolist()]
    assert np.transpose([line.y for line in lines]) == pytest.approx(np.array(expected))
    assert next(one for one in plot.layers if isinstance(one, Segments)).y0 == pytest.approx([9 / 23, 14 / 23])


def test_steps():
    bikes = [[7, 3], [1, 9]]
    check_steps(
        "markov-chains",
        two_days=exactly(bikes, 2)[0],
        long_run=exactly(bikes, 365)[0],
        flows=exactly(bikes, 365)[1] / 10,
        solve=lambda b: fixed_point([[0.7, 0.3], [b, 1 - b]])[0],
    )
    numbers = step_numbers("markov-chains", "forget")
    assert numbers["hill"] == pytest.approx(exactly(bikes, 365, start=1)[0])
    assert numbers["kept"] ** 5 == pytest.approx(exactly(bikes, 5)[0] - exactly(bikes, 5, start=1)[0])
    assert step_numbers("markov-chains", "ring")["period"] == 3
    assert step_numbers("markov-chains", "islands")["stationary"] is None


@pytest.mark.parametrize("table", ["1,0;0,1", "1,1,0;0,1,1;1,0,1", "1,1,0,0;0,1,1,0;0,0,1,1;1,0,0,1"])
def test_the_step_that_edits_the_matrix_takes_any_chain(table):
    guide = Guide("markov-chains", None)
    guide.go([step.id for step in guide.steps].index("rebalance"))
    guide.demo.set("transitions", CONTROL.parse(table))
    guide.judge()
    assert guide.is_asking
    assert "stationary share:" in Wording(lesson="markov-chains")(guide.stage.readouts)


def test_answers():
    def along(matrix, *states):
        return prod(matrix[states[at]][states[at + 1]] for at in range(len(states) - 1))

    def one_step(first, second, third, now, **_):
        return np.average([first, second, third], axis=0, weights=now)

    def three_days(a, b, **_):
        matrix = [[1 - a, a], [b, 1 - b]]
        ways = [sum(along(matrix, 0, *path, 0) for path in product((0, 1), repeat=n)) for n in (1, 2)]
        return dict(zip(("second", "answer"), ways, strict=True))

    def three_in_line(a, b, c, d, **_):
        pi = fixed_point([[1 - a, a, 0], [b, 1 - b - c, c], [0, d, 1 - d]])
        return {"second": pi[1] / pi[0], "third": pi[2] / pi[0], "answer": pi}

    def noisy_copies(flip, sure, **_):
        def black(p, n):
            return ([p, 1 - p] @ np.linalg.matrix_power([[1 - flip, flip], [flip, 1 - flip]], int(n)))[0]

        return {"update": lambda p: black(p, 1), "factor": 2 * black(1, 1) - 1, "answer": lambda n: black(sure, n)}

    def deuce(first, second, **_):
        lose, level, win = np.convolve([1 - first, first], [1 - second, second])
        ends = np.linalg.matrix_power([[1, 0, 0], [lose, level, win], [0, 0, 1]], 256)
        return {"win": win, "level": level, "answer": ends[1, 2]}

    check_answers(
        "markov-chains",
        one_path=lambda first, second, third, middle, end, **_: along(
            [first, second, third], 0, middle - 1, middle - 1, end - 1
        ),
        one_step=one_step,
        three_days=three_days,
        three_in_line=three_in_line,
        noisy_copies=noisy_copies,
        deuce=deuce,
    )


def test_the_gap_shrinks_by_the_same_factor_each_day():
    assert step_numbers("markov-chains", "forget")["gaps"] == pytest.approx([0.25 * 0.6**day for day in range(3)])
