"""Whether a puzzle has only a few layouts, and which."""

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.appearances import Appearance, Appearances, NamingStoppedError
from tabletop.solver.dragon.counting.task_runner import BACKTRACK_SLICE
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.runtime.budget import Budget


def distinct_layouts(
    puzzle: Puzzle, budget: Budget, *, most: int, work: int
) -> tuple[list[Layout], bool]:
    """Up to `most` layouts, none a turn of another, and whether they were proved to be all.

    It ends after about `work` placements, with the same answer every time if the budget lasts.
    """
    appearances = Appearances(puzzle, lambda: budget.exhausted)
    tables = BacktrackTables(appearances.relaxed())
    run = BacktrackRun(tables)
    seen: set[Appearance] = set()
    layouts: list[Layout] = []
    while not run.finished and len(layouts) < most and run.work < work and not budget.exhausted:
        run.advance(min(BACKTRACK_SLICE, work - run.work), keep=True)
        for placements in map(tables.placements, run.take_stored().tolist()):
            try:
                members = (
                    {} if appearances.of(placements) in seen else appearances.class_of(placements)
                )
            except NamingStoppedError:
                return layouts, False
            if members:
                seen.update(members)
                layouts.append(next(iter(members.values())))
    budget.spend(run.work)
    return layouts, run.finished
