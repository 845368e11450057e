"""Whether a puzzle has only a few layouts, and which."""

from tabletop.puzzles.snap.puzzle import Layout, Puzzle
from tabletop.solver.budget import Budget
from tabletop.solver.dragon.backtrack.pieces import Pieces
from tabletop.solver.dragon.backtrack.walk import Walk
from tabletop.solver.dragon.count.counter import WALK_SLICE
from tabletop.solver.dragon.count.pictures import NamingStoppedError, Picture, Pictures


def distinct_layouts(
    puzzle: Puzzle, budget: Budget, *, most: int, work: int
) -> tuple[list[Layout], bool]:
    """Up to `most` layouts, none a turn of another, and whether they were proved to be all.

    It ends after about `work` placements, with the same answer every time if the budget lasts.
    """
    pictures = Pictures(puzzle, lambda: budget.exhausted)
    pieces = Pieces(pictures.relaxed())
    walk = Walk(pieces)
    seen: set[Picture] = set()
    layouts: list[Layout] = []
    while not walk.finished and len(layouts) < most and walk.work < work and not budget.exhausted:
        walk.advance(min(WALK_SLICE, work - walk.work), keep=True)
        for placements in map(pieces.placements, walk.take_stored().tolist()):
            try:
                members = {} if pictures.of(placements) in seen else pictures.class_of(placements)
            except NamingStoppedError:
                return layouts, False
            if members:
                seen.update(members)
                layouts.append(next(iter(members.values())))
    budget.spend(walk.work)
    return layouts, walk.finished
