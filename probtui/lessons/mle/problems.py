"""Problems: Maximum likelihood."""

import math
from random import Random

import numpy as np

from probtui.math.estimation.bias import expected_fitted_variance
from probtui.math.estimation.likelihood import fit_gaussian, fit_laplace
from probtui.math.moments.summaries import sample_variance
from probtui.math.numerics.arrays import floats
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Domain, Numeric, Pick, Symbolic


def two_heads(rng: Random) -> Numeric:
    n = rng.randint(6, 25)
    heads = rng.randint(2, n - 1)
    return Numeric(
        {"n": n, "heads": heads},
        (heads / n) ** 2,
        mistakes={"one_toss": heads / n, "used_up": heads * (heads - 1) / (n * (n - 1)), "fair": 0.25},
        demo={"family": "bernoulli", "heads": heads, "tails": n - heads},
    )


def false_claim(rng: Random) -> Pick | None:
    n, variance, move, tails = rng.randint(3, 8), rng.randint(2, 12), rng.randint(2, 9), rng.randint(0, 1)
    points, family = sorted(rng.sample(range(1, 15), 4)), rng.choice(["gaussian", "laplace"])
    given = {"n": n, "variance": variance, "move": move, "tails": tails, "points": points, "second": points[1]}
    return one_false(
        rng,
        {**given, "family": say(f"choices.family.{family}")},
        unbiased=(float(expected_fitted_variance(variance, n)), variance),
        outlier=(move / n, 0) if family == "gaussian" else (0, move / n),
        unseen=(tails / (n + tails), (tails + 1) / (n + tails + 2)),
        zero_slope=(n, 0),
        unique=(points[2], (points[1] + points[2]) / 2),
    )


def gaussian_variance(rng: Random) -> Numeric:
    mean, offsets = rng.randint(3, 9), [rng.randint(-4, 4) for _ in range(rng.choice([3, 4]))]
    offsets.append(-sum(offsets))
    points, squares = [mean + offset for offset in offsets], [offset**2 for offset in offsets]
    variance, total = sample_variance(points), sum(squares)
    slips = {"uncentred": sum(x**2 for x in points), "unsquared": sum(map(abs, offsets))}
    return Numeric(
        {"points": points, "squares": squares, "total": total, "n": len(points)},
        variance,
        mistakes={"n_minus_1": sample_variance(points, ddof=1), "sd": math.sqrt(variance)},
        steps={
            "mean": Numeric({}, mean, {"median": float(np.median(points))}, lesson="likelihood"),
            "squares": Numeric({}, total, slips, lesson="variance"),
        },
        demo={"points": tuple(map(float, points))},
    )


def laplace_scale(rng: Random) -> Numeric:
    points = floats(rng.sample([*rng.sample(range(-4, 7), 4), rng.randint(8, 20)], 5))
    (median, b), (mean, sigma) = fit_laplace(points), fit_gaussian(points)
    return Numeric(
        {"points": points.tolist(), "distances": np.abs(points - median).tolist()},
        b,
        mistakes={"from_mean": float(np.abs(points - mean).mean()), "sigma": sigma, "total": 5 * b},
        steps={"median": Numeric({}, median, {"mean": mean, "unsorted": float(points[2])}, lesson="laplace")},
        demo={"family": "laplace", "points": tuple(points.tolist())},
    )


def waiting_rate(rng: Random) -> Symbolic:
    """Plain waits, waits in several stages, or waits of which some were cut short."""
    stages, unfinished, limit = 1, 0, 0
    model = rng.choices(["plain", "staged", "cut_short"], [1, 3, 4])[0]
    count, time, mistakes = "n", "s", {}
    if model == "staged":
        stages = rng.randint(2, 4)
        count, mistakes = f"{stages}n", {"one_stage": "n/s"}
    elif model == "cut_short":
        unfinished, limit = rng.randint(2, 6), rng.choice([10, 15, 20, 30])
        time = f"(s+{unfinished * limit})"
        mistakes = {"ignored": "n/s", "as_finished": f"(n+{unfinished})/{time}"}
    data: dict[str, Domain] = {"n": range(3, 30), "s": (20, 200)}
    symbols, given = {**data, "λ": (0.1, 0.9)}, {"stages": stages, "unfinished": unfinished, "limit": limit}
    slips = {"one_factor": f"{stages}log(λ)-λ*{time}", "total_again": f"{count}*log(λ)-n*λ*{time}"}
    if unfinished:
        slips["ignored"] = "n*log(λ)-λ*s"
    return Symbolic(
        {**given, "model": say(f"problems.waiting_rate.labels.{model}", **given)},
        f"{count}/{time}",
        {"inverse": f"{time}/({count})", **mistakes},
        symbols=data,
        steps={
            "log": Symbolic({}, f"{count}*log(λ)-λ*{time}", slips, symbols=symbols, lesson="likelihood"),
            "slope": Symbolic({}, f"{count}/λ-{time}", {"kept_rate": f"{count}/λ-λ*{time}"}, symbols=symbols),
        },
    )


def hidden_share(rng: Random) -> Symbolic:
    caught, false_alarm = rng.randint(14, 19) / 20, rng.choice([0.02, 0.04, 0.05, 0.1, 0.15])
    gap, counts = round(caught - false_alarm, 2), {"k": range(20, 50), "n": range(80, 120)}
    flagged = Symbolic(
        {},
        f"{false_alarm}+{gap}θ",
        {"spam_only": f"{caught}θ", "unweighted": f"{false_alarm}+{caught}θ"},
        symbols={"θ": (0.1, 0.9)},
        lesson="conditional",
    )
    return Symbolic(
        {"caught": caught, "false_alarm": false_alarm, "gap": gap},
        f"(k/n-{false_alarm})/{gap}",
        {"flagged": "k/n", "spam_only": f"k/({caught}n)", "unweighted": f"(k/n-{false_alarm})/{caught}"},
        symbols=counts,
        steps={"flagged": flagged, "share": Symbolic({}, "k/n", {"odds": "k/(n-k)"}, symbols=counts)},
    )


def largest_value(rng: Random) -> Numeric:
    n, reach = rng.randint(3, 6), rng.randint(20, 95)
    delays = [tenths / 10 for tenths in rng.sample(range(1, reach), n)]
    top, mean = max(delays), sum(delays) / n
    return Numeric(
        {"delays": delays, "n": n, "next": n + 1, "top": top},
        top * (n + 1) / n,
        mistakes={"uncorrected": top, "shrunk": top * n / (n + 1), "like_variance": top * n / (n - 1)},
        steps={
            "peak": Numeric({}, top, {"mean": mean, "twice_mean": 2 * mean}),
            "cdf": Symbolic(
                {}, f"u^{n}", {"one": "u", "any": f"1-(1-u)^{n}"}, symbols={"u": (0.1, 0.9)}, lesson="independence"
            ),
            "mean": Numeric({}, n / (n + 1), {"one": 0.5, "cdf": 1 / (n + 2)}, lesson="expectation"),
        },
    )


PROBLEMS = by_level(
    [two_heads, false_claim], [gaussian_variance, laplace_scale], [waiting_rate, hidden_share, largest_value]
)
