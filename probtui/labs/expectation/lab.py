"""The expectation of a function of a discrete variable."""

import numpy as np

from probtui.math.moments import summaries
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Function
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Code, Lab, Sweep, arrays

SQUARE = Code("np.square")


def expectation(f: Function, xs: Array, ps: Array) -> float:
    return summaries.expectation(f(xs), ps)


def unweighted(f: Function, xs: Array, ps: Array) -> float:
    return f(xs).mean()


def divided_again(f: Function, xs: Array, ps: Array) -> float:
    return (ps * f(xs)).mean()


def f_of_mean(f: Function, xs: Array, ps: Array) -> float:
    return float(f(ps @ xs))


def no_f(f: Function, xs: Array, ps: Array) -> float:
    return float(ps @ xs)


def f_of_products(f: Function, xs: Array, ps: Array) -> float:
    return f(ps * xs).sum()


LAB = Lab(
    "expectation",
    expectation,
    {
        "plain": [
            arrays(SQUARE, [1, 3], [0.75, 0.25]),
            (SQUARE, generator(0).normal(size=6), generator(1).dirichlet(np.ones(6))),
        ],
        "other_functions": [
            arrays(Code("lambda x: 2 * x + 1"), [-4, 0, 1], [0.5, 0.3, 0.2]),
            arrays(Code("np.log"), [1, 10], [0.9, 0.1]),
        ],
        "zeros": [arrays(SQUARE, [2, 100], [1, 0])],
        "rare_prize": [arrays(Code("lambda x: x"), [-1, 1e9], [1 - 1e-8, 1e-8])],
    },
    (unweighted, divided_again, f_of_mean, no_f, f_of_products),
    source=(summaries.expectation,),
    sweep=Sweep(np.linspace(0, 1, 11).tolist(), lambda x: arrays(SQUARE, [1, 3], [1 - x, x])),
)
