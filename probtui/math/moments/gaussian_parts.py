"""Where a Gaussian's kurtosis comes from."""

from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import GAUSSIAN_KURTOSIS


def kurtosis_within(reach: float) -> float:
    """The area under z⁴·p(z) from −reach to reach. Integrating by parts twice leaves the band's probability."""
    bell = Normal()
    return GAUSSIAN_KURTOSIS * bell.between(-reach, reach) - 2 * (reach**3 + 3 * reach) * float(bell.density(reach))
