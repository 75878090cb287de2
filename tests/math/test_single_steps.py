import numpy as np
import pytest
from scipy import integrate, stats

from probtui.math.sampling.diffusion import BETAS, forward_step
from probtui.math.sampling.single_steps import metropolis_step, metropolis_step_cdf, noising_step_cdf


@pytest.mark.parametrize("target", [stats.norm(), stats.expon(), stats.laplace(0.3, 0.2)])
def test_the_cdf_of_a_metropolis_step_is_its_integral_with_a_jump(target):
    x, step, at = 0.5, 1.3, np.array([-1, 0.2, 0.499, 0.5, 2])

    def moved(end):
        def accepted(y):
            return stats.norm.pdf(y, x, step) * min(1, target.pdf(y) / target.pdf(x))

        return integrate.quad(accepted, -10, end, points=[y for y in (-0.5, 0, 0.1, x) if y < end])[0]

    stays = 1 - moved(10)
    wanted = [moved(end) + stays * (end >= x) for end in at]
    assert metropolis_step_cdf(at, x, target.logpdf, step) == pytest.approx(wanted, abs=1e-3)


def test_a_metropolis_step_keeps_its_target():
    rng = np.random.default_rng(0)
    after = [metropolis_step(x, lambda y: -(y**2) / 2 - 1000, 2, rng) for x in rng.standard_normal(20_000)]
    assert stats.kstest(after, "norm").pvalue > 0.001


def test_a_noising_step_follows_its_cdf():
    x, beta = np.resize([-1.0, 2, 2], 6000), BETAS[700]
    after = forward_step(x, beta, np.random.default_rng(0))
    assert stats.kstest(after, lambda at: noising_step_cdf(at, x, beta)).pvalue > 0.001
