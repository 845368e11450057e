"""The search engine's way to one layout."""

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.search.small import SmallSearch, is_small
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

ENGINE = "search"


def solve_by_search(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """A layout, a proof that there is none, or the fullest one when the budget ends."""
    if is_small(puzzle) and not budget.exhausted:
        search = SmallSearch(puzzle, budget.settings.seed)
        found = next(search.layouts(), None)
        budget.spend(search.work)
        if found or not search.gave_up:
            return budget.result(Status.SOLVED if found else Status.IMPOSSIBLE, found, ENGINE)
    with start_up:
        from tabletop.solver.dragon.search.lanes import run_lanes
    status, layout = run_lanes(puzzle, budget)
    return budget.result(status, None if status is Status.IMPOSSIBLE else layout, ENGINE)
