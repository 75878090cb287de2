"""Problems: Least squares."""

from random import Random

from probtui.math.estimation.line_fit import least_squares, total_loss
from probtui.math.numerics.arrays import floats
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks
from probtui.model.phrase import say
from probtui.model.problem import Domain, Estimate, Listed, Numeric, Pick, Symbolic


def with_whole_mean(rng: Random, count: int) -> tuple[int, ...]:
    values = [rng.randint(1, 9) for _ in range(count - 1)]
    return (*values, rng.choice([last for last in range(1, 10) if (sum(values) + last) % count == 0]))


def squared_loss(rng: Random) -> Numeric:
    x, y = tuple(sorted(rng.sample(range(6), 3))), with_whole_mean(rng, 3)
    slope, intercept = rng.choice([1, 2]), rng.randint(1, 3)
    residuals = floats(y) - (slope * floats(x) + intercept)
    loss, sizes = (float(total_loss(floats(x), floats(y), slope, intercept, power)) for power in (2, 1))
    settings = {"x": x, "y": y, "slope": slope, "intercept": intercept}
    numbers = {**settings, "residuals": residuals.tolist(), "squares": (residuals**2).tolist()}
    mistakes = {"absolute": sizes, "sum_first": float(residuals.sum() ** 2), "mean": loss / len(x)}
    return Numeric(numbers, loss, mistakes, demo=settings)


def slope_by_eye(rng: Random) -> Estimate | None:
    unit, trend, x = rng.choice([1, 10]), rng.choice([-1, 1]) * rng.uniform(0.8, 3.8), range(11)
    y = [round(unit * (20 + trend * (place - 5) + rng.uniform(-3, 3))) for place in x]
    if min(y) < 0 or max(y) > 40 * unit:
        return None
    slope = float(least_squares(floats(x), floats(y))[0])
    figure = Plot(
        Axis(0, 10, "x", whole=True),
        Axis(0, 40 * unit, "y"),
        [Marks(x, y)],
        about=say("problems.slope_by_eye.labels.about", y=y),
    )
    numbers = {"y": y, "rise": 10 * slope}
    return Estimate(numbers, slope, {"sign": -slope, "rise": 10 * slope}, within=0.5 * unit, figure=figure)


def false_claim(rng: Random) -> Pick | None:
    # With these, the squared distance at right angles to the line is whole too.
    w, miss = rng.choice([(2, 5), (2, 10), (3, 10), (7, 10)])
    b, mean_x, x, rest = rng.randint(2, 9), rng.randint(2, 8), rng.randint(1, 6), rng.choice([-3, -2, -1, 1, 2, 3])
    loss, total = rng.choice([40, 80, 120, 160]), rng.choice([400, 500, 800])
    numbers = {"w": w, "b": b, "mean_x": mean_x, "loss": loss, "total": total, "rest": rest}
    return one_false(
        rng,
        {**numbers, "x": x, "y": w * x + b + miss, "miss": miss},
        means=(w * mean_x + b, w * mean_x),
        sum_zero=(-rest, rest),
        gaussian=(loss / 8, loss / 4),
        perpendicular=(miss**2, miss**2 / (1 + w**2)),
        explained=(1 - loss / total, loss / total),
    )


def best_slope(rng: Random) -> Numeric:
    # Unevenly spaced, or the line through the end points would often have the best slope.
    start, gaps = rng.randint(0, 3), rng.choice([(0, 1, 2, 5), (0, 3, 4, 5), (0, 1, 4, 7), (0, 3, 6, 7)])
    lists = {"x": tuple(start + gap for gap in gaps), "y": with_whole_mean(rng, 4)}
    x, y = floats(lists["x"]), floats(lists["y"])
    dx, dy = x - x.mean(), y - y.mean()
    sxy, sxx = float(dx @ dy), float(dx @ dx)
    numbers = {"mean_x": x.mean(), "mean_y": y.mean(), "sxy": sxy, "sxx": sxx}
    return Numeric(
        {**lists, **numbers, "products": (dx * dy).tolist(), "squares": (dx**2).tolist()},
        sxy / sxx,
        mistakes={"uncentred": float(x @ y / (x @ x)), "ends": float((y[-1] - y[0]) / (x[-1] - x[0]))},
        steps={
            "products": Numeric({}, sxy, {"uncentred": float(x @ y), "mean": sxy / 4}, lesson="covariance"),
            "squares": Numeric({}, sxx, {"uncentred": float(x @ x), "mean": sxx / 4}, lesson="variance"),
        },
        demo=lists,
    )


def predict_shift(rng: Random) -> Listed:
    w, b = rng.choice([-3, -2, -1.5, 0.5, 1.5, 2, 3, 4]), rng.randint(1, 12)
    factor, shift, centre = rng.choice([2, 3, 5, 10]), rng.randint(2, 9), rng.randint(2, 8)
    slope, lifted = factor * w, factor * b + shift
    return Listed(
        {"w": w, "b": b, "factor": factor, "shift": shift, "centre": centre, "slope": slope, "lifted": lifted},
        [slope, lifted + slope * centre],
        mistakes={"sign": [slope, lifted - slope * centre], "unmoved": [slope, lifted]},
        steps={
            "new_y": Listed(
                {}, [slope, lifted], {"slope_shifted": [slope + shift, lifted], "unscaled": [slope, b + shift]}
            )
        },
    )


def from_summaries(rng: Random) -> Numeric:
    mean_x, mean_y = rng.randint(52, 64), rng.randint(52, 64)
    sd_x, sd_y = rng.sample([5, 8, 10, 12], 2)
    rho, gap = rng.choice([0.4, 0.5, 0.6, 0.7, 0.8]), rng.choice([-1, 1]) * rng.randint(sd_x, 2 * sd_x)
    covariance, slope = rho * sd_x * sd_y, rho * sd_y / sd_x
    numbers = {"mean_x": mean_x, "mean_y": mean_y, "sd_x": sd_x, "sd_y": sd_y, "rho": rho, "score": mean_x + gap}
    return Numeric(
        {**numbers, "covariance": covariance, "slope": slope},
        mean_y + slope * gap,
        mistakes={"same_z": mean_y + sd_y / sd_x * gap, "correlation": mean_y + rho * gap},
        steps={
            "covariance": Numeric({}, covariance, {"variances": rho * (sd_x * sd_y) ** 2}, lesson="covariance"),
            "slope": Numeric({}, slope, {"reversed": covariance / sd_y**2, "by_sd": covariance / sd_x}),
        },
    )


def two_gauges(rng: Random) -> Symbolic:
    (first, second), sd = rng.sample(range(2, 8), 2), rng.randint(2, 5)
    readings: dict[str, Domain] = {"u": (2, 20), "v": (2, 20)}

    def weighted(ratio: int) -> str:
        """The best slope when the first square counts `ratio` times as much as the second."""
        return f"({ratio * first}u+{second}v)/{ratio * first**2 + second**2}"

    one, other = f"(u-{first}w)^2", f"(v-{second}w)^2"
    nll = Symbolic(
        {},
        f"{one}/2+{other}/{2 * sd**2}",
        {"equal": f"{one}/2+{other}/2", "sds": f"{one}/2+{other}/{2 * sd}", "no_two": f"{one}+{other}/{sd**2}"},
        symbols={"w": (1, 4), **readings},
        lesson="nll",
    )
    return Symbolic(
        {"first": first, "second": second, "sd": sd, "variance": sd**2},
        weighted(sd**2),
        {"equal": weighted(1), "sds": weighted(sd), "ratios": f"(u/{first}+v/{second})/2"},
        symbols=readings,
        steps={"nll": nll},
    )


PROBLEMS = by_level(
    [squared_loss, slope_by_eye, false_claim], [best_slope, predict_shift], [from_summaries, two_gauges]
)
