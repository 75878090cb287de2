from itertools import product

import numpy as np
import pytest
from scipy import integrate, linalg, optimize

from probtui.lessons import load_lesson
from probtui.lessons.bias_variance import demo
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "bias-variance"
GRID = np.linspace(-1, 1, 4001)


def fitted(n, degree, strength, y, places):
    """Ridge as least squares with extra rows. SciPy takes the shortest solution if there are many."""
    x = np.linspace(-1, 1, 2 * n + 1)[1::2]
    rows = np.vstack([np.vander(x, degree + 1), strength**0.5 * np.eye(degree + 1)])
    targets = np.concatenate([y(x), np.zeros((degree + 1, *y(x).shape[1:]))])
    return np.vander(places, degree + 1) @ linalg.lstsq(rows, targets, cond=1e-13)[0]


def parts(n, degree, strength, noise):
    miss = fitted(n, degree, strength, lambda x: np.sin(np.pi * x), GRID) - np.sin(np.pi * GRID)
    spread = (fitted(n, degree, strength, lambda _: noise * np.eye(n), GRID) ** 2).sum(axis=1)
    bias, variance = (integrate.simpson(one, x=GRID) / 2 for one in (miss**2, spread))
    return {"bias_squared": bias, "variance": variance, "test_error": bias + variance + noise**2}


@pytest.mark.parametrize(
    ("n", "degree", "strength", "noise"),
    [
        (10, 1, 0, 0.3),
        (10, 9, 0, 0.3),
        (30, 12, 0.01, 1),
        (5, 5, 0, 0.2),
        (4, 20, 0, 0.5),
        (1, 3, 2, 0.1),
        (8, 3, 0, 0),
    ],
)
def test_values_agree_with_scipy(n, degree, strength, noise):
    lesson = load_lesson(NAME)
    state = lesson.defaults.replace(n=n, degree=degree, strength=strength, noise=noise)
    y, held = demo.readings(state, state.samples), demo.validation_places(n, 0)
    held_y = np.sin(np.pi * held) + noise * demo.standard_noise(n, 0, 0)
    own = fitted(n, degree, strength, lambda _: y, np.linspace(-1, 1, 2 * n + 1)[1::2])
    expected = parts(n, degree, strength, noise) | {
        "noise_variance": noise**2,
        "training_error": np.mean((own - y) ** 2),
        "validation_error": np.mean((fitted(n, degree, strength, lambda _: y, held) - held_y) ** 2),
        "unique_fit": degree < n or strength > 0,
    }
    assert lesson.scene(state).values == pytest.approx(expected, rel=1e-6, abs=1e-13)


def test_the_test_error_is_what_refitting_gives():
    rng = np.random.default_rng(0)
    noise, places = 0.3 * rng.standard_normal((10, 2000)), np.linspace(-1, 1, 201)[1::2]
    fits = fitted(10, 3, 0, lambda x: np.sin(np.pi * x)[:, None] + noise, places)
    fresh = np.sin(np.pi * places)[:, None] + 0.3 * rng.standard_normal(fits.shape)
    assert values(NAME, degree=3)["test_error"] == pytest.approx(np.mean((fits - fresh) ** 2), rel=0.03)


@pytest.mark.parametrize("degree", [6, 7, 20])
def test_a_degree_of_n_or_more_is_exact_and_says_that_it_is_not_unique(degree):
    lesson = load_lesson(NAME)
    scene = lesson.scene(lesson.parse({"n": "6", "degree": str(degree)}))
    assert (scene.values["training_error"], scene.values["unique_fit"]) == (0, False)
    assert scene.readouts[-1].key == "not_unique"
    assert values(NAME, n=6, degree=degree, strength=1e-14)["variance"] == pytest.approx(scene.values["variance"])


def test_the_drawn_fit_of_degree_nine_passes_through_the_points():
    lesson = load_lesson(NAME)
    layers = {layer.name: layer for layer in lesson.scene(lesson.parse({"degree": "9"})).picture.parts[0].layers}
    assert np.interp(layers["points"].x, layers["fits"].x, layers["fits"].y[-1]) == pytest.approx(layers["points"].y)


def test_answers():
    def add_parts(bias, spread, noise):
        return np.mean([(bias + d - e) ** 2 for d, e in product((-spread, spread), (-noise, noise))])

    def from_refits(fits, truth, **_):
        return {"mean": np.mean(fits), "answer": [np.mean((np.array(fits) - truth) ** 2) - np.var(fits), np.var(fits)]}

    def ensemble(bias, variance, noise):
        def spread(m):
            return np.mean(variance * np.eye(int(m)))

        return {"variance": spread, "answer": lambda m: add_parts(bias, spread(m) ** 0.5, noise**0.5)}

    def best_shrinkage(mu, n, variance, **_):
        def error(c):
            return sum((c * (mu + side * (variance / n) ** 0.5) - mu) ** 2 for side in (-1, 1)) / 2

        best = optimize.minimize_scalar(error)
        return {"error": error, "factor": best.x, "answer": best.fun}

    def neighbours(a, noise, reach, k, **_):
        bias, variance = np.mean(a * np.arange(-reach, reach + 1) ** 2), np.mean(noise**2 * np.eye(k))
        return {"bias": bias, "variance": variance, "answer": add_parts(bias, variance**0.5, noise)}

    check_answers(
        NAME,
        add_parts=add_parts,
        choose_degree=lambda validation, test, **_: test[np.argmin(validation)],
        from_refits=from_refits,
        ensemble=ensemble,
        best_shrinkage=best_shrinkage,
        neighbours=neighbours,
    )


def test_steps():
    check_steps(NAME, flexible=0, moment=np.mean([16, 4]), more_data=parts(100, 1, 0, 0.3)["test_error"])
    tomorrow = step_numbers(NAME, "tomorrow")
    assert tomorrow["line_error"] == pytest.approx(parts(10, 1, 0, 0.3)["test_error"])
    assert tomorrow["line_error"] < tomorrow["test_error"]
    assert tomorrow["bias_squared"] < 1e-6
    assert [degree for degree in range(13) if parts(10, degree, 0, 0.3)["test_error"] < 0.14] == [3]


def test_the_day_shown_has_less_training_error_than_test_error():
    for step in ("line", "tomorrow", "validation"):
        numbers = step_numbers(NAME, step)
        assert numbers["training_error"] < min(numbers["test_error"], numbers["validation_error"])
