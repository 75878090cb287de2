import math
from itertools import product

import numpy as np
import pytest
from scipy import integrate

from probtui.math.moments.columns import covariance_matrix
from probtui.math.sampling.uniform_estimates import estimated_integral
from probtui.math.tables.sequences import sequence_log_probability

START, TABLE = np.array([0.6, 0.4]), np.array([[0.9, 0.1], [1, 0]])


@pytest.mark.parametrize("length", [1, 2, 5])
def test_the_sequences_of_one_length_share_all_the_probability(length):
    logs = [sequence_log_probability(START, TABLE, np.array(tokens)) for tokens in product([0, 1], repeat=length)]
    assert np.exp(logs).sum() == pytest.approx(1)


def test_a_long_sequence_does_not_underflow():
    wanted = math.log(0.6) + 1000 * math.log(0.1)
    assert sequence_log_probability(START, TABLE, np.tile([0, 1], 1000)) == pytest.approx(wanted)


def test_the_covariance_matrix_survives_a_large_offset():
    data = np.array([[4.0, 3, 1], [7, -1, 1], [13, 8, 1], [16, 2, 1]])
    assert covariance_matrix(data + 1e12) == pytest.approx(np.cov(data.T, bias=True), rel=1e-14)


@pytest.mark.parametrize(("a", "b"), [(-1, 2), (2, -1), (3, 3)])
def test_evenly_spread_numbers_give_the_integral(a, b):
    u = (np.arange(10_000) + 0.5) / 10_000
    assert estimated_integral(np.exp, a, b, u) == pytest.approx(integrate.quad(np.exp, a, b)[0])
