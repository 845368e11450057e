"""Whether a piece list with no solution was only read with its sides in the wrong order."""

from dataclasses import replace

from tabletop.puzzles.snap.formats.edge_order import reordered
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

_COMMON_ORDERS = ("TRBL", "TBLR", "LTRB", "TLRB", "LRTB", "TLBR", "BLTR")
_SECONDS = 6.0


def solvable_edge_order(puzzle: Puzzle, order: str, settings: Settings) -> str | None:
    """Another common order in which squares read as `order` can be solved, if one is soon found."""
    budget = Budget(settings).part(_SECONDS)
    others: dict[object, str] = {}
    for other in (order, *_COMMON_ORDERS):
        others.setdefault(_up_to_symmetry(other, puzzle), other)
    untried = list(others.values())[1:]
    for index, other in enumerate(untried):
        tiles = tuple(reordered(tile, order, other) for tile in puzzle.tiles)
        share = budget.part(budget.seconds_left / (len(untried) - index))
        if solve_within(replace(puzzle, tiles=tiles), share).status is Status.SOLVED:
            return other
    return None


def _up_to_symmetry(order: str, puzzle: Puzzle) -> object:
    """Orders with the same values on opposite sides give mirror images of one puzzle."""
    if puzzle.given or puzzle.forbidden:
        return order
    upright, across = (frozenset(map(order.index, sides)) for sides in ("TB", "LR"))
    may_transpose = puzzle.rotate or puzzle.width == puzzle.height
    return frozenset((upright, across)) if may_transpose else upright
