"""The Gaussian lesson beside the same lesson on two plotting libraries, at 120×40, in interleaved runs."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median

from benchmarks.tables import print_table
from tests.support.terminal import PROBTUI, Terminal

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
    """Hold a key at 30 a second; return how long a slow link stays busy after the last one."""
    link_free = released = time.perf_counter()

    def carry(timeout):
        nonlocal link_free
        size = terminal.read(timeout)
        if size:
            link_free = max(link_free, time.perf_counter()) + size / LINK_BYTES_PER_SECOND
        return size

    for key in SWEEP * 2:
        terminal.send(key)
        released = time.perf_counter()
        while (left := released + 1 / 30 - time.perf_counter()) > 0:
            carry(left)
    while carry(0.3) and time.perf_counter() < released + 5:
        pass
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
