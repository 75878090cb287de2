"""Problems: Bayes' theorem."""

from random import Random

from probtui.math.distributions import Beta
from probtui.math.estimation.bayes import bayes_rule, beta_mode, updated
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def next_toss(rng: Random) -> Numeric:
    a, b, heads, tails = rng.randint(2, 6), rng.randint(2, 6), rng.randint(1, 9), rng.randint(0, 6)
    settings, posterior = {"a": a, "b": b, "heads": heads, "tails": tails}, updated(Beta(a, b), heads, tails)
    return Numeric(
        {**settings, "posterior_a": posterior.a, "posterior_b": posterior.b},
        posterior.mean,
        mistakes={"mle": heads / (heads + tails), "prior": Beta(a, b).mean, "peak": beta_mode(posterior) or 0},
        demo=settings,
    )


def which_coin(rng: Random) -> Numeric:
    prior, bias, heads = rng.choice([0.1, 0.2, 0.25, 0.4]), rng.choice([0.6, 0.75, 0.8, 0.9]), rng.choice([2, 3])
    likelihoods = [bias**heads, 0.5**heads]
    joint = {"biased": prior * likelihoods[0], "fair": (1 - prior) * likelihoods[1]}
    return Numeric(
        {"prior": prior, "rest": 1 - prior, "bias": bias, "heads": heads, **joint},
        float(bayes_rule([prior, 1 - prior], likelihoods)[0]),
        mistakes={
            "no_evidence": joint["biased"],
            "no_prior": float(bayes_rule([0.5, 0.5], likelihoods)[0]),
            "likelihood": likelihoods[0],
        },
    )


def predict_more_data(rng: Random) -> Pick:
    heads, tails = rng.choice([(3, 1), (4, 1), (1, 4), (2, 6), (7, 3)])
    numbers = {"heads": heads, "tails": tails, "more_heads": 10 * heads, "more_tails": 10 * tails}
    options = ["towards_mle", "towards_prior", "unchanged", "only_narrower"]
    return Pick(numbers, "towards_mle", options, demo={"heads": heads, "tails": tails})


PROBLEMS = by_level(
    [
        next_toss,
        which_coin,
        predict_more_data,
        spot_the_false_claim(true=["any_order", "evidence", "zero_prior", "conjugate"], false=["swapped", "flat_mean"]),
    ],
    [],
    [],
)
