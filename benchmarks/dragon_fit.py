"""`dragon fit` on boards like Eternity II, beside a plain beam in C++ that is given as long.

    python -m benchmarks.dragon_fit [--quick] [--seconds N] [--seeds FIRST LAST] [--only NAME]

The whole command runs on all cores, and the referee scores the board that it prints. The baseline
has one core for each board, and the width that should take it that long.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.peers.make_board import make_board
from tabletop.puzzles.snap import check_layout, parse_layout, parse_puzzle, score_layout
from tabletop.solver.settings import available_cores

BASELINE = Path(__file__).parent / "peers" / "fit_baseline.cpp"
TRIAL_WIDTH_PER_SECOND = 700
WIDTH_FOR_TIME = 0.9
"""The exponent by which width follows time: a wider beam misses the cache more."""


def ours(board, seconds):
    """The matched joins, the seconds of search, and the process's peak memory in MB."""
    command = [Path(sys.executable).with_name("tabletop"), "dragon", "fit", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--time-limit", str(seconds)], **pipes) as process:
        process.stdin.write(board)
        process.stdin.close()
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    puzzle = parse_puzzle(board).puzzle
    layout = parse_layout(printed, puzzle)
    assert {fault.rule for fault in check_layout(puzzle, layout)} <= {"king.color"}
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return score_layout(puzzle, layout).matched, json.loads(printed)["seconds"], megabytes


def baseline(program, board, width):
    started = time.perf_counter()
    command = [program, str(width)]
    printed = subprocess.run(command, input=board, capture_output=True, text=True, check=True)
    return int(printed.stdout), time.perf_counter() - started


def baselines(boards, seconds):
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(available_cores()) as pool:
        program = Path(folder) / "fit_baseline"
        subprocess.run(["c++", "-O3", "-march=native", "-o", program, BASELINE], check=True)
        trial = int(TRIAL_WIDTH_PER_SECOND * seconds)
        trials = pool.map(lambda board: baseline(program, board, trial), boards[:2])
        width = int(trial * (seconds / max(run[1] for run in trials)) ** WIDTH_FOR_TIME)
        return list(pool.map(lambda board: baseline(program, board, width), boards)), width


def row(name, runs, more):
    scores = [run[0] for run in runs]
    seconds = statistics.mean(run[1] for run in runs)
    listed = ", ".join(map(str, scores))
    return f"| {name} | {statistics.mean(scores):.1f} | {listed} | {seconds:.1f} | {more} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two boards, for two seconds each")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1001, 1006))
    parser.add_argument("--only", choices=("fit", "baseline"))
    options = parser.parse_args()
    first, last = options.seeds
    seconds, last = (2, first + 1) if options.quick else (options.seconds, last)
    boards = [make_board(seed) for seed in range(first, last + 1)]
    print("| solver | mean | matched | seconds | |\n|---|---|---|---|---|")
    if options.only != "baseline":
        ours(boards[0], 0.5)  # Compiles the kernels.
        runs = [ours(board, seconds) for board in boards]
        print(row("`dragon fit`", runs, f"at most {max(r[2] for r in runs):.0f} MB"), flush=True)
    if options.only != "fit":
        runs, width = baselines(boards, seconds)
        print(row("`fit_baseline.cpp`", runs, f"{width:,} wide"))


if __name__ == "__main__":
    main()
