"""Counting: known figures beside a plain C counter, two workers, and the estimate's honesty.

    python -m benchmarks.dragon_count [--quick] [--puzzles FOLDER] [--release PYTHON] [PART ...]

The outside puzzles are other people's files and do not ship; their rows need `--puzzles`.
"""

import argparse
import math
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from xml.etree import ElementTree

from benchmarks.peers.make_set import make_set
from benchmarks.peers.timer import Timer
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.formats.tile_set import Overrides, parse_puzzle, read_puzzle
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.kinds import kinds_of
from tabletop.solver.dragon.counting import count_layouts, estimate_layouts, survey
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

HERE = Path(__file__).parent
ONE = Settings(workers=1, time_limit=None)


class Known(NamedTuple):
    name: str
    file: str
    layouts: int
    distinct: int
    options: dict | None = None
    slow: bool = False


def macmahon(border, **options):
    return {"edge_order": "LTRB", "border": border, **options}


KNOWN = [
    Known("Owen 4x4", "owen-set1/pieces_04x04.txt", 36, 9),
    Known("Owen 5x5", "owen-set1/pieces_05x05.txt", 16, 4),
    Known("Owen 6x5", "owen-set1/pieces_06x05.txt", 4, 2),
    Known("Owen 6x6", "owen-set1/pieces_06x06.txt", 260, 65),
    Known("Owen 6x6, set 2", "owen-set2/pieces_06x06.txt", 160, 40),
    Known("Owen 7x6", "owen-set1/pieces_07x06.txt", 14, 7),
    Known("Eternity A", "eternity-other/eternity_A.txt", 4, 1, {"edge_order": "TBLR"}),
    Known("Eternity A, misread", "eternity-other/eternity_A.txt", 0, 0),
    Known("Crazy turtles", "head-tail/DasVerflixteSchildkroetenSpiel.config.xml", 8, 2),
    Known("Cats", "head-tail/CatsScrambleSquares.config.xml", 8, 2),
    Known("One Tough Puzzle", "head-tail/OneToughPuzzle.config.xml", 4, 1),
    Known("The Ultimate Puzzle", "head-tail/TheUltimatePuzzle.config.xml", 48, 12),
    Known("Wizards", "head-tail/scsq_wizards.csv", 4, 1),
    Known("Nine pieces", "head-tail/puzzle-0000.txt", 4, 1),
    Known("TetraVex 4x4", "tetravex/test_input6", 1, 1, {"edge_order": "TLRB", "rotate": False}),
    Known("TetraVex 6x6", "tetravex/10_6x6", 1, 1, {"edge_order": "TLRB", "rotate": False}),
    Known("TetraVex 7x7", "tetravex/7x7.txt", 1, 1, {"edge_order": "LTRB", "rotate": False}),
    Known("MacMahon unturned, B", "macmahon/6x4.txt", 2, 2, macmahon("B", rotate=False)),
    Known("MacMahon unturned, R", "macmahon/6x4.txt", 0, 0, macmahon("R", rotate=False)),
    Known("MacMahon unturned, G", "macmahon/6x4.txt", 0, 0, macmahon("G", rotate=False)),
    Known("MacMahon, B", "macmahon/6x4.txt", 106_624, 53_312, macmahon("B"), slow=True),
    Known("MacMahon, R", "macmahon/6x4.txt", 106_624, 53_312, macmahon("R"), slow=True),
    Known("MacMahon, G", "macmahon/6x4.txt", 106_624, 53_312, macmahon("G"), slow=True),
    Known("Eternity II Clue 1", "eternity-other/clue1.txt", 74_916_428, 18_729_107, slow=True),
]


def read_known(known, folder):
    if not known.file.endswith(".xml"):
        return read_puzzle(folder / known.file, Overrides(**known.options or {})).puzzle
    root = ElementTree.parse(folder / known.file)
    label = {}
    for picture in root.iterfind(".//{*}picture"):
        own, other = int(picture.get("id")), int(picture.get("matchWithIds"))
        label[str(own)] = f"{min(own, other)}{'+-'[own < other]}"
    tiles = [
        Tile(str(number), tuple(label[card.get(s)] for s in ("north", "east", "south", "west")))
        for number, card in enumerate(root.iterfind(".//{*}card"), 1)
    ]
    return Puzzle(tuple(tiles), math.isqrt(len(tiles)), math.isqrt(len(tiles)))


def timed_count(puzzle, settings=ONE):
    """The count, its CPU seconds and its seconds by the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    count = count_layouts(puzzle, settings).answer
    return count, time.process_time() - cpu, time.perf_counter() - clock


def peer_input(puzzle):
    """What peers/count.c reads. It knows no givens; the one pinned list counts 1 without them."""
    kinds = kinds_of(Puzzle(puzzle.tiles, puzzle.width, puzzle.height, rotate=puzzle.rotate))
    edges = [label for tile in puzzle.tiles for label in tile.edges]
    labels = sorted({*edges, *map(puzzle.mate, edges)})
    pieces = [
        (index, *(labels.index(kind.tiles[0].edges[side - turn // 90]) for side in range(4)))
        for index, kind in enumerate(kinds)
        for turn in kind.rotations
    ]
    border = -1 if puzzle.border is None else labels.index(puzzle.border)
    rows = [
        (puzzle.width, puzzle.height, len(labels), border, len(kinds), len(pieces)),
        [labels.index(puzzle.mate(label)) for label in labels],
        [len(kind.tiles) for kind in kinds],
        [int(edges.count(puzzle.border) > 2 * (puzzle.width + puzzle.height))],
        *pieces,
    ]
    return "\n".join(" ".join(map(str, row)) for row in rows)


def peer_count(program, puzzle, cap):
    """The C counter's layouts and CPU seconds; None for the layouts if it passed the cap."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    ending = subprocess.run(
        [program],
        input=peer_input(puzzle),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cap, cap)),
    )
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    return None if ending.returncode < 0 else int(ending.stdout), seconds


def known_counts(folder, quick):
    print(
        "| puzzle | layouts | distinct | CPU seconds | plain C | ratio |\n|---|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "count"
        subprocess.run(["cc", "-O3", "-o", program, HERE / "peers" / "count.c"], check=True)
        for known in (known for known in KNOWN if not (quick and known.slow)):
            puzzle = read_known(known, folder)
            runs = [timed_count(puzzle) for _ in range(1 if known.slow else 5)]
            count, seconds = runs[0][0], statistics.median(run[1] for run in runs)
            layouts, peer = peer_count(program, puzzle, 2 if quick else 10)
            assert (count.layouts, count.distinct) == (known.layouts, known.distinct), known
            assert layouts in (None, known.layouts), known
            over = "over " * (layouts is None)
            ratio = (
                f"{over}{peer / seconds:.2g}"
                if peer >= 0.01 and (layouts is not None or peer > seconds)
                else ""
            )
            figures = f"{count.layouts:,} | {count.distinct:,} | {seconds:.3f} | {over}{peer:.2f}"
            print(f"| {known.name} | {figures} | {ratio} |", flush=True)


def dominoes(family, seed, width=9, height=8):
    return parse_puzzle(make_set(family, seed, width, height)).puzzle


def two_workers(folder, quick):
    print("| puzzle | CPU seconds, one | two | ratio | cores busy |\n|---|--:|--:|--:|--:|")
    puzzles = {"15 sparse dominoes": dominoes("sparse", 1, 6, 5)}
    if folder.is_dir() and not quick:
        puzzles["MacMahon"] = read_known(next(k for k in KNOWN if k.slow), folder)
    for name, puzzle in puzzles.items():
        count, one, _ = timed_count(puzzle)
        again, two, clock = timed_count(puzzle, Settings(workers=2, time_limit=None))
        assert count == again
        print(f"| {name} | {one:.2f} | {two:.2f} | {two / one:.2f} | {two / clock:.2f} |")


def coverage(_folder, quick):
    """Sampling is cut short, so that the intervals are as wide as on sets too large to count."""
    print("| set | layouts | intervals that hold it | median high / low |\n|---|--:|--:|--:|")
    sets = [("sparse", 1, 6, 5), ("sparse", 2, 6, 5), ("mixed", 1, 6, 6)]
    for arguments in sets[: 1 if quick else None]:
        puzzle = dominoes(*arguments)
        layouts = count_layouts(puzzle).answer.layouts
        with (
            patch.object(survey.Survey, "seconds_to_count", lambda _: 0),
            patch.object(survey.Survey, "quick_count", lambda _: None),
            patch.object(survey, "_SAMPLING_WORK", 400_000),
        ):
            seeds = [
                Settings(workers=1, time_limit=None, seed=n) for n in range(10 if quick else 50)
            ]
            guesses = [estimate_layouts(puzzle, settings).answer for settings in seeds]
        guesses = [guess for guess in guesses if guess.high]
        held = sum(guess.low <= layouts <= guess.high for guess in guesses)
        width = statistics.median(guess.high / guess.low for guess in guesses)
        name = "{} {}, {}x{}".format(*arguments)
        print(f"| {name} | {layouts:,} | {held} of {len(guesses)} | {width:.1f} |", flush=True)


def forecasts(folder, quick):
    print("| puzzle | seconds forecast | CPU seconds taken |\n|---|--:|--:|")
    puzzles = {"sparse 1, 6x5": dominoes("sparse", 1, 6, 5)}
    if not quick:
        puzzles["mixed 1, 7x6"] = dominoes("mixed", 1, 7, 6)
    if folder.is_dir() and not quick:
        puzzles["MacMahon"] = read_known(next(k for k in KNOWN if k.slow), folder)
    for name, puzzle in puzzles.items():
        forecast = survey.Survey(puzzle, Budget(ONE)).seconds_to_count()
        print(f"| {name} | {forecast} | {timed_count(puzzle)[1]:.1f} |", flush=True)


def full_sets(_folder, quick):
    print("| 36 tiles | method | layouts | low | high | CPU seconds | extrapolated / sampled |")
    print("|---|---|--:|--:|--:|--:|--:|")
    sets = {f"{f} {n}": dominoes(f, n) for f in ("sparse", "mixed", "dense") for n in (1, 2)}
    sets["example"] = read_puzzle(HERE.parent / "examples" / "dragons.tiles").puzzle
    for name, puzzle in list(sets.items())[: 1 if quick else None]:
        started = time.process_time()
        guess = estimate_layouts(puzzle, ONE).answer
        seconds = time.process_time() - started
        with patch.multiple(survey, _POOR_ERROR=-1, _SAMPLING_WORK=2_000_000):
            modeled = estimate_layouts(puzzle, ONE).answer.layouts
        ratio = f"{modeled / guess.layouts:.2g}" if guess.method == "sampled" else ""
        figures = " | ".join(f"{n or 0:.1e}" for n in (guess.layouts, guess.low, guess.high))
        print(f"| {name} | {guess.method} | {figures} | {seconds:.0f} | {ratio} |", flush=True)


def beside_release(folder, quick, release):
    """The forecast for Owen's 8x8, and a shorter count. The versions take turns."""
    timers = {"now": Timer(sys.executable)} | ({"release": Timer(release)} if release else {})
    print(f"| job, in CPU seconds | {' | '.join(timers)} |\n|---|{'--:|' * len(timers)}")
    jobs = [
        ("Owen's 7x6, counted", "owen-set1/pieces_07x06.txt", "count_layouts", "cpu"),
        ("Owen's 8x8, forecast", "owen-set1/pieces_08x08.txt", "estimate_layouts", "forecast"),
    ]
    for name, file, job, figure in jobs[: 1 if quick else None]:
        text, rounds = (folder / file).read_text(), range(1 if quick else 3)
        runs = [[timer(text, job, limit=2.5)[figure] for timer in timers.values()] for _ in rounds]
        medians = (f"{statistics.median(times):,.2f}" for times in zip(*runs, strict=True))
        print(f"| {name} | {' | '.join(medians)} |", flush=True)
    for timer in timers.values():
        timer.close()


def owen_in_full(folder, _quick):
    """Owen's 8x8 on one worker, with a checkpoint. It takes over an hour, so it must be named."""
    puzzle = read_puzzle(folder / "owen-set1/pieces_08x08.txt").puzzle
    started = time.process_time()

    def tell(event):
        print(f"{event} after {time.process_time() - started:,.0f} CPU seconds", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = Path(scratch) / "owen.json"
        result = count_layouts(puzzle, ONE, found=lambda _: tell("a layout"), checkpoint=checkpoint)
    tell(f"{result.answer.layouts} layouts, {result.answer.distinct} distinct,")
    assert (result.status.value, result.answer.layouts) == ("complete", 52)


PARTS = {
    "counts": known_counts,
    "workers": two_workers,
    "coverage": coverage,
    "forecasts": forecasts,
    "sets": full_sets,
    "release": beside_release,
    "owen": owen_in_full,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true")
    default = HERE.parent.parent / "shared" / "public" / "edge-matching"
    parser.add_argument("--puzzles", type=Path, default=default)
    parser.add_argument("--release", metavar="PYTHON", help="an interpreter that has the release")
    arguments = parser.parse_args()
    folder = arguments.puzzles
    # Load the kernels, so that no row pays for that.
    estimate_layouts(dominoes("sparse", 1, 6, 4), ONE)
    if folder.is_dir():
        count_layouts(read_known(KNOWN[3], folder))
    for part in arguments.parts or [part for part in PARTS if part != "owen"]:
        if part not in ("counts", "release", "owen") or folder.is_dir():
            PARTS[part](folder, arguments.quick, *[arguments.release] * (part == "release"))
            print()


if __name__ == "__main__":
    main()
