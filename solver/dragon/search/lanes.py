"""A thread for each worker, in which a beam that finds layouts takes turns with a proof."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.looseness import log_expected_layouts
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.parallel import run_together
from tabletop.solver.runtime.threads import kernel_threads

if TYPE_CHECKING:
    from tabletop.solver.dragon.search.beam.passes import Beam
    from tabletop.solver.dragon.search.complete import Backtracker, SharedProof

_FEWEST_TILES_FOR_A_BEAM = 10
_LOOSE_SHARES = (-1_000, 1 / 200)
"""The backtracker's placements at the start, and for each state of the beam: about 2% of the time.
It starts in debt, so that most loose sets are solved before it is even set up."""
_TIGHT_SHARES = (20_000, 1 / 8)
"""Where a layout is not to be expected by chance, the backtracker is often the faster."""
_DOUBTFUL_SHARES = (-100_000, 1 / 4)
"""About half of the time, on a set that may well have no layout, or is small enough for a proof."""
_FEW_LAYOUTS, _FEW_TILES = 150, 28
_LEAST_SLICE, _SLICE = 2_000, 50_000
_MOST_TILES_TO_SHARE = 64
"""With more to lay, no proof by search will end, and workers do better with different seeds."""
_IDLE_SECONDS = 0.002


def run_lanes(puzzle: Puzzle, budget: Budget) -> tuple[Status, Layout]:
    """The verdict, and the fullest layout that any worker reached."""
    job = _Job(puzzle, budget.part(workers=kernel_threads(budget)))
    statuses = run_together([lane.run for lane in job.lanes], job.budget)
    layout = job.fullest()
    if _size(layout) == puzzle.tiles_needed:
        return Status.SOLVED, layout
    return Status.IMPOSSIBLE if Status.IMPOSSIBLE in statuses else Status.UNKNOWN, layout


class _Job:
    """What the lanes share."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.setting_up = Lock()
        self.lanes = [_Lane(self, number) for number in range(budget.workers)]
        self._proof: SharedProof | None = None
        self._making_proof = Lock()

    def backtracker(self, number: int) -> "Backtracker":
        with start_up:
            from tabletop.solver.dragon.search.complete import Backtracker, SharedProof
        puzzle, seed = self.puzzle, self.budget.settings.seed
        if puzzle.tiles_needed - len(puzzle.given) > _MOST_TILES_TO_SHARE:
            return Backtracker(puzzle, seed + 7919 * number)
        with self._making_proof:
            self._proof = self._proof or SharedProof(puzzle, seed, len(self.lanes))
        return Backtracker(puzzle, proof=self._proof)

    def fullest(self) -> Layout:
        return max((lane.fullest for lane in self.lanes), key=_size)


class _Lane:
    """One thread's search. Its turns go by work done, so a seed always gives the same answer."""

    def __init__(self, job: _Job, number: int) -> None:
        self._job, self._number = job, number
        self._puzzle, self._budget = job.puzzle, job.budget
        self._beam: Beam | None = None
        self._backtracker: Backtracker | None = None
        self._status = Status.UNKNOWN
        self.fullest = Layout(job.puzzle.width, job.puzzle.height, ())
        """As of the lane's last report, or its end."""

    def run(self) -> Status:
        turns = self._turns()
        # The first turn is mostly Python. Lanes that took it together would all overrun the limit.
        with self._job.setting_up:
            if not self._budget.exhausted:
                self._budget.spend(next(turns, 0))
        while not self._budget.exhausted and (work := next(turns, None)) is not None:
            self._budget.spend(work)
            if self._budget.report_due:
                self._report()
        if self._status is not Status.UNKNOWN:
            self._budget.cancel()
        self._note_fullest()
        return self._status

    def _note_fullest(self) -> None:
        layouts = [engine.fullest() for engine in (self._beam, self._backtracker) if engine]
        if self._puzzle.rim:
            # Inside a border, the beam sees that a rim edge lies inward only when a tile meets it.
            layouts = [one for one in layouts if not check_layout(self._puzzle, one, partial=True)]
        self.fullest = max((*layouts, self.fullest), key=_size)

    def _report(self) -> None:
        self._note_fullest()
        best = self._job.fullest()
        laid = f"{_size(best)} of {self._puzzle.tiles_needed} tiles"
        message = f"{self._budget.work:,} placements tried; at best {laid} fit"
        self._budget.report(message, best=lambda: best)

    def _turns(self) -> Iterator[int]:
        if self._puzzle.sides == 6 and self._puzzle.tiles_needed >= _FEWEST_TILES_FOR_A_BEAM:
            yield from self._turns_with_the_beam()
        while self._status is Status.UNKNOWN:
            work = self._backtrack(_SLICE)
            if not work and self._status is Status.UNKNOWN:
                time.sleep(_IDLE_SECONDS)  # Another lane is about to hand back a part of the proof.
            yield work

    def _turns_with_the_beam(self) -> Iterator[int]:
        log_layouts = log_expected_layouts(self._puzzle)
        owed, per_state = _shares(self._puzzle, log_layouts)
        steps = self._beam_steps(is_tight=log_layouts < 0)
        while self._status is Status.UNKNOWN:
            if owed >= _LEAST_SLICE:
                yield self._backtrack(int(owed))
                owed = 0
            elif states := next(steps, 0):
                owed += states * per_state
                yield states
            else:
                self._note_fullest()
                if _size(self.fullest) == self._puzzle.tiles_needed:
                    self._status = Status.SOLVED
                return

    def _beam_steps(self, is_tight: bool) -> Iterator[int]:
        with start_up:
            from tabletop.solver.dragon.search.beam.passes import Beam
        memory = MEMORY_BYTES // 2 // self._budget.workers
        self._beam = Beam(self._puzzle, self._budget.settings.seed, self._number, memory, is_tight)
        # The process may have less than the beam allows itself. The backtracker needs little.
        with suppress(MemoryError):
            yield from self._beam.steps()

    def _backtrack(self, work: int) -> int:
        self._backtracker = self._backtracker or self._job.backtracker(self._number)
        before = self._backtracker.work
        self._status = self._backtracker.advance(work)
        return self._backtracker.work - before


def _shares(puzzle: Puzzle, log_layouts: float) -> tuple[float, float]:
    if log_layouts < 0:
        return _TIGHT_SHARES
    is_small = puzzle.tiles_needed - len(puzzle.given) <= _FEW_TILES
    return _DOUBTFUL_SHARES if is_small or log_layouts < math.log(_FEW_LAYOUTS) else _LOOSE_SHARES


def _size(layout: Layout) -> int:
    return len(layout.placements)
