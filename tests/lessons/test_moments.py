import mpmath
import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.math.moments.summaries import MOMENTS
from probtui.model.layers import Line
from tests.support.lessons import check_answers, values


@pytest.mark.parametrize("shape", [0.001, 0.5, 1, 4, 1e9])
def test_values_agree_with_scipy(shape):
    shown = values("moments", shape=shape)
    names = ("mean", "variance", "skewness", "excess_kurtosis")
    assert [shown[name] for name in names] == pytest.approx(stats.gamma.stats(shape, moments="mvsk"), rel=1e-13, abs=0)


@pytest.mark.parametrize("shape", [0.5, 1, 4, 60])
@pytest.mark.parametrize("moment", MOMENTS)
def test_areas_agree_with_quadrature(shape, moment):
    def product(x):
        z = (x - shape) / mpmath.sqrt(shape)
        f = {"mean": x, "variance": (x - shape) ** 2, "skewness": z**3, "kurtosis": z**4}[moment]
        return f * x ** (shape - 1) * mpmath.exp(-x) / mpmath.gamma(shape)

    below, above = mpmath.quad(product, [0, shape]), mpmath.quad(product, [shape, 3 * shape, mpmath.inf])
    shown = values("moments", shape=shape, moment=moment)
    areas = [shown["area_below_mean"], shown["area_above_mean"], shown["area"]]
    assert areas == pytest.approx([float(below), float(above), float(below + above)], rel=1e-7)


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_drawn_product_encloses_the_moment(moment):
    lesson = load_lesson("moments")
    scene = lesson.scene(lesson.parse({"shape": "400", "moment": moment}))
    lines = [layer for layer in scene.picture.parts[-1].layers if isinstance(layer, Line)]
    area = sum(np.trapezoid(np.nan_to_num(line.y), line.x) for line in lines)
    assert area == pytest.approx(scene.values["area"], rel=1e-3)


def test_answers():
    check_answers(
        "moments",
        lopsided_prize=lambda p_high, **_: stats.bernoulli.stats(p_high, moments="s"),
        rare_jumps=lambda chance, **_: 1 / (2 * chance) - 3,
    )
