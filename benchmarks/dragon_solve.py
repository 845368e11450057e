"""Finding a first layout, beside the C baseline and the first release.

    python -m benchmarks.dragon_solve [--quick] [--release PYTHON] [--log FILE] [PART ...]

The parts are `baseline` (which needs gcc), `dense`, `families`, `whole`, `large` and `proof`.
With `--log`, each set's times are kept in a file, and a later run goes on where this one ended.
"""

import argparse
import json
import math
import statistics
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.peers import peers
from benchmarks.peers.framed_sets import framed_squares, mistyped
from benchmarks.peers.make_set import FAMILIES, make_set
from benchmarks.peers.timer import Timer
from tabletop.puzzles.snap import parse_puzzle
from tabletop.puzzles.snap.formats.tile_set import puzzle_text
from tabletop.solver import Settings, Status
from tabletop.solver.dragon import solve
from tabletop.solver.dragon.generating.cutting import cut_picture

CAP = 10.0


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


class Versions:
    """This version, and maybe the release, which take each set in turn."""

    def __init__(self, release, log, cap):
        pythons = {"now": sys.executable} | ({"release": release} if release else {})
        self.timers = {name: Timer(python) for name, python in pythons.items()}
        self._log, self._cap = log, cap
        lines = log.read_text().splitlines() if log and log.exists() else []
        self._known = dict(map(json.loads, lines))
        for timer in self.timers.values():
            timer(make_set("dense", 1), limit=0.5)
            timer(generated(1), limit=0.1, whole=True)

    def seconds(self, name, make_text, whole):
        """Each version's CPU seconds for one set; the cap where it was not solved."""
        if name not in self._known:
            text, cap = make_text(), self._cap
            runs = {v: timer(text, limit=cap, whole=whole) for v, timer in self.timers.items()}
            times = {v: run["cpu"] if run["status"] == "solved" else cap for v, run in runs.items()}
            self._known[name] = times
            if self._log:
                with self._log.open("a") as file:
                    print(json.dumps([name, times]), file=file)
        return self._known[name]

    def spread(self, job, seeds, make_text, whole=False):
        rows = [self.seconds(f"{job} {s}", lambda s=s: make_text(s), whole) for s in seeds]
        for version in self.timers:
            times = sorted(row[version] for row in rows)
            late = times[math.ceil(0.99 * len(times)) - 1]
            figures = statistics.median(times), late, times[-1], sum(times)
            cells = job, version, solved(times, self._cap), *(f"{f:.2f}" for f in figures)
            print(f"| {' | '.join(cells)} |", flush=True)


def generated(seed):
    return puzzle_text(replace(cut_picture(9, 8, Random(seed))[0], whole_dragons=True))


def proofs(versions, quick):
    """Sets with two edges swapped, which no counting argument rules out."""
    print("\n| impossible set | version | workers | CPU s | clock s |\n|---|---|--:|--:|--:|")
    size = (4, 4) if quick else (8, 6)
    dominoes = (mistyped(parse_puzzle(make_set("dense", s, *size)).puzzle) for s in range(1, 99))
    side = 5 if quick else 8
    squares = (mistyped(framed_squares(side, side, s, colors=9, frame_colors=4)) for s in range(99))
    for name, sets in ("dominoes", dominoes), ("squares", squares):
        puzzle = next(one for one in sets if solve(one).status is Status.IMPOSSIBLE)
        text = puzzle_text(puzzle)
        for version, timer in versions.timers.items():
            timer(text, limit=0.5)
            for workers in 1, 2:
                run = timer(text, workers=workers, limit=45)
                times = f"{run['cpu']:.2f} | {run['clock']:.2f}"
                print(f"| {name}: {run['status']} | {version} | {workers} | {times} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    everything = ["baseline", "dense", "families", "whole", "large", "proof"]
    parser.add_argument("parts", nargs="*", default=everything)
    parser.add_argument("--first-seed", type=int, default=6001)
    parser.add_argument("--release", metavar="PYTHON", help="an interpreter that has the release")
    parser.add_argument("--log", type=Path, metavar="FILE")
    parser.add_argument("--quick", action="store_true", help="few sets, and a short cap")
    arguments = parser.parse_args()
    cap = 1.0 if arguments.quick else CAP
    versions = Versions(arguments.release, arguments.log, cap)

    def seeds(count):
        return range(arguments.first_seed, arguments.first_seed + (1 if arguments.quick else count))

    def family(name, count, *size):
        job = f"`{name}`" + (" on {}x{}".format(*size) if size else "")
        versions.spread(job, seeds(count), lambda seed: make_set(name, seed, *size))

    tables = {
        "dense": lambda: family("dense", 300),
        "families": lambda: [family(name, 20) for name in FAMILIES if name != "dense"],
        "whole": lambda: versions.spread("whole dragons", seeds(100), generated, whole=True),
        "large": lambda: family("sparse", 8, 30, 24),
    }
    if chosen := [tables[part] for part in arguments.parts if part in tables]:
        print("| sets | version | solved | median s | 99% s | worst s | total s |")
        print("|---|---|---|--:|--:|--:|--:|")
        for rows in chosen:
            rows()
    if "proof" in arguments.parts:
        proofs(versions, arguments.quick)
    if "baseline" in arguments.parts:
        beside_baseline(seeds(8), cap)
    for timer in versions.timers.values():
        timer.close()


if __name__ == "__main__":
    main()
