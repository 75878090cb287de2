"""Problems: PMF, PDF and CDF."""

from itertools import accumulate
from random import Random

from probtui.math.distributions import Uniform
from probtui.math.distributions.densities import Floored
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def height_times_width(rng: Random) -> Numeric:
    length = rng.choice([0.1, 0.2, 0.25, 0.5, 4, 5])
    a, b = (round(length * tenths / 10, 3) for tenths in sorted(rng.sample(range(1, 10), 2)))
    flat = Uniform(0, length)
    return Numeric(
        {"length": length, "a": a, "b": b, "density": 1 / length},
        flat.between(a, b),
        mistakes={"height": 1 / length, "width": b - a, "from_zero": float(flat.cdf(b))},
        demo={"shape": "narrow", "a": a, "b": b} if length == 0.1 else {},
    )


def both_ends(rng: Random) -> Numeric:
    cdf = [total / 100 for total in accumulate(rng.sample([5, 10, 20, 25, 40], 5))]
    a, b = sorted(rng.sample(range(2, 6), 2))
    before, at_a, before_b, at_b = cdf[a - 2], cdf[a - 1], cdf[b - 2], cdf[b - 1]
    table = {f"f{x}": level for x, level in enumerate(cdf, 1)}
    return Numeric(
        {**table, "a": a, "b": b, "previous": a - 1, "before": before, "at_b": at_b},
        at_b - before,
        mistakes={"without_a": at_b - at_a, "without_b": before_b - before, "only_b": at_b},
    )


def with_the_jump(rng: Random) -> Numeric:
    below, above = rng.choice([(1, 3), (1, 4), (2, 3), (2, 6), (3, 5), (3, 7), (4, 6)])
    b, variable = rng.randint(1, above - 1), Floored(Uniform(-below, above), floor=0)
    atom, area = variable.point_probability(0), variable.z.between(0, b)
    return Numeric(
        {"low": -below, "high": above, "b": b, "atom": atom, "area": area, "length": below + above},
        variable.between(0, b),
        mistakes={"no_jump": area, "rescaled": b / above},
    )


PROBLEMS = by_level(
    [
        height_times_width,
        both_ends,
        with_the_jump,
        spot_the_false_claim(
            true=["above_one", "never_falls", "slope", "every_variable"], false=["bins_converge", "height", "any_ends"]
        ),
    ],
    [],
    [],
)
