def first(f, a, b, u):
    return (b - a) * f(a + (b - a) * u).mean()


def second(f, a, b, u):
    strip, area = (b - a) / len(u), 0
    for share in u.tolist():
        area += strip * f((1 - share) * a + share * b)
    return area
