import math


def first(f, xs, ps):
    return ps @ f(xs)


def second(f, xs, ps):
    return math.fsum(p * f(x) for x, p in zip(xs.tolist(), ps.tolist(), strict=True))
