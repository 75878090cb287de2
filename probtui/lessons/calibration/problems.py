"""Problems: Calibration."""

import math
from random import Random

import numpy as np

from probtui.math.estimation.logistic import log_odds
from probtui.math.information.calibration import brier_score, calibration_error, expected_penalty
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level
from probtui.model.layers import Line, Marks, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Symbolic

TENTHS = [tenth / 10 for tenth in range(1, 10)]


def brier(rng: Random) -> Numeric:
    p, y = rng.sample(TENTHS, 4), rng.sample([0, 1, 1, rng.randint(0, 1)], 4)
    errors, answer = np.subtract(p, y), brier_score(p, y)
    return Numeric(
        {"p": p, "y": y, "squares": errors**2}, answer, {"summed": 4 * answer, "unsquared": np.abs(errors).mean()}
    )


def read_the_diagram(rng: Random) -> Estimate:
    forecasts, nights = [0.1, 0.3, 0.5, 0.7, 0.9], rng.choice([20, 40, 80, 200, 400, 800, 2000])
    observed = sorted(share / 10 for share in rng.sample(range(1, 10), 5))
    said, share = rng.choice(list(zip(forecasts, observed, strict=True)))
    labels = "problems.read_the_diagram.labels"
    figure = Plot(
        Axis(0, 1, say("forecast"), ticks={p: str(p) for p in forecasts}),
        Axis(0, 1, say("observed"), ticks={0: "0", 0.5: "0.5", 1: "1"}),
        [Line([0, 1], [0, 1], role=Role.TRUTH), Marks(forecasts, observed)],
        about=say(f"{labels}.about", forecasts=forecasts, observed=observed),
    )
    numbers = {"nights": nights, "said": said, "share": share}
    return Estimate(numbers, nights * share, {"trusted": nights * said}, within=nights / 8, figure=figure)


def ece_from_counts(rng: Random) -> Numeric:
    counts, said = rng.sample(rng.choice([[20, 30, 50], [10, 40, 50], [20, 20, 60]]), 3), [0.1, 0.5, 0.9]
    observed = [rng.choice(shares) for shares in ([0.2, 0.3, 0.4], [0.3, 0.4, 0.6], [0.6, 0.7, 0.8])]
    hits = [round(count * share) for count, share in zip(counts, observed, strict=True)]
    gaps = np.subtract(said, observed)
    return Numeric(
        {"counts": counts, "said": said, "hits": hits, "terms": np.abs(gaps) * counts},
        calibration_error(counts, said, observed),
        {"unweighted": np.abs(gaps).mean(), "signed": round(abs(np.average(gaps, weights=counts)), 9)},
        steps={
            "observed": Listed({}, observed, {"of_all": [hit / 100 for hit in hits]}),
            "gaps": Listed({}, np.abs(gaps).tolist(), {"signed": gaps.round(9).tolist()}),
        },
    )


def find_temperature(rng: Random) -> Numeric:
    said = rng.choice([0.92, 0.94, 0.95, 0.96, 0.97, 0.98, 0.99, 0.995])
    right = rng.choice([0.6, 0.65, 0.7, 0.72, 0.75, 0.78, 0.8, 0.82, 0.85, 0.88])
    has, wants = float(log_odds(said)), float(log_odds(right))
    return Numeric(
        {"said": said, "right": right, "has": has, "wants": wants},
        has / wants,
        {"inverted": wants / has, "probabilities": said / right},
        steps={
            "has": Numeric({}, has, {"log_p": math.log(said)}, lesson="categorical"),
            "wants": Numeric({}, wants, {"odds": right / (1 - right)}, lesson="categorical"),
        },
    )


def lopsided(rng: Random) -> Symbolic | None:
    a, b = rng.sample(range(2, 8), 2)
    if math.gcd(a, b) > 1:
        return None
    chance, both = {"r": (0.1, 0.9)}, {"r": (0.1, 0.9), "p": (0.1, 0.9)}
    mean = Symbolic(
        {}, f"{a}r(1-p)^2+{b}(1-r)p^2", {"unweighted": f"{a}(1-p)^2+{b}p^2"}, symbols=both, lesson="expectation"
    )
    return Symbolic(
        {"a": a, "b": b},
        f"{a}r/({a}r+{b}(1-r))",
        {"honest": "r", "swapped": f"{b}r/({b}r+{a}(1-r))"},
        symbols=chance,
        steps={"mean": mean},
    )


def relabelled(rng: Random) -> Numeric:
    high, low, share = rng.choice([0.9, 0.95]), rng.choice([0.05, 0.1]), rng.choice([0.2, 0.3, 0.4, 0.6])
    seen = [rng.choice([0.6, 0.7, 0.75, 0.8]), rng.choice([0.2, 0.25, 0.3, 0.4])]
    shares, floors = [share, round(1 - share, 1)], expected_penalty(seen, seen, 2)
    given = {"high": high, "low": low, "share": share, "rest": shares[1], "seen_high": seen[0], "seen_low": seen[1]}
    return Numeric(
        given | {"first": floors[0], "second": floors[1]},
        float(floors @ shares),
        {"as_it_is": float(expected_penalty([high, low], seen, 2) @ shares), "unweighted": floors.mean(), "zero": 0},
        steps={
            "forecasts": Listed({}, seen, {"certain": [1, 0]}),
            "floors": Listed({}, floors.tolist(), {"absolute": expected_penalty(seen, seen, 1).tolist()}),
        },
    )


PROBLEMS = by_level([brier, read_the_diagram], [ece_from_counts, find_temperature], [relabelled, lopsided])
