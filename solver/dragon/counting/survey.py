"""The measurements behind an estimate. Counts can pass any float, so these are logarithms."""

import decimal
import math
import time
from contextlib import suppress
from functools import partial
from random import Random
from threading import Lock

import numpy as np

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.appearances import NamingStoppedError
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.counting.task_runner import BACKTRACK_SLICE, SQUARES_SLICE, TaskRunner
from tabletop.solver.dragon.counting.tasks import TaskQueue
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tours import TreeSampler
from tabletop.solver.dragon.search.squares.planning import WORTH_COMPARING
from tabletop.solver.dragon.search.squares.run import SquareSearch
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.parallel import run_together
from tabletop.solver.runtime.threads import kernel_threads

Interval = tuple[str, int, int, int]
"""A method, and the low end, the middle and the high end."""

_QUICK_SLICES = 50
_LONG_COUNT = math.log(1e9)
_TREE_WORK = 400_000
_SAMPLING_WORK = 30_000_000
_SAMPLED_TASKS, _SAMPLE, _LARGE_SAMPLE = 6, 4096, 32_768
_WARM_UP_TOURS, _FEWEST_TOURS = 20, 200
_TARGET_ERROR, _POOR_ERROR = 0.1, 0.6
# Where the promise of partial layouts has been compared with counts, it was off by far less.
_TILES_SHORT, _MODEL_SPREAD, _FEWEST_MODELED, _MODELED_TILES = 8, 30, 1_000, range(24, 49)


class Survey:
    """One estimate, in three steps."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self.example: Layout | None = None
        self._runner = TaskRunner(puzzle, lambda: budget.exhausted)
        self._tables = self._runner.tables
        self._tasks = [] if obstacle(puzzle) else self._runner.first_tasks()
        uses_all = puzzle.tiles_needed == len(puzzle.tiles)
        self._guided = puzzle.rotate and puzzle.border is None and uses_all
        self._slice, self._log_work = BACKTRACK_SLICE, -math.inf

    def seconds_to_count(self) -> int | None:
        """The sampled size of the search tree, at the measured speed of the search."""
        if not self._tasks:
            return 0
        tasks = Random(0).sample(self._tasks, min(len(self._tasks), _SAMPLED_TASKS))
        plans = [planned[0] for planned in map(self._runner.plan, tasks) if planned]
        search: SquareSearch | BacktrackRun
        if plans:
            batch = _LARGE_SAMPLE if plans[0].cycles > WORTH_COMPARING else _SAMPLE
            work = sum(plan.sampled_work(batch=batch) for plan in plans) / len(tasks)
            self._slice, self._log_work = SQUARES_SLICE, math.log(work * len(self._tasks) + 1)
            search = SquareSearch(plans[0])
        else:
            search = BacktrackRun(self._tables)
            self._log_work = self._log_tree_size() - math.log(tasks[0].weight)
        if self._log_work == math.inf:
            return None
        # The first call loads the kernel. In a long count it also gets past the narrow root.
        search.advance(self._slice if self._log_work > _LONG_COUNT else 1, keep=False)
        started, before = time.thread_time(), search.work
        search.advance(self._slice, keep=False)
        pace = max(time.thread_time() - started, 1e-9) / max(search.work - before, 1)
        return _rounded(self._log_work + math.log(pace))

    def quick_count(self) -> Interval | None:
        """The exact count, if the tree looked small and is."""
        if self._log_work > math.log(_QUICK_SLICES * self._slice):
            return None
        queue, work = TaskQueue(self._tasks), 0
        while (number := queue.take()) and work < 4 * _QUICK_SLICES * self._slice:
            outcome = self._runner.run(queue.open[number])
            queue.book(number, outcome)
            work += outcome.work
            if self._budget.exhausted:
                break
        self._budget.spend(work)
        self.example, layouts = queue.tally.example, queue.tally.count().layouts
        return None if queue.open else ("counted", layouts, layouts, layouts)

    def sample(self) -> Interval | None:
        seed = self._budget.settings.seed
        phase = self._budget.part(workers=kernel_threads(self._budget))
        samplers = [
            TreeSampler(self._tables, f"{seed}/{lane}", guided=self._guided)
            for lane in range(phase.workers)
        ]
        tours = _Tours()
        with suppress(NamingStoppedError):
            run_together([partial(self._take_tours, s, tours, phase) for s in samplers], phase)
        self._budget.spend(sum(sampler.work for sampler in samplers))
        mean, error = tours.mean_and_error()
        if error > _POOR_ERROR and (modeled := self._extrapolated(samplers[0])):
            return modeled
        return _interval(mean, error) if mean > -math.inf else None

    def _take_tours(self, sampler: TreeSampler, tours: "_Tours", phase: Budget) -> None:
        allowed = _SAMPLING_WORK / phase.workers if phase.seconds_left == math.inf else math.inf

        def must_end() -> bool:
            return phase.exhausted or sampler.work > allowed

        while (weight := sampler.tour(must_end, self._is_legal)) is not None:
            if sampler.tours > _WARM_UP_TOURS:
                tours.add(weight)
            if weight > -math.inf and tours.enough():
                phase.cancel()
            if phase.report_due:
                phase.report(f"{tours.taken:,} samples, of which {len(tours.hits):,} met a layout")

    def _is_legal(self, path: Ints) -> bool:
        """The referee sees the first layout, and all if some conditions were set aside."""
        if self.example and not self._runner.is_relaxed:
            return True
        appearances = self._runner.appearances
        layout = appearances.layout_like(appearances.of(self._tables.placements(path.tolist())))
        self.example = self.example or layout
        return layout is not None

    def _log_tree_size(self) -> float:
        """Infinite if not even one tour was finished."""
        sampler = TreeSampler(self._tables, f"{self._budget.settings.seed}/tree", guided=False)
        allowed = _TREE_WORK * max(1, self._puzzle.tiles_needed // 36)

        def must_end() -> bool:
            return self._budget.exhausted or sampler.work > allowed

        while sampler.tours < _FEWEST_TOURS and sampler.tour(must_end, lambda _: False) is not None:
            pass
        self._budget.spend(sampler.work)
        return float(np.logaddexp.reduce(sampler.mean_totals)) if sampler.tours else math.inf

    def _extrapolated(self, sampler: TreeSampler) -> Interval | None:
        """The promise of the layouts that lack a few tiles, where it was calibrated."""
        puzzle, mate = self._puzzle, self._tables.matches.mate
        plain = puzzle.sides == 6 and not puzzle.whole_dragons and (mate == range(len(mate))).all()
        plain = plain and not (puzzle.joins or puzzle.rim)
        if not (self._guided and plain and len(puzzle.tiles) in _MODELED_TILES):
            return None
        mean, spread = float(sampler.mean_totals[-1 - _TILES_SHORT]), math.log(_MODEL_SPREAD)
        if mean < math.log(_FEWEST_MODELED) or sampler.tours < _FEWEST_TOURS:
            return None
        return "extrapolated", _rounded(mean - spread), _rounded(mean), _rounded(mean + spread)


class _Tours:
    """The weights of all tours. Threads may add to it together."""

    def __init__(self) -> None:
        self.hits: list[float] = []
        self.taken = 0
        self._lock = Lock()

    def add(self, weight: float) -> None:
        with self._lock:
            self.taken += 1
            if weight > -math.inf:
                self.hits.append(weight)

    def enough(self) -> bool:
        return self.taken >= _FEWEST_TOURS and self.mean_and_error()[1] <= _TARGET_ERROR

    def mean_and_error(self) -> tuple[float, float]:
        """The mean, and its standard error as a share of it."""
        with self._lock:
            hits, taken = np.array(self.hits), self.taken
        if not len(hits):
            return -math.inf, math.inf
        shares = np.exp(hits - hits.max())
        variance = (shares @ shares) / shares.sum() ** 2 - 1 / taken + 1 / taken**2
        return float(hits.max() + math.log(shares.sum() / taken)), math.sqrt(max(variance, 0))


def _interval(mean: float, error: float) -> Interval:
    """Weights have a long upper tail that few samples miss, so the interval leans upward."""
    low, high = mean - 2 * error - 1.5 * error**2, mean + 3 * error + 1.5 * error**2
    ends = _rounded(low, decimal.ROUND_FLOOR), _rounded(mean), _rounded(high, decimal.ROUND_CEILING)
    return "sampled", max(ends[0], 1), max(ends[1], 1), max(ends[2], 1)


def _rounded(logarithm: float, rounding: str = decimal.ROUND_HALF_EVEN) -> int:
    """The number with that logarithm, to two digits."""
    number = decimal.Context(prec=2, rounding=rounding).plus(decimal.Decimal(logarithm).exp())
    return int(number.to_integral_value(rounding))
