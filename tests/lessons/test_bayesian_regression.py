import mpmath
import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.math.estimation.gaussian_process import curve_posterior, draw_curves
from probtui.text.wording import Wording
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "bayesian-regression"


def scene_of(**settings):
    lesson = load_lesson(NAME)
    return lesson.scene(lesson.parse({name: str(text) for name, text in settings.items()}))


def conditioned(covariance, seen):
    """The mean and variance of the last of some centred Gaussians, from the inverse of their covariance matrix."""
    row = np.linalg.inv(covariance)[-1]
    return -row[:-1] @ seen / row[-1], 1 / row[-1]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(
    ("x", "y", "noise", "at"),
    [
        ([-3, 0.5, 2], [1, -2, 4], 0.3, 1.2),
        ([1, 1, 2], [0, 3, 1], 1e-4, 1),
        ([-1, 2], [5, 1], 0, 0),
        ([9e5], [7], 2, 3),
    ],
)
def test_values_agree_with_mpmath(kernel, x, y, noise, at):
    def k(u, v):
        return 1 + mpmath.mpf(u) * v if kernel == "linear" else mpmath.exp(-((mpmath.mpf(u) - v) ** 2) / 4.5)

    with mpmath.workdps(50):
        among = mpmath.matrix([[k(u, v) for u in x] for v in x]) + mpmath.eye(len(x)) * noise**2
        shares = mpmath.lu_solve(among, [k(u, at) for u in x])
        mean, variance = mpmath.fdot(shares, y), abs(k(at, at) - mpmath.fdot(shares, [k(u, at) for u in x]))
    shown = values(NAME, x=x, y=y, noise=noise, at=at, kernel=kernel, **({"length": 1.5} if kernel == "rbf" else {}))
    expected = {"predictive_mean": mean, "curve_sd": variance**0.5, "predictive_sd": (variance + noise**2) ** 0.5}
    assert shown == pytest.approx({name: float(one) for name, one in expected.items()}, rel=1e-6, abs=1e-12)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_repeated_x_without_noise(kernel):
    exact = {"noise": 0, "kernel": kernel}
    assert values(NAME, x="1,1", y="2,2", at=3, **exact) == values(NAME, x="1", y="2", at=3, **exact)
    assert values(NAME, x="1,1", y="2,2", at=1, **exact) == {"predictive_mean": 2, "predictive_sd": 0, "curve_sd": 0}
    clash = scene_of(x="1,1", y="2,3", **exact)
    assert set(clash.values.values()) == {None}
    assert "no noise" in Wording(lesson=NAME)(clash.picture.about)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"x": "0,1,2", "y": "0,1,3", "kernel": "linear"}, "no_line"),
        ({"x": "0,1e-9", "y": "0,1"}, "rounding"),
        ({"x": "0,1e-300", "y": "0,1", "kernel": "linear"}, "rounding"),
        ({"x": "0,1", "y": "0"}, "unpaired"),
    ],
)
def test_no_answer_comes_with_its_reason(settings, reason):
    scene = scene_of(noise=0, **settings)
    assert (scene.picture.about.key, set(scene.values.values())) == (reason, {None})


def test_no_readings_leave_the_prior():
    assert values(NAME, x="", y="", noise=0.75) == {"predictive_mean": 0, "predictive_sd": 1.25, "curve_sd": 1}


@pytest.mark.parametrize(
    ("band", "sd", "said"), [("curve", "curve_sd", "without"), ("reading", "predictive_sd", "with")]
)
def test_the_band_is_what_its_legend_says(band, sd, said):
    scene = scene_of(band=band, at=1)
    area = scene.picture.layers[0]
    assert np.interp(1, area.x, area.y - area.base) == pytest.approx(4 * scene.values[sd])
    assert Wording(lesson=NAME)(area.label).endswith(f"{said} noise")


def test_drawn_curves_have_the_posterior_covariance():
    mean, covariance = curve_posterior([0], [2], 0.5, 1)(np.array([0, 1, 1.5]))
    draws = draw_curves(mean, covariance, 20_000, np.random.default_rng(0))
    assert np.cov(draws.T) == pytest.approx(covariance, abs=0.03)
    assert draws.mean(axis=0) == pytest.approx(mean, abs=0.03)


def test_answers():
    def one_reading(k, noise, y, **_):
        return {"total": 1 + noise**2, "answer": conditioned([[1 + noise**2, k], [k, 1]], [y])}

    def line_forecast(x, of_w, of_b, both, noise, **_):
        line = np.array([x, 1]) @ [[of_w, -both], [-both, of_b]] @ [x, 1]
        return {"line": line, "answer": np.hypot(line**0.5, noise)}

    def repeated_gauge(prior, noise):
        def last(n, extra):
            return conditioned(prior + np.diag([noise] * int(n) + [extra]), np.zeros(int(n)))[1]

        return {
            "mean": lambda n: np.mean(prior + noise * np.eye(int(n))),
            "left": lambda n: last(n, 0),
            "answer": lambda n: last(n, noise),
        }

    def spring(x, y, noise, at, **_):
        w = conditioned(np.outer([*x, 1], [*x, 1]) + np.diag([noise**2, noise**2, 0]), y)
        mean, variance = conditioned(np.outer([*x, at], [*x, at]) + noise**2 * np.eye(3), y)
        return {"mean": w[0], "variance": w[1], "answer": mean + 2 * variance**0.5}

    check_answers(
        NAME,
        add_noise=lambda curve, noise: np.std([curve + noise, curve - noise, noise - curve, -curve - noise]),
        kernel_value=lambda u, v, length, **_: stats.norm.pdf(u, v, length) * length * (2 * np.pi) ** 0.5,
        one_reading=one_reading,
        line_forecast=line_forecast,
        repeated_gauge=repeated_gauge,
        spring=spring,
    )


def test_steps():
    check_steps(
        NAME,
        prior=np.var([3, 1, -1, -3]),
        one_hole=conditioned([[6, 5], [5, 5]], [3])[0],
        next_reading=conditioned(2 + 0.25 * np.eye(31), np.zeros(30))[1] ** 0.5,
        kernel=lambda x: np.dot([2, 1], [x, 1]),
    )
    far, wild = step_numbers(NAME, "far"), step_numbers(NAME, "wild")
    assert (far["predictive_mean"], far["curve_sd"]) == pytest.approx((0, 1), abs=0.001)
    assert wild["curve_sd"] == wild["was_curve_sd"]
