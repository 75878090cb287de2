"""Problems: The Gaussian."""

import math
from random import Random

from probtui.math.distributions.real_line import Normal
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Listed, Numeric, Pick, Symbolic

STANDARD = Normal()
UPPER_POINTS = {0.01: 2.326, 0.025: 1.96, 0.05: 1.645, 0.1: 1.282, 0.2: 0.842}  # The z with so much above it


def density_at(rng: Random) -> Numeric:
    mu, sigma = rng.randint(-3, 3), rng.choice([0.2, 0.4, 0.5, 0.8, 2, 3, 4])
    z = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2])
    x, bell = round(mu + z * sigma, 2), Normal(mu, sigma)
    return Numeric(
        {"mu": mu, "sigma": sigma, "variance": bell.variance, "x": x, "z": z},
        float(bell.density(x)),
        mistakes={"variance": float(Normal(mu, bell.variance).density(x)), "unscaled": float(STANDARD.density(z))},
        demo={"mu": mu, "sigma": sigma, "x": x},
    )


def predict_widening(rng: Random) -> Listed:
    peak, factor = rng.choice([0.12, 0.3, 0.48, 0.6, 0.9, 1.2, 1.8, 3]), rng.choice([1.5, 2, 2.5, 3, 4, 5])
    width = rng.choice([0.5, 1, 1.5, 2])
    inside, lower = round(STANDARD.between(-width, width), 3), peak / factor
    return Listed(
        {"peak": peak, "factor": factor, "width": width, "inside": inside, "lower": lower},
        [lower, inside],
        {"same_peak": [peak, inside], "by_variance": [lower / factor, inside], "share_falls": [lower, inside / factor]},
    )


def false_claim(rng: Random) -> Pick | None:
    mu, sigma, k = rng.randint(1, 9), rng.randint(2, 6), rng.randint(3, 5)
    peak = float(Normal(mu, sigma).density(mu))
    return one_false(
        rng,
        {"mu": mu, "sigma": sigma, "variance": sigma**2, "k": k, "x": mu + k * sigma},
        z_score=(k, k / sigma),
        peak=(peak, peak / sigma),
        loss=(k**2 / 2, k**2),
        point=(0, peak),
        squared_error=(sigma**2 * (1 + k**2), (sigma * k) ** 2),
    )


def tail_share(rng: Random) -> Numeric:
    mu, sigma = rng.randrange(100, 205, 5), rng.choice([4, 5, 8, 10, 12, 15, 20])
    tenths, sign, side = rng.randint(3, 23), rng.choice([-1, 1]), rng.choice(["above", "below"])
    first = max(tenths - rng.randrange(4), 1)
    listed = [(first + column) / 10 for column in range(4)]
    # The answer comes from the table as it is printed.
    table = {f"z{i}": z for i, z in enumerate(listed)}
    table |= {f"phi{i}": round(float(STANDARD.cdf(z)), 4) for i, z in enumerate(listed)}
    z, phi = sign * tenths / 10, table[f"phi{tenths - first}"]
    x, is_tail = round(mu + z * sigma, 1), (sign > 0) == (side == "above")
    answer = 1 - phi if is_tail else phi
    mistakes = {"other_side": 1 - answer, "density": float(Normal(mu, sigma).density(x))}
    mistakes |= {"both_tails": 2 * answer} if is_tail else {"band": 2 * phi - 1}
    words = {
        "side": say(f"problems.tail_share.labels.{side}"),
        "working": say(f"problems.tail_share.labels.{'tail' if is_tail else 'bulk'}", size=abs(z), phi=phi),
    }
    return Numeric(
        {"mu": mu, "sigma": sigma, "x": x, **table, **words},
        answer,
        mistakes,
        steps={"z": Numeric({}, z, {"variance": z / sigma, "sign": -z, "points": z * sigma})},
        demo={"mu": mu, "sigma": sigma, "x": x},
    )


def log_ratio(rng: Random) -> Symbolic:
    sound = rng.randint(1, 6)
    faulty = sound + rng.randint(2, 7)
    gap, middle, symbols = faulty - sound, (faulty + sound) / 2, {"x": (0.0, 12.0), "σ": (1.2, 3.0)}
    square, divisor = f"(x-{faulty})^2", "log(σ*sqrt(2pi))"
    loss = Symbolic(
        {},
        f"{square}/(2σ^2)+{divisor}",
        {"no_divisor": f"{square}/(2σ^2)", "sign": f"-{square}/(2σ^2)-{divisor}"},
        symbols=symbols,
    )
    return Symbolic(
        {"sound": sound, "faulty": faulty},
        f"{gap}(x-{middle})/σ^2",
        {"sign": f"{gap}({middle}-x)/σ^2", "half": f"{2 * gap}(x-{middle})/σ^2", "sd": f"{gap}(x-{middle})/σ"},
        symbols=symbols,
        steps={"loss": loss},
    )


def complete_the_square(rng: Random) -> Numeric | None:
    a, mu = rng.choice([0.05, 0.1, 0.125, 0.2, 0.25, 0.4, 2, 2.5, 4]), rng.choice([-1, 1]) * rng.randint(1, 10) / 2
    spread, extra = 1 / (2 * a), a * mu**2
    if not 0.1 <= extra <= 5 or abs(mu) == spread:  # The second would be written 1x
        return None
    bell = Normal(mu, spread**0.5)
    peak, answer = float(bell.density(mu)), float(bell.density(0))  # At x = 0 the density is c itself
    signs = {"sign": "+" if mu > 0 else "−", "opposite": "−" if mu > 0 else "+"}
    return Numeric(
        {"a": a, "b": abs(2 * a * mu), **signs, "size": abs(mu), "extra": extra, "variance": spread},
        answer,
        mistakes={"no_extra": peak, "extra_sign": peak * math.exp(extra), "variance": answer / bell.sigma},
        steps={
            "mean": Numeric({}, mu, {"sign": -mu, "unhalved": 2 * mu}),
            "variance": Numeric({}, spread, {"no_two": 1 / a, "inverted": 2 * a}),
        },
    )


def bottling_line(rng: Random) -> Numeric | None:
    label = rng.choice([250, 330, 500, 750])
    low, high = label - rng.randint(2, 12), label + rng.randint(6, 20)
    under, over = rng.sample(list(UPPER_POINTS), 2)
    z_low, z_high = UPPER_POINTS[under], UPPER_POINTS[over]
    sigma = (high - low) / (z_low + z_high)
    mu = low + z_low * sigma
    if mu < label + 1:
        return None
    numbers = {"label": label, "low": low, "high": high, "under": under, "over": over, "z_low": z_low, "z_high": z_high}
    # Three digits of the mean itself would hardly tell it from the label, so the question asks for the difference.
    return Numeric(
        {**numbers, "phi_low": 1 - under, "phi_high": 1 - over, "sigma": sigma, "mu": mu},
        mu - label,
        mistakes={"midpoint": (low + high) / 2 - label, "swapped": low + z_high * sigma - label, "mean": mu},
        steps={
            "z": Listed({}, [-z_low, z_high], {"sign": [z_low, z_high], "swapped": [-z_high, z_low]}),
            "sigma": Numeric({}, sigma, {"subtracted": (high - low) / abs(z_high - z_low), "variance": sigma**2}),
        },
    )


PROBLEMS = by_level(
    [density_at, predict_widening, false_claim], [tail_share], [log_ratio, complete_the_square, bottling_line]
)
