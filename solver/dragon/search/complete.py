"""The complete search for Dragon King and square edge-matching: its "impossible" is a proof.

Backtracking with dynamic ordering takes every puzzle. On squares it takes turns with the search in
a fixed order. Each is a proof by itself, and the workers of one job share the parts of both.
"""

from collections import deque
from collections.abc import Iterable
from threading import Lock
from typing import TYPE_CHECKING

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.result import Status
from tabletop.solver.runtime.clock import start_up

if TYPE_CHECKING:
    from tabletop.solver.dragon.search.squares.run import FillPlan, SquareSearch

_HEAD_START = 30_000
"""Backtracking's work before the squares search is planned."""
_SQUARES_PER_PLACEMENT = 40
"""How much work of the squares search takes about as long as one placement of backtracking."""
_EARLY_SHARE, _LATE_SHARE, _LATE = 4, 32, 1_000_000
"""Beside the squares search, backtracking gets one part in so many; fewer after that much work."""
_SMALLEST_PART = 200
"""The work that starting on a part is worth."""


class _Parts:
    """The subtrees of one proof that nobody is searching, each given by its first moves."""

    def __init__(self, parts: Iterable[tuple[int, list[Move]]]) -> None:
        self._waiting = deque(parts)
        self._unfinished = len(self._waiting)
        self._lock = Lock()
        self.wanted = False
        """Whether a worker has asked for a part in vain."""

    def take(self) -> tuple[int, list[Move]] | None:
        with self._lock:
            self.wanted = not self._waiting
            return self._waiting.popleft() if self._waiting else None

    def finish(self, rest: Iterable[tuple[int, list[Move]]] = ()) -> None:
        """One part that was taken has no layout, unless in the parts of `rest`."""
        with self._lock:
            for part in rest:
                self._waiting.appendleft(part)
                self._unfinished += 1
            self._unfinished -= 1
            self.wanted = False

    @property
    def all_finished(self) -> bool:
        with self._lock:
            return not self._unfinished


class SharedProof:
    """What the backtrackers of one job share. The seed sets the order in which tiles are tried."""

    def __init__(self, puzzle: Puzzle, seed: int = 0, workers: int = 1) -> None:
        self.tables = BacktrackTables(puzzle, seed)
        self.backtracking = _Parts([(0, [])])
        self.plans: list[FillPlan] = []
        self.squares: _Parts | None = None
        """Each part has the number of its plan."""
        self._workers, self._unplanned = workers, [True] * (puzzle.sides == 4)

    def plan_squares(self) -> None:
        """Only the first call does anything, so that the other workers need not wait."""
        try:
            self._unplanned.pop()
        except IndexError:
            return
        with start_up:
            from tabletop.solver.dragon.search.squares.splitting import parts_of, plans_for_a_layout
        if plans := plans_for_a_layout(self.tables):
            self.plans = plans
            self.squares = _Parts(
                (number, moves)
                for number, plan in enumerate(plans)
                for moves in parts_of(plan, self._workers)
            )

    @property
    def is_complete(self) -> bool:
        return self.backtracking.all_finished or bool(self.squares and self.squares.all_finished)


class Backtracker:
    """One worker, which looks for a layout a slice at a time. Alone, it has a proof of its own."""

    def __init__(self, puzzle: Puzzle, seed: int = 0, proof: SharedProof | None = None) -> None:
        self._proof = proof or SharedProof(puzzle, seed)
        self._run: BacktrackRun | None = None
        self._search: SquareSearch | None = None
        self._placements = self._squares_work = 0
        self._deepest: list[list[int]] = []

    @property
    def work(self) -> int:
        """Placements tried so far, weighted by cost: more on a large set, less in a fixed order."""
        return self._placements + self._squares_work // _SQUARES_PER_PLACEMENT

    def advance(self, work: int) -> Status:
        """Do about that much more work, or none if others hold all that is left.

        `UNKNOWN` means that there is more to try.
        """
        if self._status() is Status.UNKNOWN:
            if self._placements >= _HEAD_START:
                self._proof.plan_squares()
            if parts := self._proof.squares:
                share = _EARLY_SHARE if self._placements < _LATE else _LATE_SHARE
                self._search_squares(parts, work * _SQUARES_PER_PLACEMENT * (share - 1) // share)
                work = work // share + 1
            self._backtrack(self._proof.backtracking, work)
        return self._status()

    def fullest(self) -> Layout:
        """The solution, or else the legal partial layout with the most tiles so far."""
        return self._proof.tables.layout(self._deepest)

    def _status(self) -> Status:
        if len(self._deepest) == self._proof.tables.puzzle.tiles_needed:
            return Status.SOLVED
        return Status.IMPOSSIBLE if self._proof.is_complete else Status.UNKNOWN

    def _backtrack(self, parts: _Parts, work: int) -> None:
        """A part that holds a layout is never finished, so no worker can call it impossible."""
        while work > 0 and (run := self._run or self._next_run(parts)):
            before = run.work
            run.advance(work, keep=True)
            rest = run.hand_back() if parts.wanted and not run.found else []
            self._placements += run.work - before
            work -= max(run.work - before, _SMALLEST_PART)
            if len(run.deepest) > len(self._deepest):
                self._deepest = run.deepest.tolist()
            self._run = run
            if run.found or not run.finished:
                return
            self._run = None
            parts.finish((0, moves) for moves in rest)

    def _next_run(self, parts: _Parts) -> BacktrackRun | None:
        part = parts.take()
        return part and BacktrackRun(self._proof.tables, part[1])

    def _search_squares(self, parts: _Parts, work: int) -> None:
        while work > 0 and (search := self._search or self._next_search(parts)):
            before = search.work
            search.advance(work, keep=True)
            self._squares_work += search.work - before
            work -= max(search.work - before, _SMALLEST_PART * _SQUARES_PER_PLACEMENT)
            self._search = search
            if search.found:
                self._deepest = search.take_stored()[0].tolist()
            if search.found or not search.finished:
                return
            self._search = None
            parts.finish()

    def _next_search(self, parts: _Parts) -> "SquareSearch | None":
        part = parts.take()
        return part and self._proof.plans[part[0]].search(part[1])
