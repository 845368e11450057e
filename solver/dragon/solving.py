"""Solving Dragon King: choose an engine, and have the referee check what it gives."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.layout_subject import LayoutSubject
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


def solve(puzzle: Puzzle, settings: Settings | None = None) -> Result[Layout]:
    """Fill the rectangle: `SOLVED`, `IMPOSSIBLE`, or `UNKNOWN` with the fullest layout found.

    `auto` is the search engine, which is the faster on every kind of set that was measured.
    """
    return LayingProblem(puzzle).solve(settings)


def solve_within(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """`solve`, as one step of a larger job."""
    return LayingProblem(puzzle).solve_within(budget)


def model_of(puzzle: Puzzle) -> "CpModel":
    """The CP-SAT model whose solutions are the puzzle's layouts."""
    from tabletop.solver.dragon.model.dragon_model import DragonModel

    return DragonModel(puzzle).model


@dataclass(frozen=True)
class LayingProblem(Problem[Layout]):
    """Whether a puzzle has a layout."""

    puzzle: Puzzle

    def by_search(self, budget: Budget) -> Result[Layout]:
        if reason := obstacle(self.puzzle):
            return budget.result(Status.IMPOSSIBLE, None, "search", reason=reason)
        with start_up:
            from tabletop.solver.dragon.search.engine import solve_by_search
        return self._explained(solve_by_search(self.puzzle, budget), budget)

    def by_cpsat(self, budget: Budget) -> Result[Layout]:
        """Where the search has a counting argument, CP-SAT must still find its own proof."""
        with start_up:
            from tabletop.solver.dragon.model.engine import solve_with_cpsat, try_by_counting
        if not (reason := obstacle(self.puzzle)):
            return self._explained(solve_with_cpsat(self.puzzle, budget), budget)
        status, layout = Status.UNKNOWN, None
        with suppress(ModelTooLargeError):
            status, layout = try_by_counting(self.puzzle, budget)
        if layout:
            return budget.result(status, layout, "cpsat")
        prover = "cpsat" if status is Status.IMPOSSIBLE else "search"
        return budget.result(Status.IMPOSSIBLE, None, prover, reason=reason)

    def referee(self, answer: Layout, status: Status) -> None:
        LayoutSubject(self.puzzle).check(answer, status)

    def drawing(self, result: Result[Any]) -> str | None:
        return LayoutSubject(self.puzzle).drawing(result)

    def model(self, result: Result[Any]) -> "CpModel":
        return model_of(self.puzzle)

    def _explained(self, found: Result[Layout], budget: Budget) -> Result[Layout]:
        if found.status is Status.IMPOSSIBLE:
            reason = "every way of laying these tiles was ruled out"
            return budget.result(found.status, None, found.engine, reason=reason)
        layout = found.answer
        if layout is None or len(layout.placements) < len(self.puzzle.given):
            layout = self.puzzle.given_layout
        laid = f"{len(layout.placements)} of {self.puzzle.tiles_needed} tiles laid"
        reason = "" if found.status is Status.SOLVED else f"{budget.why_unfinished} with {laid}"
        return budget.result(found.status, layout, found.engine, reason=reason)
