"""The CP-SAT engine on the 30 standard sets, beside the release's and a plain CP-SAT model.

    python -m benchmarks.dragon_cpsat [--release PYTHON] [--seeds FIRST LAST] [--quick] [PART ...]

A part is a family of sets, or `plain`. Times include building the models.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from ortools.sat.python import cp_model

from benchmarks.peers import peers
from benchmarks.peers.make_set import FAMILIES, make_set

# It uses only names that the release has too.
SOLVE_EACH = """
import json, sys
from tabletop.puzzles.snap import parse_puzzle
from tabletop.solver import Settings
from tabletop.solver.dragon import solve
texts, limit = json.load(sys.stdin)
settings = Settings(engine="cpsat", workers=2, time_limit=limit)
results = [solve(parse_puzzle(text).puzzle, settings) for text in texts]
print(json.dumps([(result.status == "solved", min(result.seconds, limit)) for result in results]))
"""


@contextmanager
def cpu_cap(seconds, on_cap):
    """A cap on CPU time, so that other load on the machine does not change who is solved."""
    started, done = time.process_time(), threading.Event()

    def watch():
        while not done.wait(0.05):
            if time.process_time() - started > seconds:
                on_cap()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield lambda: min(time.process_time() - started, seconds)
    finally:
        done.set()
        watcher.join()


def plain(text, cap):
    solver, puzzle = cp_model.CpSolver(), peers.read_set(text)
    with (
        patch.object(cp_model, "CpSolver", lambda: solver),
        cpu_cap(cap, solver.stop_search) as spent,
    ):
        layout, _ = peers.cpsat(*puzzle, 100 * cap)
        return bool(layout) and peers.is_solution(*puzzle, layout), spent()


def engine_cells(python, texts, limit):
    """The sets solved, their total seconds, and the slowest."""
    done = subprocess.run(
        [python, "-c", SOLVE_EACH],
        input=json.dumps([texts, limit]),
        cwd=tempfile.gettempdir(),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    solved, seconds = zip(*json.loads(done.stdout), strict=True)
    return f"{sum(solved)} of {len(texts)} | {sum(seconds):.1f} | {max(seconds):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*FAMILIES, "plain"])
    parser.add_argument("--release", help="a Python that has the release installed")
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 6), metavar=("FIRST", "LAST"))
    parser.add_argument("--quick", action="store_true", help="one set of each family, 2 s each")
    options = parser.parse_args()
    if strangers := set(options.parts) - {*FAMILIES, "plain"}:
        parser.error(f"unknown parts: {', '.join(sorted(strangers))}")
    first, last = options.seeds
    seeds, limit = ([first], 2) if options.quick else (range(first, last + 1), 10)
    pythons = [*filter(None, [options.release]), sys.executable]
    columns = ["release: solved", "seconds", "slowest", "now: solved", "seconds", "slowest"]
    print("| family | " + " | ".join(columns[-3 * len(pythons) :]) + " |")
    print("|---" * (1 + 3 * len(pythons)) + "|")
    for family in (part for part in options.parts if part in FAMILIES):
        texts = [make_set(family, seed) for seed in seeds]
        cells = " | ".join(engine_cells(python, texts, limit) for python in pythons)
        print(f"| {family} | {cells} |", flush=True)
    if "plain" in options.parts:
        runs = [plain(make_set(family, seed), limit / 2) for family in FAMILIES for seed in seeds]
        solved = f"{sum(ok for ok, _ in runs)} of {len(runs)}"
        print(f"\nThe plain model solves {solved}, in {limit / 2:g} CPU seconds each.")


if __name__ == "__main__":
    main()
