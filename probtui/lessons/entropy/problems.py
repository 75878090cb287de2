"""Problems: Entropy and KL."""

from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.information.entropy import cross_entropy, entropy, in_bits, kl_divergence, surprise
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def tenths(rng: Random, count: int) -> tuple[float, ...]:
    """A distribution whose probabilities are positive multiples of 0.1."""
    return tuple(part / 10 for part in split_total(rng, 10, count))


def entropy_of(rng: Random) -> Numeric:
    shares = tenths(rng, 3)
    p = np.array(shares)
    return Numeric(
        {"p": shares, "terms": p * surprise(p)},
        entropy(p),
        mistakes={"sign": -entropy(p), "bits": in_bits(entropy(p)), "unweighted": float(surprise(p).sum())},
        demo={"p": shares, "q": shares},
    )


def coin_divergence(rng: Random) -> Numeric:
    truth, belief = tenths(rng, 2), tenths(rng, 2)
    p, q = np.array(truth), np.array(belief)
    return Numeric(
        {"p1": truth[0], "p2": truth[1], "q1": belief[0], "q2": belief[1]},
        kl_divergence(p, q),
        mistakes={"reversed": kl_divergence(q, p), "cross": cross_entropy(p, q), "bits": in_bits(kl_divergence(p, q))},
        demo={"p": truth, "q": belief},
    )


def predict_zero(rng: Random) -> Pick:
    full, gapped = tenths(rng, 3), (*tenths(rng, 2), 0.0)
    answer, p, q = rng.choice([("forward", full, gapped), ("reverse", gapped, full)])
    return Pick({"p": p, "q": q}, answer, ["forward", "reverse", "both", "neither"], demo={"p": p, "q": q})


PROBLEMS = by_level(
    [
        entropy_of,
        coin_divergence,
        predict_zero,
        spot_the_false_claim(
            true=["floor", "uniform_most", "same_minimum", "negative_term"], false=["symmetric", "zero_loss"]
        ),
    ],
    [],
    [],
)
