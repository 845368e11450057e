"""The complete search for Dragon King and square edge-matching: its "impossible" is a proof."""

from typing import TYPE_CHECKING

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.result import Status
from tabletop.solver.runtime.clock import start_up

if TYPE_CHECKING:
    from tabletop.solver.dragon.search.squares.run import SquareSearch

_HEAD_START = 30_000
"""The walk's work before a sweep is planned for square tiles. The two then take turns."""
_SWEPT_PER_WALKED = 40


class Backtracker:
    """Looks for one layout, a slice at a time. The seed sets the order in which tiles are tried."""

    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        self._pieces = BacktrackTables(puzzle, seed)
        self._walk = BacktrackRun(self._pieces)
        self._sweep: SquareSearch | None = None
        self._may_sweep = puzzle.sides == 4
        self._swept: list[list[int]] = []

    @property
    def work(self) -> int:
        """Placements tried so far, weighted by cost: more on a large set, less in a sweep."""
        return self._walk.work + (self._sweep.work // _SWEPT_PER_WALKED if self._sweep else 0)

    def advance(self, work: int) -> Status:
        """Do about that much more work. `UNKNOWN` means that there is more to try."""
        if self._status() is Status.UNKNOWN:
            if self._may_sweep and self._walk.work >= _HEAD_START:
                self._plan_sweep()
            if self._sweep:
                self._sweep.advance(work * _SWEPT_PER_WALKED * 3 // 4, keep=True)
                self._swept = next(iter(self._sweep.take_stored().tolist()), [])
            self._walk.advance(work // 4 + 1 if self._sweep else work, keep=True)
        return self._status()

    def fullest(self) -> Layout:
        """The solution, or else the legal partial layout with the most tiles so far."""
        return self._pieces.layout(self._swept or self._walk.deepest.tolist())

    def _status(self) -> Status:
        if self._walk.found or self._swept:
            return Status.SOLVED
        finished = self._walk.finished or (self._sweep and self._sweep.finished)
        return Status.IMPOSSIBLE if finished else Status.UNKNOWN

    def _plan_sweep(self) -> None:
        with start_up:
            from tabletop.solver.dragon.search.squares.planning import plan_for
            from tabletop.solver.dragon.search.squares.run import SquareSearch
        plan = plan_for(self._pieces)
        self._sweep, self._may_sweep = SquareSearch(plan) if plan else None, False
