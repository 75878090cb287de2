"""Problems: Hypothesis tests."""

import math
from collections import Counter
from itertools import combinations
from random import Random

from probtui.math.uncertainty.permutation_test import p_value
from probtui.math.uncertainty.printed_tables import TABLED_Z, tabled_cdf
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks, Role, Rule
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick

DOTS = 39  # With the real grouping, 40


def from_shuffles(rng: Random) -> Numeric:
    shuffles, above = rng.choice([99, 199, 499, 999]), rng.randint(2, 12)
    below = max(1, above + rng.randint(-3, 3))
    count = above + below
    return Numeric(
        {"shuffles": shuffles, "above": above, "below": below, "gap": rng.choice([0.8, 1.2, 2.5])},
        p_value(count, shuffles),
        mistakes={"forgot_real": count / shuffles, "one_side": p_value(above, shuffles)},
    )


def p_by_eye(rng: Random) -> Estimate | None:
    sd = rng.uniform(2.5, 4.5)
    gaps = sorted(round(rng.gauss(0, sd)) for _ in range(DOTS))
    # Between two stacks, so that there is no tie, and wherever spreads p about evenly from draw to draw.
    wanted = rng.uniform(3, DOTS - 4)
    inner = min(range(7), key=lambda edge: abs(sum(abs(gap) > edge for gap in gaps) - wanted))
    observed = rng.choice([-1, 1]) * (inner + 0.5)
    stacks = Counter(gaps)
    if max(stacks.values()) > 6 or max(map(abs, gaps)) > 8:
        return None
    above, below = (sum(side * gap > abs(observed) for gap in gaps) for side in (1, -1))
    figure = Plot(
        Axis(-8.5, 8.5, ticks={x: str(x).replace("-", "−") for x in range(-8, 9)}),
        Axis(0.5, 6.5, ticks={}),
        [
            Rule(observed, role=Role.ESTIMATE, label=say("observed")),
            Marks(gaps, [row for count in stacks.values() for row in range(1, count + 1)], role=Role.PRIOR),
        ],
        about=say("problems.p_by_eye.labels.about", counts=[stacks[x] for x in range(-8, 9)], observed=observed),
    )
    answer = p_value(above + below, DOTS)
    mistakes = {"one_side": p_value(above if observed > 0 else below, DOTS)}
    if abs(answer - 0.5) > 0.1:  # Nearer to a half, the middle could not be told from the tails
        mistakes["middle"] = 1 - answer
    return Estimate(
        {"gaps": gaps, "observed": observed, "reach": abs(observed), "above": above, "below": below},
        answer,
        mistakes,
        within=0.04,
        figure=figure,
    )


def false_claim(rng: Random) -> Pick | None:
    alpha, power = rng.choice([0.01, 0.02, 0.05]), rng.choice([0.55, 0.65, 0.75, 0.85])
    tests, shuffles, large = rng.randint(5, 20), rng.choice([199, 499, 999]), rng.choice([0.6, 0.7, 0.8, 0.9])
    return one_false(
        rng,
        {"alpha": alpha, "power": power, "tests": tests, "shuffles": shuffles, "large": large},
        uniform=(1 - large, large),
        never_zero=(p_value(0, shuffles), 0),
        best_of=(1 - (1 - alpha) ** tests, alpha),
        missed=(1 - power, alpha),
        replicates=(power, 1 - alpha),
    )


def every_split(rng: Random) -> Numeric | None:
    n = rng.randint(3, 5)
    scores = sorted(rng.sample(range(1, 30), 2 * n))
    # The groups overlap only near the middle, so that the extreme splits can be found by hand.
    middle = rng.sample(scores[n - 2 : n + 2], 4)
    a, b = sorted(scores[: n - 2] + middle[:2]), sorted(middle[2:] + scores[n + 2 :])
    totals, total = list(map(sum, combinations(scores, n))), sum(a)
    low = [one for one in sorted(totals) if one <= total]
    if len(low) > 4:
        return None
    count, splits = len(low), len(totals)
    return Numeric(
        {"a": a, "b": b, "n": n, "size": 2 * n, "total": total, "low": low, "count": count, "splits": splits},
        2 * count / splits,
        mistakes={"one_side": count / splits, "added_one": p_value(2 * count, splits)}
        | {"strictly": 2 * low.index(total) / splits},
        steps={
            "splits": Numeric(
                {}, splits, {"ordered": math.perm(2 * n, n), "halved": splits // 2}, exact=True, lesson="counting"
            ),
            "low": Numeric({}, count, {"strictly": low.index(total)}, exact=True),
        },
    )


def meaning(rng: Random) -> Numeric:
    ideas, alpha, power = rng.choice([1000, 2000]), rng.choice([0.01, 0.02, 0.05]), rng.choice([0.4, 0.5, 0.6, 0.8])
    real = 50 * rng.randint(1, 6)
    alarms, found = (ideas - real) * alpha, real * power
    return Numeric(
        {"ideas": ideas, "real": real, "useless": ideas - real, "alpha": alpha, "power": power}
        | {"alarms": alarms, "found": found},
        alarms / (alarms + found),
        mistakes={"alpha": alpha, "of_all": alarms / ideas, "real": found / (alarms + found)},
        steps={
            "alarms": Numeric({}, alarms, {"of_all": ideas * alpha}),
            "found": Numeric({}, found, {"by_alpha": real * (1 - alpha)}),
        },
    )


def claimed_rate(rng: Random) -> Numeric | None:
    rate, root, z = rng.choice([0.1, 0.2, 0.5]), rng.choice([50, 100, 200]), rng.choice(TABLED_Z)
    n, sd = root**2, round(root * math.sqrt(rate * (1 - rate)))
    mean, gap, below = round(n * rate), rng.choice([-1, 1]) * z * sd, tabled_cdf(z)
    if not math.isclose(gap, round(gap)):
        return None
    signed = gap / sd
    return Numeric(
        {"rate": rate, "n": n, "count": mean + round(gap), "mean": mean, "sd": sd, "z": z, "below": below},
        2 * (1 - below),
        mistakes={"one_side": 1 - below, "middle": 2 * below - 1},
        steps={
            "null": Listed(
                {}, [mean, sd], {"variance": [mean, sd**2], "sds_added": [mean, sd * root]}, lesson="variance"
            ),
            "z": Numeric({}, signed, {"root_again": signed * root, "variance": signed / sd}, lesson="clt"),
        },
    )


def drift_alarm(rng: Random) -> Numeric:
    mu, n, error = rng.choice([250, 400, 500, 750]), rng.choice([4, 9, 16, 25]), rng.choice([2, 4])
    cut, z = rng.choice([2, 2.5]), rng.choice([-1, 1]) * rng.choice(TABLED_Z[:5])
    sigma, reach, alpha = error * math.isqrt(n), cut * error, round(1 - tabled_cdf(cut), 4)
    shift, missed = round(reach - z * error, 1), tabled_cdf(z)
    return Numeric(
        {"mu": mu, "sigma": sigma, "n": n, "alpha": alpha, "shift": shift}
        | {"error": error, "cut": cut, "reach": reach, "z": z, "missed": missed},
        1 - missed,
        mistakes={"missed": missed, "not_alpha": 1 - alpha},
        steps={
            "reach": Numeric({}, reach, {"one_bottle": cut * sigma, "z": cut}, lesson="clt"),
            "z": Numeric({}, z, {"old_mean": cut, "backwards": -z}, lesson="clt"),
        },
    )


PROBLEMS = by_level([from_shuffles, p_by_eye, false_claim], [every_split, meaning], [claimed_rate, drift_alarm])
