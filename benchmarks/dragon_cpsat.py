"""The CP-SAT engine beside the plain CP-SAT model, on the 30 standard sets and the example.

    python -m benchmarks.dragon_cpsat [--quick] [--cap SECONDS] [PART ...]

A part is a family of sets, or `example`. Times are CPU seconds and include building the model.
"""

import argparse
import statistics
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from ortools.sat.python import cp_model

from benchmarks.peers import peers
from benchmarks.peers.make_set import FAMILIES, make_set
from tabletop.puzzles.snap.formats.tile_set import built_in_set, parse_puzzle
from tabletop.solver.dragon.solving import solve
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings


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


def ours(puzzle, cap, workers=1, seed=0):
    stop = threading.Event()
    settings = Settings(engine="cpsat", time_limit=None, workers=workers, seed=seed, stop=stop)
    with cpu_cap(cap, stop.set) as spent:
        return solve(puzzle, settings).status is Status.SOLVED, spent()


def plain(text, cap):
    solver, puzzle = cp_model.CpSolver(), peers.read_set(text)
    with (
        patch.object(cp_model, "CpSolver", lambda: solver),
        cpu_cap(cap, solver.stop_search) as spent,
    ):
        layout, _ = peers.cpsat(*puzzle, 100 * cap)
        return bool(layout) and peers.is_solution(*puzzle, layout), spent()


def family_row(family, seeds, cap):
    texts = [make_set(family, seed) for seed in seeds]
    runs = [ours(parse_puzzle(text).puzzle, cap) for text in texts], [plain(t, cap) for t in texts]
    (solved, seconds), (peer_solved, peer_seconds) = (map(sum, zip(*r, strict=True)) for r in runs)
    return (
        f"| {family} | {solved} of {len(texts)} | {seconds:.1f} | {peer_solved} of {len(texts)} "
        f"| {peer_seconds:.1f} | {peer_seconds / seconds:.1f} |"
    )


def example_line(seeds):
    runs = [ours(built_in_set(), 120, workers=2, seed=seed) for seed in seeds]
    seconds = [spent for _, spent in runs]
    return (
        f"The example, two workers, {len(runs)} seeds: {sum(ok for ok, _ in runs)} solved; CPU "
        f"seconds of both: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*FAMILIES, "example"])
    parser.add_argument("--cap", type=float, default=5, help="CPU seconds for each set")
    parser.add_argument("--quick", action="store_true", help="one set of each family, 2 s each")
    options = parser.parse_args()
    if strangers := set(options.parts) - {*FAMILIES, "example"}:
        parser.error(f"unknown parts: {', '.join(sorted(strangers))}")
    seeds, cap = (range(1, 2), 2) if options.quick else (range(1, 7), options.cap)
    print("| family | solved | seconds | plain model solved | seconds | ratio |")
    print("|---|---|---|---|---|---|")
    for family in (part for part in options.parts if part in FAMILIES):
        print(family_row(family, seeds, cap), flush=True)
    if "example" in options.parts:
        print("\n" + example_line(range(1 if options.quick else 6)))


if __name__ == "__main__":
    main()
