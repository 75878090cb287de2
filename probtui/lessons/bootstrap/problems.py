"""Problems: The bootstrap."""

import math
from collections import Counter
from random import Random

import numpy as np

from probtui.math.moments.summaries import sample_variance, standard_error
from probtui.math.uncertainty.bootstrap import percentile_interval
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Bars, Role
from probtui.model.phrase import say
from probtui.model.problem import Domain, Estimate, Numeric, Pick, Symbolic


def left_out(rng: Random) -> Numeric:
    n = rng.randint(5, 25)
    k = rng.randint(1, min(4, n - 3))
    chance = (1 - k / n) ** n
    return Numeric(
        {"n": n, "k": k, "least": k + 1},
        chance,
        mistakes={"one_pick": 1 - k / n, "included": 1 - chance, "no_replacement": 0},
        demo={"points": tuple(map(float, range(1, n + 1)))},
    )


def interval_by_eye(rng: Random) -> Estimate | None:
    start, is_upper, sd = 10 * rng.randint(2, 18), rng.randrange(2), rng.uniform(7, 10)
    centre = start + rng.uniform(26, 34)
    means = np.array([rng.gauss(centre, sd) for _ in range(100)])
    edges = np.arange(start, start + 61, 5)
    counts = np.histogram(means, edges)[0]
    if counts.sum() < 100 or counts.max() > 30:
        return None
    ends = percentile_interval(means, 0.8)
    if abs(np.interp(90 if is_upper else 10, [0, *counts.cumsum()], edges) - ends[is_upper]) > 1:
        return None  # The bars alone would mislead
    figure = Plot(
        Axis(start, start + 60, ticks={x: str(x) for x in edges.tolist()}),
        Axis(0, 30, say("problems.interval_by_eye.labels.resamples"), ticks={y: str(y) for y in (0, 10, 20, 30)}),
        [Bars(edges[:-1] + 2.5, counts, width=5, role=Role.POSTERIOR)],
        about=say("problems.interval_by_eye.labels.about", start=start, counts=counts.tolist()),
    )
    end = say(f"problems.interval_by_eye.labels.{'upper' if is_upper else 'lower'}")
    mistakes = {"extreme": float(means.max() if is_upper else means.min()), "centre": float(means.mean())}
    return Estimate({"means": means.tolist(), "end": end}, ends[is_upper], mistakes, within=3, mark="x", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    n, mean, excess = 10 * rng.randint(3, 9), rng.randint(50, 90), rng.randint(2, 6)
    repeats, error = rng.choice([2000, 3000, 5000]), rng.choice([1.2, 1.6, 2.4, 2.8, 3.2])
    return one_false(
        rng,
        {"n": n, "mean": mean, "excess": excess, "repeats": repeats, "error": error},
        more_resamples=(error, error / 2),
        more_points=(error / 2, error / 4),
        distinct=(round(n * (1 - (1 - 1 / n) ** n)), n),
        cures_bias=(mean, mean - excess),
        tails=(repeats // 40, repeats // 20),
    )


def bootstrap_error(rng: Random) -> Numeric | None:
    centre, gaps = rng.randint(15, 40), [rng.randint(-6, 6) for _ in range(4)]
    if abs(sum(gaps)) > 6:
        return None
    medians = [centre + gap for gap in (*gaps, -sum(gaps))]
    variance = sample_variance(medians, ddof=1)
    error = math.sqrt(variance)
    return Numeric(
        {"medians": medians, "centre": centre, "squares": [(x - centre) ** 2 for x in medians], "variance": variance},
        error,
        mistakes={"root_again": error / math.sqrt(5), "variance": variance, "five": sample_variance(medians) ** 0.5},
        steps={
            "centre": Numeric({}, centre, {"median": sorted(medians)[2]}),
            "variance": Numeric({}, variance, {"five": sample_variance(medians), "sum": 4 * variance}),
        },
    )


def possible_resample(rng: Random) -> Numeric | None:
    n = rng.randint(3, 6)
    sample = sorted(rng.sample(range(1, 20), n))
    wanted = sorted(rng.choices(sample, k=n))
    copies = [count for count in Counter(wanted).values() if count > 1]
    if not copies or copies == [n]:
        return None
    arranged, every = math.factorial(n), n**n
    orders = arranged // math.prod(map(math.factorial, copies))
    return Numeric(
        {"sample": sample, "wanted": wanted, "n": n, "every": every, "orders": orders}
        | {"swaps": [f"{count}!" for count in Counter(wanted).values()]},
        orders / every,
        mistakes={"one_order": 1 / every, "all_distinct": arranged / every, "no_replacement": 0},
        steps={
            "every": Numeric({}, every, {"no_replacement": arranged}, exact=True),
            "orders": Numeric({}, orders, {"all_distinct": arranged}, exact=True),
        },
    )


def endless_resamples(rng: Random) -> Numeric | None:
    n = rng.randint(4, 6)
    sample = sorted(rng.sample(range(2, 21), n))
    if sum(sample) % n:
        return None
    mean, spread, unbiased = sum(sample) // n, sample_variance(sample), sample_variance(sample, ddof=1)
    return Numeric(
        {"sample": sample, "n": n, "mean": mean, "squares": [(x - mean) ** 2 for x in sample], "spread": spread},
        standard_error(math.sqrt(spread), n),
        mistakes={
            "one_pick": math.sqrt(spread),
            "formula": standard_error(math.sqrt(unbiased), n),
            "variance": spread / n,
            "vanishes": 0,
        },
        steps={
            "mean": Numeric({}, mean, {"sum": sum(sample)}, lesson="expectation"),
            "spread": Numeric({}, spread, {"one_less": unbiased, "uncentred": spread + mean**2}, lesson="variance"),
        },
    )


def bagging(rng: Random) -> Symbolic:
    models, which = rng.randint(2, 8), rng.choice(["none", "some", "all"])
    missed = "(1-1/n)^k"
    by_all, by_none = f"(1-1/n)^({models}k)", f"(1-{missed})^{models}"
    chance, alone, opposite = {
        "none": (by_all, missed, f"(1-{by_all})"),
        "some": (f"(1-{by_all})", f"(1-{missed})", by_all),
        "all": (by_none, f"(1-{missed})", f"(1-{by_none})"),
    }[which]
    symbols: dict[str, Domain] = {"n": range(5, 20), "k": range(3, 12)}
    words = {name: say(f"problems.bagging.labels.{name}_{which}") for name in ("seen", "why")}
    return Symbolic(
        {"models": models, **words},
        f"n*{chance}",
        {"one_example": chance, "one_model": f"n*{alone}", "opposite": f"n*{opposite}"},
        symbols=symbols,
        steps={
            "missed": Symbolic({}, missed, {"no_replacement": "1-k/n", "seen": f"1-{missed}"}, symbols=symbols),
            "chance": Symbolic(
                {}, chance, {"one_model": alone, "opposite": opposite}, symbols=symbols, lesson="independence"
            ),
        },
    )


PROBLEMS = by_level(
    [left_out, interval_by_eye, false_claim], [bootstrap_error, possible_resample], [endless_resamples, bagging]
)
