"""Problems: The data distribution."""

from collections.abc import Callable
from random import Random

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import marginal_y
from probtui.math.tables.labelled_data import commonest_label, error_rate
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Listed, Numeric, Pick, Symbolic

LOSSES: dict[str, Callable[[float], float]] = {
    "squared": lambda miss: miss**2,
    "absolute": abs,
    "tolerant": lambda miss: max(0, abs(miss) - 1),
}


def small_table(rng: Random) -> tuple[Array, dict[str, int]]:
    """Two-digit counts, so that the question's table lines up."""
    counts = np.array(rng.sample(range(10, 41), 6)).reshape(2, 3)
    return counts, {"n": int(counts.sum()), **dict(zip("abcdef", counts.ravel().tolist(), strict=True))}


def from_counts(rng: Random) -> Numeric:
    counts, numbers = small_table(rng)
    row, column = rng.randrange(2), rng.randrange(3)
    count, total, in_column = int(counts[row, column]), int(counts[row].sum()), int(counts[:, column].sum())
    mistakes = {"joint": count / numbers["n"], "reversed": count / in_column, "marginal": in_column / numbers["n"]}
    return Numeric({**numbers, "x": column + 1, "y": row + 1, "count": count, "total": total}, count / total, mistakes)


def training_error(rng: Random) -> Numeric:
    counts, numbers = small_table(rng)
    joint = counts / numbers["n"]
    error = error_rate(joint, commonest_label(counts))
    mistakes = {"accuracy": 1 - error, "one_guess": float(marginal_y(joint).min())}
    return Numeric({**numbers, "wrong": counts.min(axis=0).tolist()}, error, mistakes)


def false_claim(rng: Random) -> Pick | None:
    n, share, rare = rng.choice([20, 40, 50]), rng.choice([0.1, 0.2, 0.3, 0.4]), rng.choice([0.01, 0.02])
    count = round(n * share) + rng.choice([-3, -2, 2, 3, 4])
    if count < 2:
        return None
    return one_false(
        rng,
        {"n": n, "share": share, "count": count, "rare": rare},
        empirical=(count / n, share),
        risk=(share, count / n),
        another_sample=(round(n * share), count),
        empty=((1 - rare) ** n, 1 - n * rare),
        memorised=(share, 0),
    )


def predict_finer_grid(rng: Random) -> Numeric:
    bins, n = rng.choice([100, 200, 250]), rng.randint(12, 25)
    twos = bins // 50 * rng.randint(12, 24)
    seen = round(n * twos / bins) + rng.randint(-1, 2)
    wrong = twos - seen
    return Numeric(
        {"bins": bins, "twos": twos, "n": n, "seen": seen, "wrong": wrong},
        wrong / bins,
        mistakes={"training": 0, "all_empty": 1 - n / bins, "nothing_learnt": twos / bins},
        steps={
            "training": Numeric({}, 0, {"always_one": seen / n}),
            "wrong": Numeric({}, wrong, {"all_empty": bins - n, "nothing_learnt": twos}, exact=True),
        },
    )


def paper_risk(rng: Random) -> Numeric | None:
    w, b, name = rng.randint(2, 4), rng.randint(1, 5), rng.choice(list(LOSSES))
    x, misses = sorted(rng.sample(range(7), 4)), [rng.randint(-4, 4) for _ in range(4)]
    if min(misses) >= 0 or max(misses) <= 0:
        return None
    loss = LOSSES[name]
    guesses = [w * one + b for one in x]
    y, losses = [guess - miss for guess, miss in zip(guesses, misses, strict=True)], [loss(u) for u in misses]
    return Numeric(
        {"w": w, "b": b, "x": x, "y": y, "losses": losses, "misses": misses}
        | {"loss": say(f"problems.paper_risk.labels.{name}")},
        sum(losses) / 4,
        mistakes={"sum": sum(losses), "mean_first": loss(sum(misses) / 4)},
        steps={
            "guesses": Listed({}, guesses, {"no_shift": [w * one for one in x]}),
            "losses": Listed({}, losses, {"signed": misses}),
        },
    )


def paper_fit(rng: Random) -> Symbolic:
    n, slope = rng.randint(2, 3), rng.randint(2, 3)
    x = sorted(rng.sample(range(1, 5), n))
    y = [slope * one + rng.randint(-1, 2) for one in x]
    xx, xy, yy = (int(np.dot(*pair)) for pair in ((x, x), (x, y), (y, y)))
    total, w, penalty = f"{xx}w^2-{2 * xy}w+{yy}", {"w": (0.5, 4.0)}, {"λ": (0.1, 3.0)}
    return Symbolic(
        {"x": x, "y": y, "n": n},
        f"{xy}/({xx}+{n}λ)",
        {"no_mean": f"{xy}/({xx}+λ)", "no_penalty": f"{xy}/{xx}", "half_slope": f"{2 * xy}/({2 * xx}+{n}λ)"},
        symbols=penalty,
        steps={
            "risk": Symbolic({}, f"({total})/{n}", {"sum": total, "no_cross": f"({xx}w^2+{yy})/{n}"}, symbols=w),
            "slope": Symbolic(
                {},
                f"({2 * xx}w-{2 * xy})/{n}+2λ*w",
                {"no_penalty": f"({2 * xx}w-{2 * xy})/{n}", "inside": f"({2 * xx}w-{2 * xy}+2λ*w)/{n}"},
                symbols=w | penalty,
            ),
        },
    )


def costly_misses(rng: Random) -> Numeric | None:
    sound = [rng.randint(48, 60), rng.randint(14, 24)]
    faulty = [rng.randint(1, 3), rng.randint(3, 7), rng.randint(8, 13)]
    sound.append(100 - sum(sound) - sum(faulty))
    scrap, ship = rng.randint(2, 5), rng.choice([10, 12, 15, 20, 25, 30])
    if not 1 <= sound[2] < faulty[2]:
        return None
    good, bad = np.array(sound) / 100, np.array(faulty) / 100
    shipped, scrapped = ship * bad, scrap * good
    least = np.minimum(shipped, scrapped)
    return Numeric(
        {"good": good.tolist(), "bad": bad.tolist(), "ship": ship, "scrap": scrap, "least": least.tolist()},
        float(least.sum()),
        mistakes={
            "commoner": float(np.where(good > bad, shipped, scrapped).sum()),
            "error_rate": float(np.where(shipped < scrapped, bad, good).sum()),
        },
        steps={
            "shipped": Listed({}, shipped.tolist(), {"given_x": (shipped / (good + bad)).tolist()}),
            "scrapped": Listed({}, scrapped.tolist(), {"every_part": (scrap * (good + bad)).tolist()}),
        },
    )


PROBLEMS = by_level(
    [from_counts, training_error, false_claim], [predict_finer_grid, paper_risk], [paper_fit, costly_misses]
)
