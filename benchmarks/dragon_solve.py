"""Finding a first layout, beside the C baseline, on one core.

    python -m benchmarks.dragon_solve [--quick] [--first-seed N] [PART ...]

The parts are `standard`, `fresh`, `tail`, `whole`, `large` and `demo`.
The first two need gcc.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.peers import peers
from benchmarks.peers.make_set import FAMILIES, make_set
from tabletop.puzzles.snap import parse_puzzle
from tabletop.solver import Settings, Status
from tabletop.solver.dragon import solve
from tabletop.solver.dragon.generating.cutting import cut_picture

CAP = 10.0
EXAMPLE = Path(__file__).parent.parent / "examples" / "dragons.tiles"
# A child's peak memory starts at its parent's, so a small process does the measuring.
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def ours(puzzle, cap=CAP):
    """Seconds with all set-up and the referee's check; the cap if it was not solved."""
    result = solve(puzzle, Settings(workers=1, time_limit=cap))
    return result.seconds if result.status is Status.SOLVED else cap


def baseline(text, cap):
    puzzle = peers.read_set(text)
    layout, seconds = peers.baseline(*puzzle, cap)
    if layout and not peers.is_solution(*puzzle, layout):
        raise AssertionError("the baseline's layout is wrong")
    return min(seconds, cap) if layout else cap


def beside_baseline(seeds, cap):
    print(f"\nSeeds {seeds[0]} to {seeds[-1]}, {cap:g} s cap\n")
    print("| family | solved | total s | worst s | baseline solved | baseline total s | ratio |")
    print("|---|---|---|---|---|---|---|")
    everything = []
    for family in FAMILIES:
        texts = [make_set(family, seed) for seed in seeds]
        times = [(ours(parse_puzzle(text).puzzle, cap), baseline(text, cap)) for text in texts]
        print(comparison(family, times, cap), flush=True)
        everything += times
    print(comparison("all", everything, cap))


def comparison(name, times, cap):
    own, peer = zip(*times, strict=True)
    return (
        f"| {name} | {solved(own, cap)} | {sum(own):.2f} | {max(own):.2f} "
        f"| {solved(peer, cap)} | {sum(peer):.1f} | {sum(peer) / sum(own):.0f} |"
    )


def solved(times, cap=CAP):
    return f"{sum(seconds < cap for seconds in times)} of {len(times)}"


def spread(name, puzzles):
    times = [ours(puzzle) for puzzle in puzzles]
    figures = statistics.median(times), statistics.mean(times), max(times)
    print("\n| job | solved | median s | mean s | worst s |\n|---|---|---|---|---|")
    print(f"| {name} | {solved(times)} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")


def whole_process(*options):
    """Seconds and megabytes of one `dragon solve` of the example, on all cores."""
    with tempfile.TemporaryDirectory() as folder:
        words = ["dragon", "solve", EXAMPLE, "--svg", Path(folder, "demo.svg"), *options]
        command = [sys.executable, "-c", METER, sys.executable, "-m", "tabletop.cli", *words]
        return tuple(map(float, subprocess.check_output(command).split()))


def demo(runs):
    print("\n| whole command | median s | most MB |\n|---|---|---|")
    for name, options in ("the example", ()), ("with whole dragons", ("--whole-dragons",)):
        seconds, memory = zip(*(whole_process(*options) for _ in range(runs)), strict=True)
        print(f"| {name} | {statistics.median(seconds):.2f} | {max(memory):.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["standard", "fresh", "tail", "whole", "large", "demo"]
    )
    parser.add_argument("--first-seed", type=int, default=1001, help="of the fresh sets")
    parser.add_argument("--quick", action="store_true", help="few sets, and a short cap")
    arguments = parser.parse_args()
    first, cap = arguments.first_seed, 1.0 if arguments.quick else CAP

    def seeds(start, count):
        return range(start, start + (1 if arguments.quick else count))

    parts = {
        "standard": lambda: beside_baseline(seeds(1, 6), cap),
        "fresh": lambda: beside_baseline(seeds(first, 8), cap),
        "tail": lambda: spread(
            "36 `dense` tiles",
            [parse_puzzle(make_set("dense", s)).puzzle for s in seeds(first, 100)],
        ),
        "whole": lambda: spread(
            "36 generated tiles, whole dragons",
            [
                replace(cut_picture(9, 8, Random(s))[0], whole_dragons=True)
                for s in seeds(first, 40)
            ],
        ),
        "large": lambda: spread(
            "360 `sparse` tiles",
            [parse_puzzle(make_set("sparse", s, 30, 24)).puzzle for s in seeds(first, 8)],
        ),
        "demo": lambda: demo(len(seeds(0, 7))),
    }
    for part in arguments.parts:
        parts[part]()


if __name__ == "__main__":
    main()
