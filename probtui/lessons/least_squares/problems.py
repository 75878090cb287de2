"""Problems: Least squares."""

from random import Random

from probtui.math.estimation.line_fit import least_squares, total_loss
from probtui.math.numerics.arrays import Array, floats
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def few_points(rng: Random) -> tuple[Array, Array, dict[str, tuple[int, ...]]]:
    """Three points whose means are whole."""
    start, step = rng.randint(0, 2), rng.randint(1, 2)
    y = [rng.randint(1, 9), rng.randint(1, 9)]
    y.append(rng.choice([last for last in range(1, 10) if (sum(y) + last) % 3 == 0]))
    lists = {"x": (start, start + step, start + 2 * step), "y": tuple(y)}
    return floats(lists["x"]), floats(y), lists


def squared_loss(rng: Random) -> Numeric:
    x, y, lists = few_points(rng)
    line = {"slope": rng.choice([1, 2]), "intercept": rng.randint(1, 3)}
    residuals = y - (line["slope"] * x + line["intercept"])
    loss, sizes = (float(total_loss(x, y, line["slope"], line["intercept"], power)) for power in (2, 1))
    numbers = {**lists, **line, "residuals": residuals.tolist(), "squares": (residuals**2).tolist()}
    mistakes = {"absolute": sizes, "sum_first": float(residuals.sum() ** 2), "mean": loss / len(x)}
    return Numeric(numbers, loss, mistakes, demo={**lists, **line})


def best_slope(rng: Random) -> Numeric:
    # Unevenly spaced, or the line through the end points would always have the best slope.
    start, y = rng.randint(0, 2), few_points(rng)[1]
    x = start + floats(rng.choice([(0, 1, 5), (0, 4, 5)]))
    dx, dy = x - x.mean(), y - y.mean()
    lists = {"x": tuple(x.tolist()), "y": tuple(y.tolist())}
    numbers = {**lists, "mean_x": x.mean(), "mean_y": y.mean(), "sxy": float(dx @ dy), "sxx": float(dx @ dx)}
    mistakes = {"uncentred": float(x @ y / (x @ x)), "ends": float((y[-1] - y[0]) / (x[-1] - x[0]))}
    return Numeric(numbers, float(least_squares(x, y)[0]), mistakes, demo=lists)


def predict_shift(rng: Random) -> Pick:
    return Pick({"shift": rng.randint(2, 5)}, "intercept", ["intercept", "slope", "r_squared", "nothing"])


PROBLEMS = by_level(
    [
        squared_loss,
        best_slope,
        predict_shift,
        spot_the_false_claim(
            true=["means", "sum_zero", "gaussian", "outlier"], false=["perpendicular", "no_relation", "most_points"]
        ),
    ],
    [],
    [],
)
