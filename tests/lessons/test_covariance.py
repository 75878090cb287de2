import re
import statistics
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.math.moments.covariance_matrix import CovarianceMatrix, parabola
from probtui.model.figures import figures_in
from probtui.plot.look import Look
from probtui.text.wording import Wording
from tests.support.lessons import values
from tests.support.pictures import painted
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

CASES = [(2, 1.5, 0.7), (0.5, 3, -0.95), (1, 2, 0), (1, 1, 0.1), (1e9, 1e-6, 0.999999)]
WHITE = np.random.default_rng(0).standard_normal((2, 200_000))


@pytest.mark.parametrize(("sigma_x", "sigma_y", "rho"), CASES)
def test_values_agree_with_mpmath(sigma_x, sigma_y, rho):
    shown = values("covariance", sigma_x=sigma_x, sigma_y=sigma_y, rho=rho)
    with mpmath.workdps(80):
        x, y = mpmath.mpf(sigma_x), mpmath.mpf(sigma_y)
        (smaller, larger), vectors = mpmath.eigsy(mpmath.matrix([[x * x, rho * x * y], [rho * x * y, y * y]]))
        angle = mpmath.degrees(mpmath.atan(vectors[1, 1] / vectors[0, 1])) if vectors[0, 1] else 90
    assert shown["covariance"] == pytest.approx(float(rho * x * y))
    assert shown["eigenvalues"] == pytest.approx([float(larger), float(smaller)], rel=1e-12, abs=0)
    assert shown["angle"] == pytest.approx(float(angle))
    assert np.arctanh(shown["sample_correlation"]) == pytest.approx(np.arctanh(rho), abs=0.2)


@pytest.mark.parametrize("rho", [-1, -0.05, 1e-300, 0.95])
def test_equal_spreads_put_the_axes_on_the_diagonals(rho):
    assert values("covariance", sigma_x=2, sigma_y=2, rho=rho)["angle"] == 45 * np.sign(rho)


@pytest.mark.parametrize("case", CASES)
def test_clouds_have_their_covariance_until_whitened(case):
    matrix = CovarianceMatrix(*case)
    points = matrix.colour(WHITE)
    scales = np.outer(case[:2], case[:2])
    assert np.cov(points) / scales == pytest.approx(matrix.entries / scales, abs=0.012)
    assert np.cov(matrix.whiten(points)) == pytest.approx(np.eye(2), abs=0.012)


def test_ellipses_are_contours_that_hold_the_quoted_shares():
    matrix, quoted = CovarianceMatrix(0.5, 3, -0.8), load_lesson("covariance").quoted
    for radius in (1, 2):
        outline = matrix.ellipse(radius)
        assert np.sum(outline * np.linalg.solve(matrix.entries, outline), axis=0) == pytest.approx(radius**2)
        assert quoted[f"inside_{radius}"] == pytest.approx(stats.chi2.cdf(radius**2, 2))


def test_the_parabola_and_the_whitened_cloud_are_uncorrelated():
    assert np.cov(parabola(WHITE[0])) == pytest.approx(np.eye(2), abs=0.03)
    curved, round_ = (values("covariance", cloud=cloud, sigma_x=2, sigma_y=3) for cloud in ("parabola", "whitened"))
    assert (curved["covariance"], curved["eigenvalues"]) == (0, [9, 4])
    assert (round_["covariance"], round_["eigenvalues"], round_["angle"]) == (0, [1, 1], None)


def test_flat_clouds():
    assert values("covariance", sigma_x=3, sigma_y=4, rho=-1)["eigenvalues"] == [25, 0]
    constant = values("covariance", sigma_x=0)
    assert constant["correlation"] is constant["sample_correlation"] is None
    assert values("covariance", cloud="whitened", rho=1)["eigenvalues"] is None


def test_answers():
    def four_points(sigma_x, sigma_y, cov):
        """Equally likely pairs with these moments."""
        return np.linalg.cholesky([[sigma_x**2, cov], [cov, sigma_y**2]]) @ [[1, 1, -1, -1], [1, -1, 1, -1]]

    def covariance(x, y):
        return np.cov(x, y, ddof=0)[0, 1]

    def false_claim(sigma_x, sigma_y, cov, k, **_):
        x, y = four_points(sigma_x, sigma_y, cov)
        return {
            "with_itself": covariance(x, x),
            "units": covariance(k * x, k * y),
            "no_units": statistics.correlation(x / k, y),
            "shift": covariance(x + k, y),
            "difference": np.var(x - y),
        }

    def from_pairs(x, y, **_):
        return {"means": np.mean([x, y], axis=1), "product": np.dot(x, y) / 4, "answer": covariance(x, y)}

    def variance_of_sum(sigma_x, sigma_y, rho, **_):
        x, y = four_points(1, 1, rho) * [[sigma_x], [sigma_y]]
        return {"cov": covariance(x, y), "answer": np.var(x + y)}

    def eigenvalues(xx, xy, yy, **_):
        matrix = [[float(cell.replace("−", "-")) for cell in row] for row in ((xx, xy), (xy, yy))]
        found = np.linalg.eigvalsh(matrix)[::-1]
        assert found[1] > 0.5
        return {"total": found.sum(), "product": found.prod(), "answer": found}

    def ensemble(variance):
        def matrix(n, rho):
            return variance * np.where(np.eye(n), 1, rho)

        return {
            "pair": lambda rho: matrix(2, rho)[0, 1],
            "total": lambda n, rho: matrix(n, rho).sum(),
            "answer": lambda n, rho: matrix(n, rho).mean(),
        }

    check_answers(
        "covariance",
        correlation=lambda var_x, var_y, cov, **_: statistics.correlation(*four_points(var_x**0.5, var_y**0.5, cov)),
        correlation_by_eye=lambda y, **_: statistics.correlation(range(len(y)), y),
        false_claim=false_claim,
        from_pairs=from_pairs,
        variance_of_sum=variance_of_sum,
        eigenvalues=eigenvalues,
        ensemble=ensemble,
    )


@pytest.mark.parametrize(("sigma_x", "sigma_y", "rho"), [*CASES, (0.3, 0.3, -1), (0.1 + 0.2, 0.3, -1)])
def test_the_variance_of_a_sum_agrees_with_fractions(sigma_x, sigma_y, rho):
    x, y = Fraction(sigma_x), Fraction(sigma_y)
    shown = values("covariance", sigma_x=sigma_x, sigma_y=sigma_y, rho=rho)["variance_of_sum"]
    assert shown == pytest.approx(float(x * x + y * y + 2 * Fraction(rho) * x * y), rel=1e-14, abs=1e-30)


@pytest.mark.parametrize("look", [Look(depth=0), Look(Wording(ascii=True))], ids=["no colour", "ascii"])
def test_whole_characters_show_the_ellipse_and_few_points(look):
    lesson = load_lesson("covariance")
    scene = lesson.scene(lesson.defaults)
    lines = painted(next(figures_in(scene.picture)), (38, 17), look.of_lesson("covariance")).lines()
    inside = "".join(line[4:] for line in lines[1:-2])
    assert 0 < inside.count("o") < inside.count("+") < 35
    assert len(re.findall("[.⠁-⣿]", inside)) > 40


def test_steps():
    wheat, barley = np.array([7, 9, 10, 11, 13]), np.array([4, 7, 6, 5, 8])
    check_steps(
        "covariance",
        mean_product=np.cov(wheat, barley, ddof=0)[0, 1],
        units=np.cov(10 * wheat, 10 * barley, ddof=0)[0, 1],
        correlation=1.8 / (2 * 1.5),
        bound=-1,
        rain=stats.pearsonr([30, 40, 50, 60, 70], [4, 7, 8, 7, 4]).statistic,
    )
    assert list(step_numbers("covariance", "mean_product")["products"]) == list((wheat - 10) * (barley - 6))
    assert step_numbers("covariance", "hedge")["variance_of_sum"] == 4 + 4 + 2 * -0.5 * 2 * 2
    axes, tilt = step_numbers("covariance", "axes"), step_numbers("covariance", "tilt")
    assert [axes["smaller"], axes["larger"]] == pytest.approx(np.linalg.eigvalsh([[4, 1.8], [1.8, 2.25]]))
    assert tilt["was_angle"] == tilt["angle"] == 45
    assert [tilt["was_smaller"], tilt["smaller"], tilt["rho"]] == pytest.approx([2.25 * 0.7, 2.25 * 0.1, 0.9])
