import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.spatial.distance import mahalanobis

from probtui.lessons import load_lesson
from probtui.lessons.multivariate_gaussian import demo
from probtui.model.phrase import InputError
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "multivariate-gaussian"
QUIZZES = np.array([[4, 2.4], [2.4, 4]])


def matrix(sigma_x, sigma_y, rho):
    return np.outer([sigma_x, sigma_y], [sigma_x, sigma_y]) * [[1, rho], [rho, 1]]


def sliced(cov, x):
    """The mean and variance of Y given x, by completing the square in the exponent."""
    precision = np.linalg.inv(cov)
    return -precision[0, 1] / precision[1, 1] * x, 1 / precision[1, 1]


def state_for(**settings):
    lesson = load_lesson(NAME)
    return lesson.changed(lesson.defaults, settings)


@pytest.mark.parametrize(("rho", "sx", "sy", "x", "y"), [(0.6, 2, 1, 3, -1), (-0.95, 0.5, 40, -1, 70), (0, 3, 1, 1, 2)])
def test_values_agree_with_scipy(rho, sx, sy, x, y):
    cov = matrix(sx, sy, rho)
    joint, heights = stats.multivariate_normal(cov=cov), np.linspace(-12 * sy, 12 * sy, 2001)
    along = joint.pdf(np.column_stack([np.full(heights.size, x), heights]))
    variance, distance = np.cov(heights, aweights=along, ddof=0).item(), mahalanobis([x, y], [0, 0], np.linalg.inv(cov))
    expected = {
        "conditional_mean": np.average(heights, weights=along),
        "conditional_variance": variance,
        "conditional_sd": variance**0.5,
        "marginal_variance": cov[1, 1],
        "determinant": np.linalg.det(cov),
        "mahalanobis": distance,
        "euclidean": np.linalg.norm([x, y]),
        "density": joint.pdf([x, y]),
        "share_inside": stats.chi2.cdf(distance**2, 2),
    }
    assert values(NAME, view="distance", rho=rho, sigma_x=sx, sigma_y=sy, x=x, y=y) == pytest.approx(expected)


@pytest.mark.parametrize("rho", [1, -1])
@pytest.mark.parametrize("view", ["slice", "distance"])
def test_a_singular_covariance_fixes_y_and_has_no_density(rho, view):
    scene = demo.scene(state_for(rho=rho, sigma_x=2, sigma_y=3, x=1, view=view))
    shown = scene.values
    assert (shown["conditional_mean"], shown["conditional_variance"], shown["determinant"]) == (1.5 * rho, 0, 0)
    assert shown["density"] is shown["mahalanobis"] is shown["share_inside"] is None
    assert "singular" in [readout.key for readout in scene.readouts]


def test_a_nearly_singular_covariance_keeps_its_digits():
    rho = 1 - 2**-40 - 2**-52
    exact = float(4 * (1 - Fraction(rho) ** 2))
    assert values(NAME, rho=rho)["conditional_variance"] == pytest.approx(exact, rel=1e-14, abs=0)


def test_there_is_no_negative_zero_and_no_impossible_setting():
    assert math.copysign(1, values(NAME, rho=-0.5, x=0)["conditional_mean"]) == 1
    for settings in ({"rho": 1.01}, {"sigma_x": 0}):
        with pytest.raises(InputError):
            values(NAME, **settings)


def test_the_slice_has_area_one_and_the_ellipse_passes_through_the_point():
    state = state_for(rho=-0.7, sigma_y=1, x=3, y=1, view="distance")
    curve, ring = demo.slice_plot(state).layers[-1], demo.distance_plot(state).layers[-1]
    assert integrate.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=1e-3)
    joint = stats.multivariate_normal(cov=matrix(2, 1, -0.7))
    assert joint.pdf(np.column_stack([ring.x, ring.y])) == pytest.approx(joint.pdf([3, 1]))


def test_steps():
    mean, variance = sliced(QUIZZES, 3)
    distance = mahalanobis([2, -2], [0, 0], np.linalg.inv(QUIZZES))
    check_steps(NAME, second=mean, noise=variance, unequal=sliced(matrix(2, 1, 0.6), -3)[0], distance=distance)
    amy, ben = stats.multivariate_normal.pdf([[3, 3], [2, -2]], cov=QUIZZES)
    said = step_numbers(NAME, "odd")
    assert amy > ben
    assert said["ratio"] == pytest.approx(amy / ben)
    assert (said["first"], said["within"], said["root"], *said["solved"]) == pytest.approx((1, -2, 3.2, 1.25, -1.25))


def test_answers():
    def missing_reading(a, b, c, mean_x, mean_y, x):
        slope, variance = sliced([[a, c], [c, b]], 1)
        return {"slope": slope, "explained": b - variance, "answer": [mean_y + slope * (x - mean_x), variance]}

    def outlier_score(a, b, c, x, y, **_):
        cov = [[a, c], [c, b]]
        distance = mahalanobis([x, y], [0, 0], np.linalg.inv(cov))
        return {"determinant": np.linalg.det(cov), "solved": np.linalg.solve(cov, [x, y]), "answer": distance}

    def noisy_sensor(variance, gain, **_):
        def cov(sigma):
            mix = np.array([[gain, 1], [1, 0]])
            return mix @ np.diag([variance, sigma**2]) @ mix.T

        return {
            "reading": lambda sigma: cov(sigma)[0, 0],
            "covariance": cov(1)[0, 1],
            "answer": lambda sigma, y: sliced(cov(sigma), y)[0],
        }

    def read_the_exponent(a, b, sign, cross, **_):
        c = cross / 2 if sign == "+" else -cross / 2
        cov = np.linalg.inv([[a, c], [c, b]])
        return {"inverse": [a, b, c], "determinant": 1 / np.linalg.det(cov), "answer": [*np.diag(cov), cov[0, 1]]}

    check_answers(
        NAME,
        slice_mean=lambda rho, sigma_x, sigma_y, x: sliced(matrix(sigma_x, sigma_y, rho), x)[0],
        slice_sd=lambda rho, sigma, x: sliced(matrix(1, sigma, rho), x)[1] ** 0.5,
        missing_reading=missing_reading,
        outlier_score=outlier_score,
        noisy_sensor=noisy_sensor,
        read_the_exponent=read_the_exponent,
    )
