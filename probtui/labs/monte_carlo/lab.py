"""An integral, estimated from given uniform numbers so that every right solution has the same result."""

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Function
from probtui.math.sampling.seeds import generator
from probtui.math.sampling.uniform_estimates import estimated_integral
from probtui.model.lab import Code, Lab, Sweep, arrays

SQUARE, BELL = Code("np.square"), Code("lambda x: np.exp(-x**2)")
UNIFORM = generator(0).random(1000)


def monte_carlo(f: Function, a: float, b: float, u: Array) -> float:
    return estimated_integral(f, a, b, u)


def no_width(f: Function, a: float, b: float, u: Array) -> float:
    return f(a + (b - a) * u).mean()


def unstretched(f: Function, a: float, b: float, u: Array) -> float:
    return (b - a) * f(u).mean()


def total(f: Function, a: float, b: float, u: Array) -> float:
    return (b - a) * f(a + (b - a) * u).sum()


def unshifted(f: Function, a: float, b: float, u: Array) -> float:
    return (b - a) * f((b - a) * u).mean()


def stretched_by_b(f: Function, a: float, b: float, u: Array) -> float:
    return (b - a) * f(a + b * u).mean()


def unsigned(f: Function, a: float, b: float, u: Array) -> float:
    return abs(b - a) * f(a + (b - a) * u).mean()


LAB = Lab(
    "monte-carlo",
    monte_carlo,
    {
        "plain": [arrays(SQUARE, 0.0, 4.0, [0.25, 0.75]), (Code("np.sin"), 0.0, 3.0, UNIFORM[:20])],
        "other_ends": [arrays(SQUARE, 1.0, 3.0, [0.1, 0.5]), (BELL, -1.0, 1.0, UNIFORM)],
        "one_point": [arrays(SQUARE, 2.0, 6.0, [0.25])],
        "reversed_ends": [arrays(SQUARE, 4.0, 0.0, [0.25, 0.75]), arrays(SQUARE, 2.0, 2.0, [0.1, 0.5])],
    },
    (no_width, unstretched, total, unshifted, stretched_by_b, unsigned),
    source=(estimated_integral,),
    sweep=Sweep(range(5, 101, 5), lambda x: (BELL, -1.0, 1.0, UNIFORM[: int(x)])),
)
