"""Problems: The data distribution."""

from random import Random

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import marginal_y
from probtui.math.tables.labelled_data import (
    commonest_label,
    error_rate,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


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


def predict_finer_grid(rng: Random) -> Pick:
    n, bins = rng.choice([15, 20, 30]), rng.choice([4, 5, 10])
    options = ["overfits", "both_fall", "training_rises", "truth_changes"]
    return Pick({"n": n, "bins": bins}, "overfits", options, demo={"n": n, "bins": bins})


PROBLEMS = by_level(
    [
        from_counts,
        training_error,
        predict_finer_grid,
        spot_the_false_claim(
            true=["discrete_model", "marginal", "another_sample", "unknown_risk"],
            false=["is_truth", "zero_risk", "empty"],
        ),
    ],
    [],
    [],
)
