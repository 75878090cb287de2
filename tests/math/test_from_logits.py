import numpy as np
import pytest
from scipy import special

from probtui.math.information.from_logits import log_normaliser, mean_softmax_loss


@pytest.mark.parametrize("scale", [1, 1000])
def test_agrees_with_scipy(scale):
    logits, labels = np.random.default_rng(0).normal(0, scale, (4, 3)), np.array([2, 0, 1, 1])
    assert log_normaliser(logits) == pytest.approx(special.logsumexp(logits, axis=1))
    assert mean_softmax_loss(logits, labels) == pytest.approx(-special.log_softmax(logits, 1)[range(4), labels].mean())


def test_impossible_classes_add_nothing():
    assert log_normaliser(np.array([[2, -np.inf], [-np.inf, -np.inf]])).tolist() == [2, -np.inf]
