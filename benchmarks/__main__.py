import argparse
import os
import tempfile

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import commands, keys, navigation, race

PARTS = {"race": race.run, "keys": keys.run, "navigation": navigation.run, "commands": commands.run}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
for part in parser.parse_args().parts or PARTS:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PROBTUI_HOME"] = home
        PARTS[part]()
