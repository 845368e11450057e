"""Solving Dragon King: choose an engine, and have the referee check what it gives."""

from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings


def solve(puzzle: Puzzle, settings: Settings | None = None) -> Result[Layout]:
    """Lay all the tiles: `SOLVED`, `IMPOSSIBLE`, or `UNKNOWN` with the fullest layout found.

    `auto` is the search engine, which is the faster on every kind of set that was measured.
    """
    return solve_within(puzzle, Budget(settings or Settings()))


def solve_within(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """`solve`, as one step of a larger job."""
    engine = "cpsat" if budget.settings.engine == "cpsat" else "search"
    if reason := obstacle(puzzle):
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
    with start_up:
        if engine == "cpsat":
            from tabletop.solver.dragon.model.engine import solve_with_cpsat as run
        else:
            from tabletop.solver.dragon.search.engine import solve_by_search as run
    found = run(puzzle, budget)
    if found.status is Status.IMPOSSIBLE:
        reason = "every way of laying these tiles was ruled out"
        return budget.result(found.status, None, engine, reason=reason)

    layout = found.answer
    if layout is None or len(layout.placements) < len(puzzle.given):
        layout = Layout(puzzle.width, puzzle.height, puzzle.given)
    solved = found.status is Status.SOLVED
    if faults := check_layout(puzzle, layout, partial=not solved):
        raise EngineError(f"the {engine} engine's layout is wrong: {faults[0].reason}")
    laid = f"{len(layout.placements)} of {len(puzzle.tiles)} tiles laid"
    reason = "" if solved else f"{budget.why_unfinished} with {laid}"
    return budget.result(found.status, layout, engine, reason=reason)
