"""Problems: Matrices."""

from random import Random

from probtui.math.refreshers.matrices import apply, determinant, transpose
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic

ENTRIES = (-3, -2, -1, 1, 2, 3, 4, 5)


def named(matrix: list[int]) -> dict[str, int]:
    return dict(zip("abcd", matrix, strict=True))


def times_vector(rng: Random) -> Listed:
    matrix, (x, y) = rng.choices(ENTRIES, k=4), rng.sample(ENTRIES, 2)
    mistakes = {"columns": apply(transpose(matrix), (x, y)).tolist(), "diagonal": [matrix[0] * x, matrix[3] * y]}
    demo = {"matrix": tuple(matrix)}
    return Listed({**named(matrix), "x": x, "y": y}, apply(matrix, (x, y)).tolist(), mistakes, demo=demo)


def new_area(rng: Random) -> Numeric | None:
    matrix, area = rng.choices(ENTRIES, k=4), rng.randint(2, 9)
    (a, b, c, d), det = matrix, determinant(matrix)
    if not det:
        return None
    mistakes = {"added": abs(a * d + b * c) * area, "factor": abs(det)} | ({"signed": det * area} if det < 0 else {})
    return Numeric(
        {**named(matrix), "area": area, "det": det}, abs(det) * area, mistakes, demo={"matrix": tuple(matrix)}
    )


def undo_map(rng: Random) -> Listed | None:
    matrix, source = rng.choices(ENTRIES, k=4), rng.sample(ENTRIES, 2)
    (a, b, c, d), det, (u, v) = matrix, determinant(matrix), apply(matrix, source).tolist()
    if not det:
        return None
    return Listed(
        {**named(matrix), "u": u, "v": v, "det": det},
        source,
        {"forward": apply(matrix, (u, v)).tolist(), "undivided": [det * x for x in source]},
        steps={"det": Numeric({}, det, {"added": a * d + b * c})},
    )


def quadratic_form(rng: Random) -> Symbolic:
    matrix = a, b, c, d = [rng.randint(2, 6) for _ in range(4)]
    xy = {"x": (0.5, 2.0), "y": (0.5, 2.0)}
    return Symbolic(
        named(matrix),
        f"{a}x^2+{b + c}x*y+{d}y^2",
        {"diagonal": f"{a}x^2+{d}y^2", "one_cross": f"{a}x^2+{b}x*y+{d}y^2"},
        symbols=xy,
        steps={"top": Symbolic({}, f"{a}x+{b}y", {"column": f"{a}x+{c}y"}, symbols=xy)},
    )


def both_eigenvalues(rng: Random) -> Listed | None:
    small, large = sorted(rng.sample(range(-4, 9), 2))
    a, b = rng.randint(-2, 6), rng.choice([1, 2, 3])
    trace, det = small + large, small * large
    d = trace - a
    c, remainder = divmod(a * d - det, b)
    if remainder or not 0 < abs(c) < 10:
        return None
    return Listed(
        {**named([a, b, c, d]), "trace": trace, "det": det},
        [large, small],
        {"diagonal": sorted([a, d], reverse=True), "signs": [-small, -large]},
        steps={"det": Numeric({}, det, {"added": a * d + b * c})},
        demo={"matrix": (a, b, c, d)},
    )


def long_run(rng: Random) -> Numeric:
    young, mature, survive = rng.randint(2, 6), rng.choice([0.2, 0.3, 0.4, 0.5]), rng.choice([0.5, 0.6, 0.7, 0.8])
    births = young * mature
    growth = (survive + (survive**2 + 4 * births) ** 0.5) / 2
    return Numeric(
        {"young": young, "mature": mature, "survive": survive, "births": births, "growth": growth},
        young / growth,
        {"one_year": young, "inverted": growth / young},
        steps={
            "matrix": Listed({}, [0, young, mature, survive], {"transposed": [0, mature, young, survive]}),
            "growth": Numeric({}, growth, {"negative": survive - growth, "summed": survive + births}),
        },
    )


PROBLEMS = by_level([times_vector, new_area], [undo_map, quadratic_form, both_eigenvalues], [long_run])
