import numpy as np


def first(a, b, tosses):
    counts = np.array([a, b]) + np.bincount(tosses, minlength=2)[::-1]
    return np.append(counts, counts[0] / counts.sum())


def second(a, b, tosses):
    mean, weight = a / (a + b), a + b
    for toss in tosses:
        weight += 1
        mean += (toss - mean) / weight
    return mean * weight, (1 - mean) * weight, mean
