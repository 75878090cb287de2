import numpy as np


def first(start, matrix, n):
    return start @ np.linalg.matrix_power(matrix, n)


def second(start, matrix, n):
    chances, rows, states = start.tolist(), matrix.tolist(), range(len(start))
    for _ in range(n):
        chances = [sum(chances[i] * rows[i][j] for i in states) for j in states]
    return chances
