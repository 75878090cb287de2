"""Problems: MAP and regularisation."""

from random import Random

from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.bayes import beta_mode
from probtui.math.estimation.shrinkage import lasso, ridge
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Numeric, Pick, Symbolic


def soft_threshold(rng: Random) -> Numeric:
    mle, strength = rng.choice([-1, 1]) * rng.randint(4, 40) / 10, rng.choice([0.3, 0.5, 0.8, 1, 1.2, 1.5])
    step = strength if mle > 0 else -strength
    slip = {"overshot": mle - step} if strength > abs(mle) else {"away": mle + step}
    return Numeric(
        {"mle": mle, "strength": strength, "size": abs(mle), "sign": "−" * (mle < 0)},
        float(lasso(mle, strength)),
        mistakes={"ridge": float(ridge(mle, strength)), **slip},
        demo={"prior": "laplace", "mle": mle, "strength": strength},
    )


def false_claim(rng: Random) -> Pick | None:
    mle, strength, n = rng.choice([1.2, 1.8, 2.4, 3.6, 4.8, 6]), rng.randint(2, 5), rng.randint(2, 6)
    k, posterior = rng.choice([2, 4, 5]), Beta(*rng.sample(range(2, 9), 2))
    shrunk = float(ridge(mle, strength))
    return one_false(
        rng,
        {"mle": mle, "strength": strength, "n": n, "k": k, "a": posterior.a, "b": posterior.b},
        flat=(mle, 0),
        more_data=(float(ridge(mle, strength / n)), shrunk),
        sparse=(float(lasso(mle, strength)), shrunk),
        wide_prior=(strength / k**2, strength * k**2),
        mean=(beta_mode(posterior), posterior.mean),
    )


def gaussian_prior(rng: Random) -> Numeric:
    mle, variance = rng.choice([-1, 1]) * rng.randint(2, 20) * 3 / 10, rng.choice([0.1, 0.2, 0.25, 0.5, 2, 4, 5])
    strength = 1 / variance
    return Numeric(
        {"mle": mle, "variance": variance, "strength": strength},
        float(ridge(mle, strength)),
        mistakes={"inverted": float(ridge(mle, variance)), "no_half": float(ridge(mle, 2 * strength)), "mle": mle},
        steps={"strength": Numeric({}, strength, {"inverted": variance, "squared": strength**2, "half": strength / 2})},
        demo={"mle": mle, "strength": strength},
    )


def predict_zero(rng: Random) -> Numeric:
    n, mle = rng.randint(3, 12), rng.choice([-1, 1]) * rng.randint(2, 15) / 10
    pull = n * abs(mle)
    return Numeric(
        {"n": n, "mle": mle, "size": abs(mle), "pull": pull},
        1 / pull,
        mistakes={"strength": pull, "one_trial": 1 / abs(mle)},
        steps={"strength": Numeric({}, pull, {"one_trial": abs(mle), "height": n * mle**2 / 2})},
    )


def ridge_slope(rng: Random) -> Symbolic:
    x = sorted(rng.sample(range(1, 6), 3))
    y = [rng.randint(place, 2 * place + 1) for place in x]
    sxx, sxy = sum(place**2 for place in x), sum(a * b for a, b in zip(x, y, strict=True))
    spreads: dict[str, Domain] = {"σ": (0.5, 3), "τ": (0.5, 3)}
    of_data = f"{sxx}/(2σ^2)"
    square = Symbolic({}, f"{of_data}+1/(2τ^2)", {"no_prior": of_data, "no_two": f"{sxx}/σ^2+1/τ^2"}, symbols=spreads)
    linear = Symbolic({}, f"{sxy}/σ^2", {"no_two": f"{sxy}/(2σ^2)", "no_noise": f"{2 * sxy}"}, symbols=spreads)
    return Symbolic(
        {"x": x, "y": y, "sxx": sxx, "sxy": sxy},
        f"{sxy}/({sxx}+σ^2/τ^2)",
        {"mle": f"{sxy}/{sxx}", "no_noise": f"{sxy}/({sxx}+1/τ^2)", "inverted": f"{sxy}/({sxx}+τ^2/σ^2)"},
        symbols=spreads,
        steps={"square": square, "linear": linear},
    )


def click_rate(rng: Random) -> Symbolic:
    a, b = rng.randint(2, 5), rng.randint(8, 30)
    counts: dict[str, Domain] = {"k": range(1, 10), "n": range(12, 60)}
    clicks = Symbolic({}, f"k+{a - 1}", {"parameter": f"k+{a}", "no_prior": "k"}, symbols=counts, lesson="bayes")
    others = Symbolic(
        {}, f"n-k+{b - 1}", {"parameter": f"n-k+{b}", "everyone": f"n+{b - 1}"}, symbols=counts, lesson="bayes"
    )
    return Symbolic(
        {"a": a, "b": b},
        f"(k+{a - 1})/(n+{a + b - 2})",
        {"mean": f"(k+{a})/(n+{a + b})", "mle": "k/n", "odds": f"(k+{a - 1})/(n-k+{b - 1})"},
        symbols=counts,
        steps={"clicks": clicks, "others": others},
    )


def paper_prior(rng: Random) -> Numeric:
    n, alpha = rng.choice([200, 400, 500, 1000, 2000, 5000]), rng.choice([0.001, 0.002, 0.01, 0.02, 0.05])
    sigma = rng.choice([0.2, 0.5, 2, 2.5, 5])
    factor = n / (2 * sigma**2)
    strength = 2 * factor * alpha
    return Numeric(
        {"n": n, "alpha": alpha, "sigma": sigma, "factor": factor, "strength": strength},
        strength**-0.5,
        mistakes={"variance": 1 / strength, "no_n": sigma / alpha**0.5, "no_half": (2 / strength) ** 0.5},
        steps={
            "factor": Numeric({}, factor, {"no_n": factor / n, "no_two": 2 * factor}, lesson="nll"),
            "strength": Numeric({}, strength, {"no_half": strength / 2, "unscaled": 2 * alpha}),
        },
    )


PROBLEMS = by_level(
    [soft_threshold, false_claim], [gaussian_prior, predict_zero], [ridge_slope, click_rate, paper_prior]
)
