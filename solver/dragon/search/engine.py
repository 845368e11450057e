"""The search engine: a beam that finds layouts fast, in turns with a backtracker that proves."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from threading import Lock

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.looseness import log_expected_layouts
from tabletop.solver.dragon.search.beam.passes import Beam
from tabletop.solver.dragon.search.complete import Backtracker
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
from tabletop.solver.runtime.parallel import run_together
from tabletop.solver.runtime.threads import kernel_threads

ENGINE = "search"

_FEWEST_TILES_FOR_A_BEAM = 10
_LOOSE_SHARES = (-1_000, 1 / 40)
"""The backtracker's placements at the start, and for each state of the beam: a tenth of the time.
It starts in debt, so that most loose sets are solved before it is even set up."""
_TIGHT_SHARES = (20_000, 1 / 8)
"""Where a layout is not to be expected by chance, the backtracker is often the faster."""
_LEAST_SLICE, _SLICE = 2_000, 50_000


class _Lane:
    """One thread's search. Its turns go by work done, so a seed always gives the same answer."""

    def __init__(self, puzzle: Puzzle, budget: Budget, number: int) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._seed = budget.settings.seed + 7919 * number
        self._beam = Beam(puzzle, budget.settings.seed, number, MEMORY_BYTES // 2 // budget.workers)
        self._backtracker: Backtracker | None = None
        self._status = Status.UNKNOWN

    def run(self, setting_up: Lock) -> tuple[Status, Layout]:
        turns = self._turns()
        # The first turn is mostly Python. Lanes that took it together would all overrun the limit.
        with setting_up:
            if not self._budget.exhausted:
                self._budget.spend(next(turns, 0))
        while not self._budget.exhausted and (work := next(turns, None)) is not None:
            self._budget.spend(work)
        if self._status is not Status.UNKNOWN:
            self._budget.cancel()
        return self._status, self.fullest()

    def fullest(self) -> Layout:
        engines = (self._beam, self._backtracker) if self._backtracker else (self._beam,)
        return max((engine.fullest() for engine in engines), key=_size)

    def _turns(self) -> Iterator[int]:
        if self._puzzle.sides == 6 and len(self._puzzle.tiles) >= _FEWEST_TILES_FOR_A_BEAM:
            yield from self._turns_with_the_beam()
        while self._status is Status.UNKNOWN:
            yield self._backtrack(_SLICE)

    def _turns_with_the_beam(self) -> Iterator[int]:
        owed: float
        owed, per_state = _TIGHT_SHARES if log_expected_layouts(self._puzzle) < 0 else _LOOSE_SHARES
        steps = self._beam_steps()
        while self._status is Status.UNKNOWN:
            if owed >= _LEAST_SLICE:
                yield self._backtrack(int(owed))
                owed = 0
            elif states := next(steps, 0):
                owed += states * per_state
                yield states
            else:
                if _size(self._beam.fullest()) == len(self._puzzle.tiles):
                    self._status = Status.SOLVED
                return

    def _beam_steps(self) -> Iterator[int]:
        # The process may have less than the beam allows itself. The backtracker needs little.
        with suppress(MemoryError):
            yield from self._beam.steps()

    def _backtrack(self, work: int) -> int:
        self._backtracker = self._backtracker or Backtracker(self._puzzle, self._seed)
        before = self._backtracker.work
        self._status = self._backtracker.advance(work)
        if self._status is Status.UNKNOWN and self._budget.report_due:
            laid = f"{_size(self.fullest())} of {len(self._puzzle.tiles)} tiles"
            self._budget.report(f"{self._budget.work:,} placements tried; at best {laid} fit")
        return self._backtracker.work - before


def solve_by_search(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """A layout, a proof that there is none, or the fullest one when the budget ends."""
    race = budget.part(workers=kernel_threads(budget))
    setting_up = Lock()
    lanes = [partial(_Lane(puzzle, race, number).run, setting_up) for number in range(race.workers)]
    endings = run_together(lanes, race)
    status, layout = max(endings, key=lambda end: (end[0] is not Status.UNKNOWN, _size(end[1])))
    if status is Status.UNKNOWN and _size(layout) == len(puzzle.tiles):
        status = Status.SOLVED
    return budget.result(status, None if status is Status.IMPOSSIBLE else layout, ENGINE)


def _size(layout: Layout) -> int:
    return len(layout.placements)
