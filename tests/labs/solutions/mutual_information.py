import math

import numpy as np


def first(joint):
    product, happens = joint.sum(axis=1, keepdims=True) * joint.sum(axis=0), joint > 0
    return (joint[happens] * np.log(joint[happens] / product[happens])).sum()


def second(joint):
    def entropy(chances):
        return -sum(p * math.log(p) for p in chances if p)

    return entropy(map(sum, joint)) + entropy(map(sum, joint.T)) - entropy(joint.flat)
