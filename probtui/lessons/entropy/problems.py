"""Problems: Entropy and KL."""

import math
from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.information.entropy import cross_entropy, entropy, in_bits, kl_divergence, surprise
from probtui.math.information.savings import excess_surprise
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def twentieths(rng: Random, count: int) -> tuple[float, ...]:
    """A distribution whose probabilities are positive multiples of 0.05."""
    return tuple(part / 20 for part in split_total(rng, 20, count))


def entropy_of(rng: Random) -> Numeric:
    shares = twentieths(rng, rng.choice([3, 4]))
    p = np.array(shares)
    surprises = surprise(p)
    nats = float(p @ surprises)
    return Numeric(
        {"p": shares, "terms": p * surprises},
        nats,
        mistakes={"sign": -nats, "bits": in_bits(nats), "unweighted": float(surprises.sum())},
        demo={"p": shares, "q": shares},
    )


def predict_zero(rng: Random) -> Numeric:
    full, kept, gap = twentieths(rng, 3), twentieths(rng, 2), rng.randrange(3)
    gapped, (narrow, wide) = (*kept[:gap], 0.0, *kept[gap:]), rng.sample("pq", 2)
    truth, belief = np.array(gapped), np.array(full)
    answer, allowed = kl_divergence(truth, belief), truth > 0
    given = {narrow: gapped, wide: full}
    terms = excess_surprise(truth, belief)[allowed]
    return Numeric(
        {**given, "narrow": narrow, "wide": wide, "outcome": gap + 1, "terms": terms},
        answer,
        mistakes={
            "skipped": float(excess_surprise(belief[allowed], truth[allowed]).sum()),
            "cross": cross_entropy(truth, belief),
            "bits": in_bits(answer),
        },
        demo=given,
    )


def false_claim(rng: Random) -> Pick | None:
    (few, many), (narrow, wide) = sorted(rng.sample(range(1, 11), 2)), rng.sample("pq", 2)
    return one_false(
        rng,
        {"some": 2**few, "outcomes": 2**many, "narrow": narrow, "wide": wide},
        uniform=(many, 2**many),
        cross=(many, few),
        zero_loss=(few, 0),
        divergence=(many - few, many + few),
        symmetric=("∞", str(many - few)),
    )


def coin_divergence(rng: Random) -> Numeric | None:
    truth, belief = twentieths(rng, 2), twentieths(rng, 2)
    if abs(truth[0] - belief[0]) < 0.12:  # The two terms would all but cancel
        return None
    p, q = np.array(truth), np.array(belief)
    answer, terms = kl_divergence(p, q), excess_surprise(p, q)
    slips = {"unweighted": (terms / p).tolist(), "upside_down": (-terms).tolist()}
    return Numeric(
        {"p1": truth[0], "p2": truth[1], "q1": belief[0], "q2": belief[1], "terms": terms},
        answer,
        mistakes={"reversed": kl_divergence(q, p), "cross": cross_entropy(p, q), "bits": in_bits(answer)},
        steps={"terms": Listed({}, terms.tolist(), slips)},
        demo={"p": truth, "q": belief},
    )


def perplexity(rng: Random) -> Numeric:
    n = rng.randint(3, 5)
    q = [rng.choice([0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 0.8]) for _ in range(n)]
    surprises = [-math.log(share) for share in q]
    mean = sum(surprises) / n
    return Numeric(
        {"q": q, "n": n, "surprises": surprises, "mean": mean},
        math.exp(mean),
        mistakes={"mean_first": n / sum(q), "sum": 1 / math.prod(q), "sign": math.exp(-mean), "no_exp": mean},
        steps={"mean": Numeric({}, mean, {"sum": n * mean, "mean_first": math.log(n / sum(q)), "sign": -mean})},
    )


def smoothed_floor(rng: Random) -> Numeric:
    classes = rng.choice([3, 4, 5, 8, 10, 20, 25, 50, 100])
    epsilon = rng.choice([0.02, 0.05, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3])
    low = epsilon / classes
    high = 1 - epsilon + low
    return Numeric(
        {"classes": classes, "epsilon": epsilon, "others": classes - 1, "high": high, "low": low},
        entropy(np.array([high, *[low] * (classes - 1)])),
        mistakes={"zero": 0, "one_other": -high * math.log(high) - low * math.log(low), "true_only": -math.log(high)},
        steps={
            "target": Listed({}, [high, low], {"others_only": [1 - epsilon, epsilon / (classes - 1)]}),
            "best": Numeric({}, high, {"certain": 1, "uniform": 1 / classes}),
        },
    )


def gaussian_divergence(rng: Random) -> Symbolic:
    mean, sd, symbols = rng.randint(1, 6), rng.randint(2, 5), {"μ": (-3.0, 3.0), "σ": (0.5, 3.0)}
    shift, twice = f"(μ-{mean})^2", 2 * sd**2
    return Symbolic(
        {"mean": mean, "sd": sd, "twice": twice},
        f"log({sd}/σ)+(σ^2+{shift})/{twice}-1/2",
        {
            "reversed": f"log(σ/{sd})+({sd**2}+{shift})/(2σ^2)-1/2",
            "at_mean": f"log({sd}/σ)+{shift}/{twice}",
            "no_half": f"log({sd}/σ)+(σ^2+{shift})/{twice}",
        },
        symbols=symbols,
        steps={
            "own": Numeric({}, 0.5, {"at_mean": 0, "no_two": 1}),
            "other": Symbolic({}, f"σ^2+{shift}", {"at_mean": shift, "variance": "σ^2"}, symbols=symbols),
        },
    )


PROBLEMS = by_level(
    [entropy_of, predict_zero, false_claim], [coin_divergence, perplexity], [smoothed_floor, gaussian_divergence]
)
