"""Problems: Bayes' theorem."""

from random import Random

from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.bayes import bayes_rule, beta_mode, updated
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Listed, Numeric, Pick, Symbolic

SIDES = (4, 6, 8)


def next_toss(rng: Random) -> Numeric:
    a, b, heads, tails = rng.randint(2, 6), rng.randint(2, 6), rng.randint(1, 9), rng.randint(0, 6)
    settings, posterior = {"a": a, "b": b, "heads": heads, "tails": tails}, updated(Beta(a, b), heads, tails)
    return Numeric(
        {**settings, "posterior_a": posterior.a, "posterior_b": posterior.b},
        posterior.mean,
        mistakes={"mle": heads / (heads + tails), "prior": Beta(a, b).mean, "peak": beta_mode(posterior) or 0},
        demo=settings,
    )


def false_claim(rng: Random) -> Pick | None:
    a, b, heads, tails = rng.randint(2, 6), rng.randint(2, 6), rng.randint(2, 9), rng.randint(2, 9)
    share, posterior = rng.choice([0.1, 0.15, 0.25, 0.3, 0.4]), updated(Beta(a, b), heads, tails)
    return one_false(
        rng,
        {"a": a, "b": b, "heads": heads, "tails": tails, "n": heads + tails, "share": share, "rest": 1 - share},
        conjugate=(a + heads, a + heads - 1),
        any_order=(posterior.mean, updated(Beta(a, b), heads, 0).mean),
        flat_mean=(updated(Beta(1, 1), heads, tails).mean, heads / (heads + tails)),
        before=(Beta(a, b).mean, beta_mode(Beta(a, b))),
        swapped=(float(bayes_rule([share, 1 - share], [0.8, 0.2])[0]), 0.8),
    )


def which_coin(rng: Random) -> Numeric:
    prior, bias = rng.choice([0.05, 0.1, 0.2, 0.25, 0.3, 0.4]), rng.choice([0.6, 0.7, 0.75, 0.8, 0.9])
    heads = rng.randint(2, 5)
    likelihoods = [bias**heads, 0.5**heads]
    biased, fair = prior * likelihoods[0], (1 - prior) * likelihoods[1]
    evidence = biased + fair
    numbers = {"prior": prior, "rest": 1 - prior, "bias": bias, "heads": heads}
    return Numeric(
        {**numbers, "biased": biased, "fair": fair, "evidence": evidence},
        biased / evidence,
        mistakes={
            "no_evidence": biased,
            "no_prior": float(bayes_rule([0.5, 0.5], likelihoods)[0]),
            "likelihood": likelihoods[0],
        },
        steps={
            "biased": Numeric({}, biased, {"no_prior": likelihoods[0], "one_toss": prior * bias}, lesson="conditional"),
            "evidence": Numeric({}, evidence, {"unweighted": sum(likelihoods), "fair_only": fair}, lesson="base-rate"),
        },
    )


def which_die(rng: Random) -> Listed:
    counts, rolls = rng.sample(range(2, 10), 3), [rng.randint(1, 4), rng.randint(1, 6)]
    priors = [count / sum(counts) for count in counts]
    likelihoods = [(max(rolls) <= sides) / sides**2 for sides in SIDES]
    products = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    slips = {"one_roll": [(max(rolls) <= sides) / sides for sides in SIDES]}
    if max(rolls) > SIDES[0]:
        slips["impossible"] = [1 / sides**2 for sides in SIDES]
    numbers = dict(zip(("four", "six", "eight", "first", "second"), counts + rolls, strict=True))
    return Listed(
        {**numbers, "dice": sum(counts)},
        bayes_rule(priors, likelihoods).tolist(),
        mistakes={"no_evidence": products, "no_prior": bayes_rule([1, 1, 1], likelihoods).tolist(), "prior": priors},
        steps={
            "likelihoods": Listed({}, likelihoods, slips, lesson="likelihood"),
            "evidence": Numeric(
                {"products": products}, sum(products), {"unweighted": sum(likelihoods)}, lesson="base-rate"
            ),
        },
    )


def predict_more_data(rng: Random) -> Symbolic:
    a, b = rng.randint(2, 12), rng.randint(2, 12)
    tosses: dict[str, Domain] = {"n": range(1, 60)}
    mean = Symbolic(
        {},
        f"({a}+n*m)/({a + b}+n)",
        {"peak": f"({a - 1}+n*m)/({a + b - 2}+n)", "share": f"({a}+m)/({a + b}+n)"},
        symbols={**tosses, "m": (0.1, 0.9)},
    )
    return Symbolic(
        {"a": a, "b": b, "worth": a + b},
        f"n/({a + b}+n)",
        {"prior": f"{a + b}/({a + b}+n)", "one_toss": "n/(1+n)", "peak": f"n/({a + b - 2}+n)"},
        symbols=tosses,
        steps={"mean": mean},
    )


def next_part(rng: Random) -> Numeric:
    share, good, bad = (
        rng.choice([0.6, 0.7, 0.75, 0.8, 0.9]),
        rng.choice([0.02, 0.05, 0.1]),
        rng.choice([0.2, 0.3, 0.4]),
    )
    n = rng.randint(3, 6)
    priors, rates = [share, 1 - share], [good, bad]
    likelihoods = [rate * (1 - rate) ** (n - 1) for rate in rates]
    products = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    posterior = bayes_rule(priors, likelihoods).tolist()
    numbers = {"share": share, "rest": 1 - share, "good": good, "bad": bad, "n": n, "sound": n - 1}
    belief = Listed({}, posterior, {"no_evidence": products, "no_prior": bayes_rule([1, 1], likelihoods).tolist()})
    return Numeric(
        {**numbers, "products": products, "first": posterior[0], "second": posterior[1]},
        posterior[0] * good + posterior[1] * bad,
        mistakes={
            "prior": share * good + (1 - share) * bad,
            "best_guess": good if posterior[0] > 0.5 else bad,
            "frequency": 1 / n,
        },
        steps={
            "likelihoods": Listed(
                {},
                likelihoods,
                {"fault_only": rates, "any_order": [n * likelihood for likelihood in likelihoods]},
                lesson="likelihood",
            ),
            "posterior": belief,
        },
    )


def ferry_gap(rng: Random) -> Symbolic:
    power, longest = rng.choice([2, 3]), rng.choice([10, 12, 15, 20, 25, 30, 40, 45, 60])
    gap: dict[str, Domain] = {"θ": (5, 10)}
    wait: dict[str, Domain] = {"x": (1, 5)}
    shape, product = {2: ("θ²", "θ"), 3: ("θ³", "θ^2")}[power]
    span = f"({longest}^{power}-x^{power})"
    return Symbolic(
        {"power": power, "longest": longest, "shape": shape},
        f"{power}{product}/{span}",
        {"from_zero": f"{power}{product}/{longest}^{power}", "no_evidence": product},
        symbols=gap | wait,
        steps={
            "product": Symbolic({}, product, {"flat": f"θ^{power}", "cdf": f"x*{product}"}, symbols=gap | wait),
            "area": Symbolic(
                {},
                f"{span}/{power}",
                {"from_zero": f"{longest}^{power}/{power}", "undivided": span},
                symbols=wait,
                lesson="pmf-pdf-cdf",
            ),
        },
    )


PROBLEMS = by_level([next_toss, false_claim], [which_coin, which_die, predict_more_data], [next_part, ferry_gap])
