"""The percentile interval of a mean."""

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.math.uncertainty.bootstrap import percentile_interval, resample_indices
from probtui.math.uncertainty.resampled_means import mean_interval, plausible_quantiles
from probtui.model.lab import RNG, Lab, arrays

REPEATS = 1000
ROUNDING = 1e-5


def bootstrap_interval(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    return np.array(mean_interval(xs, level, repeats, rng))


def no_replacement(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = [rng.permutation(xs).mean() for _ in range(repeats)]
    return np.quantile(means, [(1 - level) / 2, (1 + level) / 2])


def of_the_data(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    return np.quantile(xs, [(1 - level) / 2, (1 + level) / 2])


def whole_tails(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return np.quantile(means, [1 - level, level])


def fixed_level(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return np.quantile(means, [0.025, 0.975])


def percent_scale(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return np.percentile(means, [(1 - level) / 2, (1 + level) / 2])


def symmetric(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return xs.mean() + np.array([-1.96, 1.96]) * means.std()


def reflected(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return 2 * xs.mean() - np.quantile(means, [(1 + level) / 2, (1 - level) / 2])


def fixed_repeats(xs: Array, level: float, repeats: int, rng: np.random.Generator) -> Array:
    means = rng.choice(xs, (1000, len(xs))).mean(axis=1)
    return np.quantile(means, [(1 - level) / 2, (1 + level) / 2])


def _is_plausible(ends: Array, xs: Array, level: float, repeats: int, _: object) -> bool:
    if repeats == 1:
        return bool(np.ptp(ends) <= ROUNDING and xs.min() - ROUNDING <= ends[0] <= xs.max() + ROUNDING)
    # Right code crosses each limit with a chance of at most 1e-8: 3 calls × 2 ends × 2 limits make 1.2e-7 a run.
    limits = np.array([plausible_quantiles(xs, share, repeats) for share in ((1 - level) / 2, (1 + level) / 2)])
    return bool(np.all((limits[:, 0] - ROUNDING <= ends) & (ends <= limits[:, 1] + ROUNDING)))


LAB = Lab(
    "bootstrap-interval",
    bootstrap_interval,
    {
        "plain": [
            arrays([4, 4, 10], 0.8, REPEATS, RNG),
            arrays(generator(0).integers(1, 40, 12).tolist(), 0.6, REPEATS, RNG),
        ],
        "skewed": [arrays([1, 1, 2, 2, 2, 3, 3, 4, 5, 60], 0.95, REPEATS, RNG)],
        "one_repeat": [arrays([4, 4, 10], 0.8, 1, RNG)],
    },
    (no_replacement, of_the_data, whole_tails, fixed_level, percent_scale, symmetric, reflected, fixed_repeats),
    source=(mean_interval, resample_indices, percentile_interval),
    parts=("low", "high"),
    accepts=_is_plausible,
)
