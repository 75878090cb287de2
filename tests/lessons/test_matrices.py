import numpy as np
import pytest

from probtui.lessons import load_lesson
from probtui.lessons.matrices import steps
from probtui.model.phrase import InputError
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("matrices")


def area_within(line):
    """By the shoelace formula: negative if it runs clockwise."""
    return (line.x[:-1] @ line.y[1:] - line.x[1:] @ line.y[:-1]) / 2


@pytest.mark.parametrize("entries", [(1, 1.5, 0.5, 2), (-3, 2, 5, 0.25), (2, 0, 0, 7), (-1, 0, 4, -2), (0, 1, 1, 0)])
def test_values_agree_with_numpy(entries):
    shown, matrix = values("matrices", matrix=",".join(map(str, entries)), angle=200), np.reshape(entries, (2, 2))
    roots, vectors = np.linalg.eig(matrix)
    order, v = np.argsort(-roots), np.array([np.cos(np.radians(200)), np.sin(np.radians(200))])
    ratio = complex(*(matrix @ v)) / complex(*v)
    expected = {
        "determinant": np.linalg.det(matrix),
        "eigenvalues": roots[order],
        "eigen_angles": np.degrees(np.arctan2(*vectors.real[::-1]))[order] % 180,
        "inverse": np.linalg.inv(matrix),
        "transpose": matrix.T,
        "vector": v,
        "image": matrix @ v,
        "stretch": abs(ratio),
        "turn": np.angle(ratio, deg=True),
    }
    assert set(shown) == set(expected)
    for name, value in expected.items():
        assert np.array(shown[name]) == pytest.approx(value), name


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("0,-1,1,0", {"eigenvalues": None, "eigen_angles": [], "turn": 90}),
        ("1,3,0,1", {"eigenvalues": [1, 1], "eigen_angles": [0]}),
        ("0.3,0.1,-0.1,0.1", {"eigenvalues": [0.2, 0.2], "eigen_angles": [135]}),
        ("0.1,0.3,0.3,0.9", {"determinant": 0, "inverse": None, "eigenvalues": [1, 0]}),
        ("-2,0,0,-2", {"eigen_angles": None, "turn": 180}),
        ("0,0,0,0", {"eigenvalues": [0, 0], "turn": None}),
        ("1e6,1,0,1e-9", {"eigenvalues": [1e6, pytest.approx(1e-9, rel=1e-14, abs=0)]}),
    ],
)
def test_hard_cases(matrix, expected):
    shown = values("matrices", matrix=matrix)
    assert {name: shown[name] for name in expected} == expected


def test_an_entry_whose_products_would_vanish_is_refused():
    with pytest.raises(InputError):
        values("matrices", matrix="1e-200,0,0,1e-200")


def test_the_ellipse_has_the_area_that_the_determinant_says():
    plane = LESSON.scene(LESSON.parse({"matrix": "1,2,3,-1"})).picture.parts[0]
    circle, ellipse = (layer for layer in plane.layers if layer.name in ("circle", "ellipse"))
    assert area_within(ellipse) / area_within(circle) == pytest.approx(-7)


def test_steps():
    slant = np.array([[3, 2], [1, 2]])
    other = min(np.linalg.eigvals([[1.25, 0.75], [0.5, 1.5]]).real)
    check_steps("matrices", apply=(slant @ [1, 2])[0], inverse=np.linalg.det(np.linalg.inv(slant)), other=other)
    assert step_numbers("matrices", "shear")["determinant"] == 1
    assert step_numbers("matrices", "determinant")["determinant"] == 5 * 3 - 3 * 1 - 2 * 2 - 2 * (2 * 1)
    widened_first, turned_first, _ = steps.orders(None).layers
    assert [(np.ptp(one.x), np.ptp(one.y)) for one in (widened_first, turned_first)] == [(1, 2), (2, 1)]


def test_answers():
    def with_matrix(oracle):
        return lambda a, b, c, d, **rest: oracle(np.array([[a, b], [c, d]]), **rest)

    def long_run(young, mature, survive, **_):
        year = np.array([[0, young], [mature, survive]])
        flock = np.linalg.matrix_power(year, 300) @ [1, 1]
        return {"matrix": year.ravel(), "growth": (year @ flock)[0] / flock[0], "answer": flock[0] / flock[1]}

    det = np.linalg.det
    check_answers(
        "matrices",
        times_vector=with_matrix(lambda m, x, y: m @ [x, y]),
        new_area=with_matrix(lambda m, area, **_: abs(det(m)) * area),
        undo_map=with_matrix(lambda m, u, v, **_: {"det": det(m), "answer": np.linalg.solve(m, [u, v])}),
        quadratic_form=with_matrix(lambda m: {"top": lambda *v: (m @ v)[0], "answer": lambda *v: v @ m @ v}),
        both_eigenvalues=with_matrix(lambda m, **_: {"det": det(m), "answer": -np.sort(-np.linalg.eigvals(m).real)}),
        long_run=long_run,
    )
