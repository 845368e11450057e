"""Repair of sets with random typos, beside the plain method: solve again after every single edit.

    python -m benchmarks.dragon_repair [--quick] [SIZE ...]

Only typos that make a set impossible count. Times are CPU seconds on one worker.
"""

import argparse
import statistics
import time
from dataclasses import replace
from itertools import count, islice
from random import Random

from benchmarks.peers.make_set import make_set
from tabletop.puzzles.snap.components.tiles import Tile, opposite
from tabletop.puzzles.snap.formats.tile_set import parse_puzzle
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.repairing.edits import edited
from tabletop.solver.dragon.repairing.repair import Change, repair
from tabletop.solver.dragon.solving import solve
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings

ONE = Settings(workers=1, time_limit=60)
EDITS_SAMPLED = 12


def squares(side, labels, rng, border=None):
    paint = {}
    tiles = []
    for x, y in ((x, y) for y in range(side) for x in range(side)):
        faces = Tile("", (".",) * 4).faces(x, y, rng.choice((0, 90, 180, 270)))
        for own, facing in (face for face in faces if face not in paint):
            on_rim = not (0 <= min(facing) <= max(facing) < side)
            paint[own, facing] = border if border and on_rim else rng.choice(labels)
            paint[facing, own] = opposite(paint[own, facing])
        tiles.append(Tile(f"{x}/{y}", tuple(paint[face] for face in faces)))
    return Puzzle(tuple(rng.sample(tiles, len(tiles))), side, side, border=border)


def halves(pictures):
    return [picture + sign for picture in "ABCDEF"[:pictures] for sign in "+-"]


def dominoes(family, rng):
    return parse_puzzle(make_set(family, rng.randrange(1000))).puzzle


# name: (a solvable set, typos, sets)
JOBS = {
    "3x3, 4 pictures": (lambda rng: squares(3, halves(4), rng), 1, 10),
    "3x3, 4 pictures, 2 typos": (lambda rng: squares(3, halves(4), rng), 2, 10),
    "4x4, 4 pictures": (lambda rng: squares(4, halves(4), rng), 1, 10),
    "4x4, 6 pictures": (lambda rng: squares(4, halves(6), rng), 1, 10),
    "4x4, border, 4 colors": (lambda rng: squares(4, "ABCD", rng, "0"), 1, 10),
    "6x6, border, 8 colors": (lambda rng: squares(6, "ABCDEFGH", rng, "0"), 1, 3),
    "36 dominoes, rainbow": (lambda rng: dominoes("rainbow", rng), 1, 3),
    "36 dominoes, knobs": (lambda rng: dominoes("knobs", rng), 1, 3),
}


def single_edits(puzzle):
    labels = sorted({label for tile in puzzle.tiles for label in tile.edges})
    ends = [(t.name, c, was) for t in puzzle.tiles for c, was in enumerate(t.edges)]
    return [Change(*end, now) for end in ends for now in labels if now != end[2]]


def mistyped(make, typos):
    """Impossible sets, each with the edits that undo its typos."""
    for rng in map(Random, count()):
        true = make(rng)
        made = rng.sample(single_edits(true), typos)
        typed = edited(true, made)
        if solve(typed, ONE).status is Status.IMPOSSIBLE:
            yield typed, {replace(change, was=change.now, now=change.was) for change in made}


def timed(job, *arguments):
    started = time.process_time()
    return job(*arguments), time.process_time() - started


def every_edit_seconds(puzzle):
    """Scaled up from a sample of the edits."""
    edits = single_edits(puzzle)
    sample = Random(0).sample(edits, EDITS_SAMPLED)
    return len(edits) * statistics.mean(timed(solve, edited(puzzle, [e]), ONE)[1] for e in sample)


def row(name, make, typos, sets):
    cases = list(islice(mistyped(make, typos), sets))
    results, seconds = zip(*(timed(repair, typed, ONE) for typed, _ in cases), strict=True)
    listed = [[set(c) for c in (r.answer.changes, *r.answer.others)] for r in results]
    median = statistics.median(seconds)
    plain = every_edit_seconds(cases[0][0])
    cells = [
        name,
        len(cases),
        sum(result.status is Status.OPTIMAL for result in results),
        sum(result.answer.all_listed for result in results),
        sum(undoing in found for (_, undoing), found in zip(cases, listed, strict=True)),
        f"{statistics.median(map(len, listed)):g}",
        f"{median:.2f}",
        f"{max(seconds):.2f}",
        f"{plain / seconds[0]:.0f}",
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two sets of each small kind")
    parser.add_argument("sizes", nargs="*", help="only the rows that begin so, such as 4x4")
    options = parser.parse_args()
    quick, sizes = options.quick, tuple(options.sizes) or ""
    repair(next(mistyped(*JOBS["3x3, 4 pictures"][:2]))[0], ONE)  # Loads the kernels.
    print("| puzzle | sets | proved | all listed | typo listed | repairs | median | most | ratio |")
    print("|---" * 9 + "|")
    for name, (make, typos, sets) in JOBS.items():
        if name.startswith(sizes) and (sets > 3 or not quick):
            print(row(name, make, typos, 2 if quick else sets), flush=True)


if __name__ == "__main__":
    main()
