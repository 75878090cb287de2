import argparse
import os
import tempfile

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import commands, experiments, keys, models, navigation, race, steps, tools

# A child's peak memory counts that of this process, so the commands go before it has grown.
PARTS = {
    "commands": commands.run,
    "experiments": experiments.run,
    "models": models.run,
    "race": race.run,
    "navigation": navigation.run,
    "keys": keys.run,
    "steps": steps.run,
    "tools": tools.run,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
for part in parser.parse_args().parts or PARTS:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PROBTUI_HOME"] = home
        PARTS[part]()
