import statistics

import numpy as np


def first(data):
    return np.cov(data, rowvar=False, bias=True)


def second(data):
    columns, variance = data.T, statistics.pvariance
    return [[(variance((x + y).tolist()) - variance((x - y).tolist())) / 4 for y in columns] for x in columns]
