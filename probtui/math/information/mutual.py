"""What two variables say about each other, in nats. Rows of a joint table are values of Y, and columns values of X."""

from probtui.math.information.entropy import entropy, kl_divergence
from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import condition, marginal_x, outer_product, residuals


def slice_entropies(joint: Array) -> list[float | None]:
    """H(Y | X = x) for each x; undefined for one that never happens."""
    slices = map(condition, joint.T)
    return [None if y_given_x is None else entropy(y_given_x) for y_given_x in slices]


def conditional_entropy(joint: Array) -> float:
    """H(Y|X): the entropy that is left once X is known, on average. Transpose the joint for H(X|Y)."""
    weighted = zip(marginal_x(joint), slice_entropies(joint), strict=True)
    return float(sum(p_x * left for p_x, left in weighted if left is not None))


def mutual_information(joint: Array) -> float:
    """I(X; Y), as KL(P(x, y) ‖ P(x) P(y)). That equals H(Y) − H(Y|X), which would lose a small result to rounding."""
    if not residuals(joint).any():
        return 0.0
    return kl_divergence(joint.ravel(), outer_product(joint).ravel())
