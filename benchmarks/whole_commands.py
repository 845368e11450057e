"""Whole commands, in CPU time of the process and its children, beside the release's.

    python -m benchmarks.whole_commands --release PYTHON [--quick] [warm] [first] [baseline]

A first run has an empty kernel cache. `baseline` needs gcc.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.peers import peers
from benchmarks.peers.make_set import FAMILIES, make_set

ROOT = Path(__file__).parent.parent
CAP = 10.0
STOPS = ["NY", "FL", "TX", "MT", "ME", "KS", "MI"]
TICKETS = ["train 2", "train 3", "train 4", "plane", "plane to TX"]


def route(stops, tickets):
    cards = [("--visit", stop) for stop in stops] + [("--ticket", ticket) for ticket in tickets]
    return ["trip", "route", "--from", "CA", *(word for card in cards for word in card)]


CHECK = ["game", "check", "examples/snap.json"]
JOBS = {
    "3x3 `solve`": ["dragon", "solve", "examples/animals.tiles"],
    "3x3 `count`": ["dragon", "count", "examples/animals.tiles"],
    "a route of 4 attractions": route(STOPS[:4], TICKETS[:2]),
    "36 tiles": ["dragon", "solve", "examples/dragons.tiles"],
    "a Nutcracker plan": ["sled", "plan", "nutcracker", "--shuffle", "7"],
    "a route of 7 with 5 tickets": route(STOPS, TICKETS),
}


def cpu_seconds(python, words, cache):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [python, "-m", "tabletop.cli", *words],
        cwd=ROOT,
        env=os.environ | {"NUMBA_CACHE_DIR": cache},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_run(python, words):
    with tempfile.TemporaryDirectory() as cache:
        return cpu_seconds(python, words, cache)


def compare(title, measure, release, runs):
    """The three are measured in turns, so that a busy moment falls on all alike."""
    print(f"\n| {title} | s | times `game check` | release, s | of the release's |")
    print("|---|---|---|---|---|")
    for name, words in JOBS.items():
        words = [*words, "--workers", "1"]
        turns = (sys.executable, words), (sys.executable, CHECK), (release, words)
        times = [[measure(*turn) for turn in turns] for _ in range(runs)]
        own, check, old = map(statistics.median, zip(*times, strict=True))
        row = f"{own:.2f} | {own / check:.1f} | {old:.2f} | {own / old:.2f}"
        print(f"| {name} | {row} |", flush=True)


def beside_baseline(seeds, cache):
    cpu_seconds(sys.executable, ["warm-up"], cache)
    times = []
    for text in (make_set(family, seed) for family in FAMILIES for seed in seeds):
        Path(cache, "set.tiles").write_text(text, encoding="utf-8")
        words = ["dragon", "solve", str(Path(cache, "set.tiles")), "--workers", "1"]
        layout, seconds = peers.baseline(*peers.read_set(text), CAP)
        times.append((cpu_seconds(sys.executable, words, cache), seconds if layout else CAP))
    own, peer = zip(*times, strict=True)
    first = sum(theirs < ours for ours, theirs in times)
    print(f"\n{len(own)} sets: whole commands {sum(own):.1f} s, at worst {max(own):.2f} s.")
    print(f"The C baseline: {sum(peer):.1f} s under a {CAP:g} s cap, done first on {first}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["warm", "first", "baseline"])
    parser.add_argument("--release", required=True, help="a Python that has the release installed")
    parser.add_argument("--first-seed", type=int, default=7001, help="of the baseline's sets")
    parser.add_argument("--quick", action="store_true", help="one run of each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        if "warm" in options.parts:
            for python in (sys.executable, options.release):
                for words in JOBS.values():
                    cpu_seconds(python, words, cache)
            runs = 1 if options.quick else 7
            compare("warm", lambda *run: cpu_seconds(*run, cache), options.release, runs)
        if "first" in options.parts:
            compare("first run", first_run, options.release, 1 if options.quick else 3)
        if "baseline" in options.parts:
            first = options.first_seed
            beside_baseline(range(first, first + (1 if options.quick else 8)), cache)


if __name__ == "__main__":
    main()
