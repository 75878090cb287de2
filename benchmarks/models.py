"""`calc`'s models beside icepool and Lea, in one process, and the large ones from a cold start."""

import math
import multiprocessing
import sys
import time
from functools import reduce
from random import Random
from statistics import median

from benchmarks.commands import timed
from benchmarks.tables import print_table
from tests.support.terminal import PROBTUI

PATIENCE = 4  # Seconds for a peer


def dice(count, faces, least):
    def with_icepool(icepool):
        return (count @ icepool.Die(range(1, faces + 1)) >= least).probability(True)

    def with_lea(lea):
        return lea.P(lea.interval(1, faces).times(count) >= least)

    return f"S ~ sum({count}, die({faces})); P(S >= {least})", with_icepool, with_lea


def best_of(count, faces):
    return (
        f"M ~ max({count}, die({faces})); E[M]",
        lambda icepool: icepool.Die(range(1, faces + 1)).highest(count, 1).mean(),
        lambda lea: lea.max_of(*lea.interval(1, faces).new(count), fast=True).mean(),
    )


def random_count(most):
    def with_lea(lea):
        sums = {count: lea.interval(1, 6).times(count) for count in range(1, most + 1)}
        return lea.P(lea.interval(1, most).switch(sums) > 2 * most)

    return (
        f"N ~ die({most}); S ~ sum(N, die(6)); P(S > {2 * most})",
        lambda icepool: (icepool.d(most) @ icepool.Die(range(1, 7)) > 2 * most).probability(True),
        with_lea,
    )


def products(faces):
    def with_lea(lea):
        a, b, c = lea.interval(1, faces).new(3)
        return lea.P(((a * b + c) % 7 == 0).given(a > c))

    def with_icepool(icepool):
        def outcome(a, b, c):
            return (a * b + c) % 7 == 0 if a > c else icepool.Reroll

        return icepool.map(outcome, *[icepool.d(faces)] * 3).probability(True)

    return f"A, B, C ~ die({faces}); P((A*B + C) mod 7 = 0 | A > C)", with_icepool, with_lea


def which_die(most):
    def with_lea(lea):
        size = lea.interval(1, most)
        first, second = (size.switch({n: lea.interval(1, n) for n in range(1, most + 1)}) for _ in range(2))
        return second.given(first == 5).mean()

    def with_icepool(icepool):
        seen = icepool.d(most).map(lambda n: icepool.d(n).map(lambda first: (n, first)))
        sizes = seen.map(lambda pair: pair[0] if pair[1] == 5 else icepool.Reroll, star=False)
        return sizes.map(lambda n: icepool.d(n)).mean()

    return f"N ~ die({most}); A, B ~ die(N); E[B | A = 5]", with_icepool, with_lea


def cards(count, pack):
    def with_lea(lea):
        return lea.P(lea.interval(1, pack).draw(count, sorted=True).map(sum) > least)

    faces, least = ", ".join(str(face) for face in range(1, pack + 1)), count * (pack // 2 + 1)
    return (
        f"S ~ sum({count}, draw({{{faces}}})); P(S > {least})",
        lambda icepool: (icepool.Deck(range(1, pack + 1)).deal(count).sum() > least).probability(True),
        with_lea,
    )


def chain(steps, is_filtered=False):
    """The peers get the same model, or else a forward filter that is written out for them."""
    seen = [Random(step).random() < 0.4 for step in range(steps)]

    def with_icepool(icepool):
        def grown(path):
            state = icepool.coin(9 if path[-1] else 2, 10)
            return state.map(lambda x: icepool.coin(7 if x else 1, 10).map(lambda y: (*path, y, x)))

        joint = reduce(lambda die, _: die.map(grown, star=False), seen, icepool.coin(1, 2).map(lambda x: (x,)))
        return joint.map(lambda x: x[-1] if list(x[1::2]) == seen else icepool.Reroll, star=False).probability(True)

    def with_lea(lea):
        state, evidence = lea.event(0.5), []
        for sign in seen:
            state = lea.if_(state, lea.event(0.9), lea.event(0.2))
            evidence.append(lea.if_(state, lea.event(0.7), lea.event(0.1)) == sign)
        return lea.P(state.given(*evidence))

    def filtered_with_icepool(icepool):
        state = icepool.coin(1, 2)
        for sign in seen:
            state = state.map(lambda x: icepool.coin(9 if x else 2, 10))
            shown = state.map(lambda x: icepool.coin(7 if x else 1, 10).map(lambda y: (x, y)))
            state = shown.map(lambda pair, sign=sign: pair[0] if pair[1] == sign else icepool.Reroll, star=False)
        return state.probability(True)

    def filtered_with_lea(lea):
        state = lea.event(0.5)
        for sign in seen:
            state = lea.if_(state, lea.event(0.9), lea.event(0.2))
            state = state.given(lea.if_(state, lea.event(0.7), lea.event(0.1)) == sign).new()
        return lea.P(state)

    lines = [f"X{t} ~ Ber(.9 if X{t - 1} else .2); Y{t} ~ Ber(.7 if X{t} else .1)" for t in range(1, steps + 1)]
    observed = ", ".join(f"Y{t} = {sign:d}" for t, sign in enumerate(seen, 1))
    peers = (filtered_with_icepool, filtered_with_lea) if is_filtered else (with_icepool, with_lea)
    return "; ".join(["X0 ~ Ber(.5)", *lines, f"P(X{steps} | {observed})"]), *peers


def network(size):
    """Each node has two of the six before it as parents."""
    rng = Random(size)
    parents = [rng.sample(range(max(node - 6, 0), node), min(node, 2)) for node in range(size)]

    def with_icepool(icepool):
        def grown(state, node):
            chance = 1 + 4 * sum(state[parent] for parent in parents[node])
            return icepool.coin(chance, 10).map(lambda x: (*state, x))

        joint = reduce(
            lambda die, n: die.map(lambda state: grown(state, n), star=False), range(size), icepool.Die([()])
        )
        return joint.map(lambda x: x[0] if x[-1] and x[-2] else icepool.Reroll, star=False).probability(True)

    def with_lea(lea):
        nodes = []
        for above in parents:
            count = sum((nodes[parent] for parent in above), lea.vals(0))
            nodes.append(count.switch({on: lea.event((1 + 4 * on) / 10) for on in range(3)}))
        return lea.P(nodes[0].given(nodes[-1] & nodes[-2]))

    lines = [f"V{n} ~ Ber(.1{''.join(f' + .4 V{parent}' for parent in above)})" for n, above in enumerate(parents)]
    return "; ".join([*lines, f"P(V0 | V{size - 1}, V{size - 2})"]), with_icepool, with_lea


MODELS = {
    "3 dice": dice(3, 6, 12), "30 dice": dice(30, 6, 110), "100 dice": dice(100, 6, 360),
    "40 dice of 20 faces": dice(40, 20, 450), "1,000 dice": dice(1000, 6, 3600), "best of 20": best_of(20, 100),
    "a random number of dice": random_count(30),
    "three 30-sided dice": products(30),
    "which of 100 dice": which_die(100), "7 of 20 cards": cards(7, 20), "13 of 52 cards": cards(13, 52),
    "6-step hidden chain": chain(6), "10-step hidden chain": chain(10), "100-step hidden chain": chain(100),
    "100-step hidden chain, peers given a filter": chain(100, is_filtered=True),
    "10-node net": network(10), "13-node net": network(13), "20-node net": network(20),
}  # fmt: skip
LARGE = ("1,000 dice", "100-step hidden chain", "20-node net")


def _measure(name, solver, results):
    """The first run after a small one, as the peers keep results from one run to the next."""
    if solver == 0:
        from probtui.calc.calculation import Calculation
        from probtui.calc.statements import statements_of

        def solve(model):
            return next(Calculation().answers(list(statements_of(model[0])))).estimate.value
    else:
        peer = __import__("icepool" if solver == 1 else "lea")

        def solve(model):
            return model[solver](peer)

    sys.setrecursionlimit(20_000)  # icepool adds its dice recursively
    solve(dice(2, 3, 4))
    start = time.perf_counter()
    value = float(solve(MODELS[name]))
    results.put((1000 * (time.perf_counter() - start), value))


def measured(name, solver):
    times = []
    while len(times) < 3 and sum(times) < 3000:
        results = multiprocessing.SimpleQueue()
        (process := multiprocessing.Process(target=_measure, args=(name, solver, results))).start()
        process.join(PATIENCE)
        process.kill()
        if process.exitcode == 1:
            raise SystemExit(f"{name} failed")
        if results.empty():
            return math.inf, None
        milliseconds, value = results.get()
        times.append(milliseconds)
    return median(times), value


def run():
    rows = []
    for name in MODELS:
        (ours, value), *peers = (measured(name, solver) for solver in range(3))
        if not all(theirs is None or math.isclose(value, theirs, rel_tol=1e-9) for _, theirs in peers):
            raise SystemExit(f"{name}: the answers differ: {value}, {peers}")
        rows.append([name, ours, *(ms for ms, _ in peers), min(ms for ms, _ in peers) / ours])
    header = ["model", "ms", "icepool", "Lea", "better ÷ ours"]
    print_table("calc beside icepool and Lea", header, sorted(rows, key=lambda row: row[-1]))
    rows = [[name, median(timed([PROBTUI, "calc", MODELS[name][0]])[0] for _ in range(5))] for name in LARGE]
    print_table("Large models, with start-up", ["model", "ms"], rows, worst=1)
