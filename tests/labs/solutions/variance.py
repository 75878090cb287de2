import statistics


def first(xs):
    return ((xs - xs.mean()) ** 2).mean()


def second(xs):
    return statistics.pvariance(xs.tolist())
