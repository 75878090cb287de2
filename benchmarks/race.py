"""The Gaussian lesson beside the same lesson on two plotting libraries, at 120×40, in interleaved runs."""

import subprocess
import sys
import time
from collections import deque
from pathlib import Path
from statistics import mean, median

from benchmarks.tables import print_table
from tests.support.terminal import PROBTUI, QUERY, REPLY, Terminal

HERE = Path(__file__).parent
PEERS = ("textual-plotext", "textual-plot")
ROUNDS = 5
SWEEP = ["right"] * 6 + ["left"] * 6
LINK_BYTES_PER_SECOND = 32_000  # 256 kbit/s
MEASURES = ["start ms", "key ms", "key bytes", "slow-link lag ms", "MiB"]


def peer_python():
    """The peers need plotext 5, so they get an environment of their own."""
    home = HERE.parent / ".venv-peers"
    if not (home / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "-q", "install", "textual", "numpy", *PEERS], check=True)
        (home / "ready").touch()
    return str(home / "bin/python")


def lag_on_slow_link(terminal):
    """Hold a key at 30 a second; return how long a slow link stays busy after the last one.

    The terminal at its far end can answer a query only when all that came before it has arrived.
    """
    terminal.answers, in_flight = False, deque()
    link_free = time.perf_counter()

    def carry_until(end):
        nonlocal link_free
        while (now := time.perf_counter()) < end:
            while in_flight and in_flight[0][0] <= now:
                terminal.send(REPLY * in_flight.popleft()[1])
            if size := terminal.read(0.002):
                link_free = max(link_free, time.perf_counter()) + size / LINK_BYTES_PER_SECOND
                in_flight.append((link_free, terminal.output[-size:].count(QUERY)))

    for key in SWEEP * 2:
        terminal.send(key)
        released = time.perf_counter()
        carry_until(released + 1 / 30)
    carry_until(released + 3)
    return link_free - released


def measure(command):
    with Terminal(command) as terminal:
        start = terminal.wait_until_drawn()
        bursts = [terminal.press(key, quiet=0.08) for key in SWEEP]
        key_time, key_size = median(burst.seconds for burst in bursts), mean(burst.size for burst in bursts)
        return 1000 * start, 1000 * key_time, float(key_size), 1000 * lag_on_slow_link(terminal), terminal.memory_mib


def run():
    commands = {"probtui": [PROBTUI, "open", "gaussian"]}
    commands |= {name: [peer_python(), str(HERE / "peer.py"), name] for name in PEERS}
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    medians = {name: list(map(median, zip(*(one[name] for one in rounds), strict=True))) for name in commands}
    ratios = [f"{min(peers) / ours:.2f}" for ours, *peers in zip(*medians.values(), strict=True)]
    rows = [[name, *row] for name, row in medians.items()]
    print_table("The race", ["", *MEASURES], [*rows, ["better peer ÷ probtui", *ratios]])
