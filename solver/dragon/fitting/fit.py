"""The most matched joins: choose an engine, and have the referee check and score its board."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import BLANK, Tile
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.fitting.best import BestFit, Fit, faults_but_mismatches
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

__all__ = ["Fit", "fit"]


def fit(
    puzzle: Puzzle, settings: Settings | None = None, *, start: Layout | None = None
) -> Result[Fit]:
    """Fill the rectangle so that the most joins match. Every other rule holds.

    The status is `SOLVED` when all match, `OPTIMAL` when no board matches more, and otherwise
    `FEASIBLE`. The result's `bound` is the most that any board might match. `IMPOSSIBLE` means that
    the other rules leave no board at all.

    The answer is never worse than a full board `start`. A partial one is completed first.
    """
    if puzzle.whole_dragons:
        raise InputError("whole dragons have no meaning where joins may fail to match")
    return FitProblem(puzzle, start and _checked_start(puzzle, start)).solve(settings)


@dataclass(frozen=True)
class FitProblem(Problem[Fit]):
    puzzle: Puzzle
    start: Layout | None

    def by_search(self, budget: Budget) -> Result[Fit]:
        best = self._at_the_start(budget)
        if _why_no_board(self.puzzle):
            best.rule_out_all()
        if not (best.proved or budget.exhausted):
            with start_up:
                from tabletop.solver.dragon.fitting.search import fit_by_search
            fit_by_search(best, self.start, budget)
        return self._result(best, "search", budget)

    def by_cpsat(self, budget: Budget) -> Result[Fit]:
        with start_up:
            from tabletop.solver.dragon.fitting.model import fit_with_cpsat
        best = self._at_the_start(budget)
        fit_with_cpsat(best, self.start, budget)
        return self._result(best, "cpsat", budget)

    def referee(self, answer: Fit, status: Status) -> None:
        if faults := faults_but_mismatches(self.puzzle, answer.layout, partial=False):
            raise EngineError(f"an engine's board is wrong: {faults[0].reason}")
        if score_layout(self.puzzle, answer.layout).matched != answer.matched:
            raise EngineError(f"an engine's board does not match {answer.matched} joins")

    def value(self, answer: Fit) -> int:
        return len(answer.mismatches)

    def model(self, result: Result[Any]) -> "CpModel":
        from tabletop.solver.dragon.fitting.model import fit_model

        return fit_model(self.puzzle)

    def _at_the_start(self, budget: Budget) -> BestFit:
        best = BestFit(self.puzzle, budget)
        if self.start and len(self.start.placements) == self.puzzle.tiles_needed:
            best.offer(self.start)
        return best

    def _result(self, best: BestFit, engine: str, budget: Budget) -> Result[Fit]:
        if best.least > best.fewest:
            raise EngineError(f"a board beats the {engine} engine's bound of {best.bound}")
        if best.fit is None and best.proved:
            reason = _why_no_board(self.puzzle) or "every way of laying the tiles breaks a rule"
            reason = f"even with mismatches, {reason}"
            return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
        why = budget.why_unfinished if budget.exhausted else "CP-SAT met a limit in its parameters"
        if best.fit is None:
            status, reason = Status.UNKNOWN, f"{why} before any board was full"
        elif best.proved:
            status, reason = Status.OPTIMAL if best.fewest else Status.SOLVED, ""
        else:
            status, reason = Status.FEASIBLE, f"{why} before more were ruled out"
        return budget.result(status, best.fit, engine, bound=best.bound, reason=reason)


def _checked_start(puzzle: Puzzle, start: Layout) -> Layout:
    """The board to start from, with any given tiles that it lacks."""
    if (start.width, start.height) != (puzzle.width, puzzle.height):
        sizes = f"{start.width}x{start.height}, but the puzzle is {puzzle.width}x{puzzle.height}"
        raise InputError(f"the board to start from is {sizes}")
    laid = {at.tile for at in start.placements}
    placements = (*(at for at in puzzle.given if at.tile not in laid), *start.placements)
    for layout in (start, whole := replace(start, placements=placements)):
        partial = len(layout.placements) < puzzle.tiles_needed
        if faults := faults_but_mismatches(puzzle, layout, partial=partial):
            raise InputError(f"the board to start from breaks a rule: {faults[0].reason}")
    return whole


def _why_no_board(puzzle: Puzzle) -> str | None:
    """A short proof that the rules other than matching leave no board, in a player's words."""
    if faults := faults_but_mismatches(puzzle, puzzle.given_layout, partial=True):
        return f"the given tiles break a rule: {faults[0].reason}"
    if puzzle.border is not None:
        shown = sum(tile.edges.count(puzzle.border) for tile in puzzle.tiles)
        if shown < (rim := 2 * (puzzle.width + puzzle.height)):
            return f"the rim has {rim} edges, but only {shown} show {label_words(puzzle.border)}"
    blanks = tuple(Tile(tile.name, (BLANK,) * puzzle.sides) for tile in puzzle.tiles)
    return obstacle(replace(puzzle, tiles=blanks, border=None, match="same"))
