import statistics

import numpy as np


def first(x, y):
    design = np.column_stack([x, np.ones_like(x)])
    return np.linalg.solve(design.T @ design, design.T @ y)


def second(x, y):
    return statistics.linear_regression(x.tolist(), y.tolist())
