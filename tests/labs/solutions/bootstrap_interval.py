import random
import statistics

import numpy as np


def first(xs, level, repeats, rng):
    means = rng.choice(xs, (repeats, len(xs))).mean(axis=1)
    return np.percentile(means, [50 * (1 - level), 50 * (1 + level)])


def second(xs, level, repeats, rng):
    source, values = random.Random(rng.random()), xs.tolist()
    means = sorted(statistics.fmean(source.choices(values, k=len(values))) for _ in range(repeats))
    cut = int(repeats * (1 - level) / 2)
    return means[cut], means[-1 - cut]
