import numpy as np
import pytest
from scipy import stats

from probtui.math.moments.summaries import running_mean, sample_correlation, sample_covariance

X, Y = np.array([4.0, 7, 13, 16]), np.array([3.0, -1, 8, 2])


def test_running_mean_follows_the_last_axis():
    assert running_mean([[1, 2, 6], [4, 0, 5]]).tolist() == [[1, 1.5, 3], [4, 2, 3]]


@pytest.mark.parametrize("ddof", [0, 1])
def test_covariance_survives_a_large_offset(ddof):
    assert sample_covariance(X + 1e12, Y - 1e9, ddof) == pytest.approx(np.cov(X, Y, ddof=ddof)[0, 1], rel=1e-14)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_correlation_ignores_units(scale):
    assert sample_correlation(X * scale, Y * scale) == pytest.approx(stats.pearsonr(X, Y).statistic)


def test_a_constant_has_no_correlation():
    assert sample_correlation([0.1] * 3, [1, 2, 4]) is None
    assert sample_correlation([1, 2, 4], [0.1] * 3) is None
    assert sample_correlation([1], [2]) is None
