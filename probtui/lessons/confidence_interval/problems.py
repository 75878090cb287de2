"""Problems: Confidence intervals."""

import math
from random import Random

from probtui.math.moments.summaries import standard_error
from probtui.math.uncertainty.printed_tables import TABLED_T
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Listed, Numeric, Pick, Symbolic

Z_OF_LEVEL = {0.9: 1.645, 0.95: 1.96, 0.99: 2.576}
LEVELS = tuple(Z_OF_LEVEL)


def _around(centre: float, reach: float) -> list[float]:
    return [centre - reach, centre + reach]


def margin(rng: Random) -> Numeric:
    level, n, s = rng.choice(LEVELS), rng.choice([4, 9, 16, 25]), rng.randint(3, 20)
    t, error = TABLED_T[n][level], standard_error(s, n)
    return Numeric(
        {"level": level, "n": n, "s": s, "t": t},
        t * error,
        mistakes={"one_draw": t * s, "no_root": t * s / n, "no_t": error, "whole_width": 2 * t * error},
    )


def all_cover(rng: Random) -> Numeric:
    level, count = rng.choice([0.8, 0.9, 0.95, 0.98, 0.99]), rng.randint(2, 20)
    return Numeric(
        {"level": level, "count": count},
        level**count,
        mistakes={"just_one": level, "some_miss": 1 - level**count},
        demo={"level": level, "repeats": count},
    )


def meaning(rng: Random) -> Listed:
    level, studies = rng.choice([0.8, *LEVELS]), 100 * rng.randint(2, 9)
    mu, half, holds = rng.randint(162, 178), rng.randint(2, 4), rng.randrange(2)
    centre = mu + rng.choice([-1, 1]) * (rng.randrange(half) if holds else half + 1)
    hits = round(level * studies)
    return Listed(
        {"level": level, "studies": studies, "mu": mu, "low": centre - half, "high": centre + half}
        | {"hits": hits, "holds": holds},
        [hits, holds],
        {"this_one": [hits, level], "misses": [studies - hits, holds]},
    )


def false_claim(rng: Random) -> Pick | None:
    root, error, k = rng.choice([5, 6, 8, 10]), rng.choice([0.5, 1, 1.5, 2.5]), rng.choice([2, 4, 5])
    reach = 1.96 * error
    return one_false(
        rng,
        {"n": root**2, "reach": reach, "k": k, "more": (k * root) ** 2},
        wider=(2.576 * error, reach * 99 / 95),
        root_n=(reach / k, reach / k**2),
        misses=(0.05, 0.05 / k),
        single=(error * root, error),
        bias=(0, 0.95),
    )


def from_data(rng: Random) -> Listed | None:
    n, level, mean = rng.choice([4, 5]), rng.choice(LEVELS), rng.randint(18, 45)
    gaps = [rng.randint(-5, 5) for _ in range(n - 1)]
    gaps.append(-sum(gaps))
    squares = [gap**2 for gap in gaps]
    if max(squares) > 36 or sum(squares) < 14:
        return None
    t, s, by_n = TABLED_T[n][level], math.sqrt(sum(squares) / (n - 1)), math.sqrt(sum(squares) / n)
    reach = t * standard_error(s, n)
    return Listed(
        {"data": [mean + gap for gap in gaps], "level": level, "t": t, "n": n}
        | {"mean": mean, "squares": squares, "s": s, "reach": reach},
        _around(mean, reach),
        {"one_draw": _around(mean, t * s), "no_t": _around(mean, reach / t), "by_n": _around(mean, reach * by_n / s)},
        steps={
            "s": Numeric({}, s, {"by_n": by_n, "variance": s**2}),
            "margin": Numeric({}, reach, {"one_draw": t * s, "no_root": t * s / n, "no_t": reach / t}),
        },
    )


def two_routes(rng: Random) -> Listed | None:
    level, old, gap = rng.choice(LEVELS), rng.randint(38, 55), rng.randint(2, 9)
    (m, n), (a, b) = rng.sample([80, 100, 125, 160, 200, 250], 2), rng.sample(range(6, 15), 2)
    z, parts = Z_OF_LEVEL[level], [a**2 / m, b**2 / n]
    error, added = math.sqrt(sum(parts)), sum(map(math.sqrt, parts))
    if abs(gap - z * error) < 1:  # Its third digit would hang on how the steps were rounded
        return None
    return Listed(
        {"level": level, "z": z, "old": old, "new": old - gap, "m": m, "n": n, "a": a, "b": b}
        | {"gap": gap, "parts": parts, "error": error},
        _around(gap, z * error),
        {"errors_added": _around(gap, z * added), "no_z": _around(gap, error), "reversed": _around(-gap, z * error)},
        steps={
            "parts": Listed(
                {}, parts, {"sds": [math.sqrt(part) for part in parts], "unsquared": [a / m, b / n]}, lesson="variance"
            ),
            "error": Numeric(
                {},
                error,
                {"errors_added": added, "subtracted": math.sqrt(abs(parts[0] - parts[1])), "variance": sum(parts)},
                lesson="variance",
            ),
        },
    )


def poll_size(rng: Random) -> Symbolic:
    start = rng.randint(2, 75)
    low, high = start / 100, (start + rng.choice([8, 10, 12])) / 100
    worst, far = min(max(0.5, low), high), max(low, high, key=lambda p: abs(p - 0.5))
    spread, least = round(worst * (1 - worst), 4), round(far * (1 - far), 4)
    z: dict[str, Domain] = {"z": (1.0, 3.0)}
    return Symbolic(
        {"low": low, "high": high, "worst": worst, "spread": spread},
        f"{spread}z^2/m^2",
        {"root": f"z*sqrt({spread})/m", "z_unsquared": f"{spread}z/m^2", "best_case": f"{least}z^2/m^2"},
        symbols=z | {"m": (0.01, 0.05)},
        steps={
            "spread": Numeric({}, spread, {"best_case": least, "sd": math.sqrt(spread)}, lesson="variance"),
            "margin": Symbolic(
                {},
                f"z*sqrt({spread}/n)",
                {"no_root": f"{spread}z/n", "variance": f"{spread}z/sqrt(n)"},
                symbols=z | {"n": range(100, 2000)},
            ),
        },
    )


PROBLEMS = by_level([margin, all_cover, meaning, false_claim], [from_data], [two_routes, poll_size])
