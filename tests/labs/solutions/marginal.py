import math


def first(joint):
    return joint.sum(axis=0), joint.sum(axis=1)


def second(joint):
    rows = joint.tolist()
    return [[math.fsum(column) for column in zip(*rows, strict=True)], [math.fsum(row) for row in rows]]
