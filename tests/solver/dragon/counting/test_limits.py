"""Time, threads and memory: a search that runs short of one ends with what it has."""

import sys
import threading
import time
from concurrent.futures import Future
from itertools import combinations, product

import pytest

from benchmarks.peers.make_set import make_set
from tabletop.puzzles.snap import parse_puzzle
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.puzzle import Join, Puzzle
from tabletop.solver import Settings, Status
from tabletop.solver.dragon import count_layouts, estimate_layouts, solve
from tabletop.solver.dragon.counting import survey, tasks
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.dragon.counting.task_runner import TaskRunner
from tabletop.solver.dragon.counting.workers import Workers, work_off
from tabletop.solver.dragon.search.backtrack.tours import TreeSampler
from tabletop.solver.dragon.search.beam import passes
from tabletop.solver.dragon.search.beam.one_pass import BeamPass
from tabletop.solver.dragon.search.complete import Backtracker
from tabletop.solver.runtime import threads
from tabletop.solver.runtime.budget import Budget
from tests.solver.dragon.counting.sets import blank_dominoes, kernels_only, tuned


def feuding_twins():
    """Nine of sixteen blank squares may not touch. Only eight fit, which takes ages to prove."""
    tiles = tuple(Tile(f"T{n}", (".",) * 4) for n in range(16))
    joins = tuple(
        Join((one.name, a), (other.name, b))
        for one, other in combinations(tiles[:9], 2)
        for a, b in product(range(4), repeat=2)
    )
    return Puzzle(tiles, 4, 4, forbidden=joins)


def out_of_memory(*_):
    raise MemoryError


@pytest.mark.parametrize("solver", [count_layouts, estimate_layouts])
def test_naming_twins_keeps_the_time_limit(solver):
    assert solver(feuding_twins(), Settings(time_limit=0.3)).status is Status.UNKNOWN


def test_naming_that_was_stopped_proves_nothing():
    budget = Budget(Settings(time_limit=0.2))
    assert distinct_layouts(feuding_twins(), budget, most=2, work=10**6) == ([], False)


@pytest.mark.parametrize(
    ("solver", "owner", "method"),
    [
        (count_layouts, TaskRunner, "run"),
        (estimate_layouts, TreeSampler, "tour"),
        (solve, Backtracker, "advance"),
    ],
)
def test_kernels_get_no_more_threads_than_cores(solver, owner, method, monkeypatch):
    used, original = set(), getattr(owner, method)

    def noted(*arguments):
        used.add(threading.current_thread())
        return original(*arguments)

    monkeypatch.setattr(threads, "available_cores", lambda: 1)
    monkeypatch.setattr(survey, "_QUICK_SLICES", 1e-9)
    monkeypatch.setattr(owner, method, noted)
    with kernels_only():
        solver(blank_dominoes(4, 4), Settings(workers=40, time_limit=None))
    assert len(used) == 1
    assert owner is TaskRunner or used == {threading.current_thread()}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(("cap", "expected"), [(-1, 16), (2**30, 4), (2**28, 1)])
def test_threads_fit_a_cap_on_address_space(cap, expected, monkeypatch):
    monkeypatch.setattr(threads, "available_cores", lambda: 16)
    monkeypatch.setattr("resource.getrlimit", lambda _: (cap, cap))
    assert threads.kernel_threads(Budget(Settings(workers=16))) == expected


def test_lanes_do_not_set_up_once_the_search_must_end(monkeypatch):
    stop, set_ups, encode = threading.Event(), [], passes.encode_pieces

    def slowly(puzzle):
        set_ups.append(puzzle)
        time.sleep(0.05)
        stop.set()
        return encode(puzzle)

    monkeypatch.setattr(threads, "available_cores", lambda: 8)
    monkeypatch.setattr(passes, "encode_pieces", slowly)
    solve(blank_dominoes(6, 6), Settings(workers=8, stop=stop))
    assert len(set_ups) == 1


def test_many_workers_do_not_make_a_count_too_large(monkeypatch):
    monkeypatch.setattr(tasks, "MOST_PENDING", 50)
    runner = TaskRunner(blank_dominoes(6, 5))
    queue = tasks.TaskQueue(runner.first_tasks())

    def submit(task):
        future = Future()
        future.set_result(runner.run(task))
        return future

    with tuned(slice_work=15):
        workers = Workers(submit, lambda: 1_000, winds_up=True)
        work_off(queue, workers, Budget(Settings(time_limit=None)), print, lambda: None)
    assert queue.tally.count().layouts == 1_183


def test_a_count_out_of_memory_is_unknown_and_resumes(tmp_path):
    puzzle, path = blank_dominoes(4, 4), tmp_path / "count.checkpoint"
    result = count_layouts(puzzle, found=out_of_memory, checkpoint=path)
    assert (result.status, result.reason[:14]) == (Status.UNKNOWN, "memory ran out")
    assert count_layouts(puzzle, checkpoint=path).answer.layouts == 36


def test_the_backtracker_takes_over_from_a_beam_out_of_memory(monkeypatch):
    monkeypatch.setattr(BeamPass, "step", out_of_memory)
    puzzle = parse_puzzle(make_set("sparse", 1, 6, 4)).puzzle
    assert solve(puzzle, Settings(workers=1)).status is Status.SOLVED
