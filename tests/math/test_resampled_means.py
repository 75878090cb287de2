from itertools import product

import numpy as np
import pytest
from scipy import stats

from probtui.math.sampling.closeness import FALSE_ALARM
from probtui.math.uncertainty.resampled_means import mean_interval, plausible_quantiles

POINTS = np.array([-3.0, 1, 2, 9, 20, 37])


def test_the_interval_agrees_with_scipy():
    theirs = stats.bootstrap([POINTS], np.mean, confidence_level=0.8, method="percentile", random_state=1)
    ours = mean_interval(POINTS, 0.8, 10_000, np.random.default_rng(0))
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.4)


@pytest.mark.parametrize("share", [0.025, 0.2, 0.9, 0.975])
def test_the_limits_are_seldom_crossed_and_hardly_wider_than_that_needs(share):
    means, rank = np.mean(list(product(POINTS, repeat=POINTS.size)), axis=1), round(1000 * share)
    low, high = plausible_quantiles(POINTS, share, 1000)

    def too_low(limit):
        return stats.binom.sf(rank - 3, 1000, np.mean(means < limit))

    def too_high(limit):
        return stats.binom.cdf(rank + 1, 1000, np.mean(means <= limit))

    assert too_low(low - 1e-9) <= FALSE_ALARM < too_low(low + 1e-9)
    assert too_high(high + 1e-9) <= FALSE_ALARM < too_high(high - 1e-9)
