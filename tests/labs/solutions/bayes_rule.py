from fractions import Fraction


def first(prior, likelihood):
    return prior * likelihood / (prior @ likelihood)


def second(prior, likelihood):
    joint = [Fraction(p) * Fraction(chance) for p, chance in zip(prior, likelihood, strict=True)]
    return [float(one / sum(joint)) for one in joint]
