"""Many short solves of nearly the same puzzle, each cut off by work so that a seed repeats."""

import math
from dataclasses import replace

from tabletop.puzzles.snap.rules.dragon_king import Fault, check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

_QUICK_PLACEMENTS = 30_000
_WORK_PER_EFFORT = {"search": 400_000, "cpsat": 4_000}


def given_faults(puzzle: Puzzle) -> list[Fault]:
    """The rules that the given tiles break as they lie."""
    return check_layout(puzzle, puzzle.given_layout, partial=True)


class Prober:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._engine = "cpsat" if budget.settings.engine == "cpsat" else "search"
        self.provers: set[str] = set()
        """The engines whose full runs proved a probe impossible."""

    def probe(self, puzzle: Puzzle, effort: int) -> tuple[Status, Layout | None]:
        """The verdict, and the layout if it is `SOLVED`. Effort 0 is one quick attempt."""
        if given_faults(puzzle):
            return Status.IMPOSSIBLE, None
        status, layout = self._quick(puzzle)
        if status is Status.UNKNOWN and effort:
            ration = _Ration(self._budget, effort * _WORK_PER_EFFORT[self._engine])
            result = solve_within(puzzle, ration)
            status, layout = result.status, result.answer
            self.provers |= {result.engine} if status is Status.IMPOSSIBLE else set()
        return status, layout if status is Status.SOLVED else None

    def _quick(self, puzzle: Puzzle) -> tuple[Status, Layout | None]:
        """Most probes leave few tiles free, and then setting up a whole engine is a waste."""
        if self._engine == "cpsat":
            with start_up:
                from tabletop.solver.dragon.model.engine import try_briefly
            return try_briefly(puzzle, _Ration(self._budget, math.inf))
        with start_up:
            from tabletop.solver.dragon.search.complete import Backtracker
        backtracker = Backtracker(puzzle, self._budget.settings.seed)
        status = backtracker.advance(_QUICK_PLACEMENTS)
        self._budget.spend(backtracker.work)
        return status, backtracker.fullest()


class _Ration(Budget):
    """A part of a budget that also ends after an amount of work, and reports no progress."""

    def __init__(self, parent: Budget, work: float) -> None:
        super().__init__(replace(parent.settings, time_limit=None), parent)
        self._most_work = work

    @property
    def stopped(self) -> bool:
        return self.work >= self._most_work or super().stopped

    @property
    def report_due(self) -> bool:
        return False

    def report(self, message: str, **_: object) -> None:
        pass
