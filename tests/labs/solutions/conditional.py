import math


def first(joint):
    return joint / joint.sum(axis=0)


def second(joint):
    rows = joint.tolist()
    totals = [math.fsum(column) for column in zip(*rows, strict=True)]
    return [[cell / total if total else math.nan for cell, total in zip(row, totals, strict=True)] for row in rows]
