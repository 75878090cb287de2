import statistics


def first(xs):
    return xs.mean(), ((xs - xs.mean()) ** 2).mean() ** 0.5


def second(xs):
    return [statistics.mean(xs.tolist()), statistics.pstdev(xs.tolist())]
