"""Whether a piece list would also have a solution with its sides read in another order."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.puzzles.snap.formats.edge_order import reordered
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget

_COMMON_ORDERS = ("TRBL", "TBLR", "LTRB", "TLRB", "LRTB", "TLBR", "BLTR")


def solvable_edge_order(puzzle: Puzzle, order: str, budget: Budget) -> str | None:
    """Another common order in which squares read as `order` can be solved, if one is soon found."""
    untried = [orders[0] for orders in _classes(puzzle, order)[1:]]
    return next(_solvable(puzzle, order, untried, budget), None)


def rival_edge_orders(puzzle: Puzzle, order: str, layout: Layout, budget: Budget) -> list[str]:
    """The other common orders that have a solution too, but in which `layout` is none."""
    own, *others = _classes(puzzle, order)
    solved = set(_solvable(puzzle, order, [orders[0] for orders in others], budget))
    # A class has solutions as a whole. Where tiles may turn, its own show the same picture.
    rivals = own[1:] * (not puzzle.rotate)
    rivals += [other for orders in others if orders[0] in solved for other in orders]
    return [other for other in rivals if check_layout(_read_as(puzzle, order, other), layout)]


def _read_as(puzzle: Puzzle, order: str, other: str) -> Puzzle:
    return replace(puzzle, tiles=tuple(reordered(tile, order, other) for tile in puzzle.tiles))


def _solvable(puzzle: Puzzle, order: str, untried: list[str], budget: Budget) -> Iterator[str]:
    for index, other in enumerate(untried):
        share = budget.part(budget.seconds_left / (len(untried) - index))
        if budget.exhausted:
            return
        if solve_within(_read_as(puzzle, order, other), share).status is Status.SOLVED:
            yield other


def _classes(puzzle: Puzzle, order: str) -> list[list[str]]:
    """The common orders, grouped by the puzzle that they give. `order` is the very first."""
    classes: dict[object, list[str]] = {}
    for other in dict.fromkeys((order, *_COMMON_ORDERS)):
        classes.setdefault(_up_to_symmetry(other, puzzle), []).append(other)
    return list(classes.values())


def _up_to_symmetry(order: str, puzzle: Puzzle) -> object:
    """Orders with the same values on opposite sides give turns or mirror images of one puzzle."""
    if puzzle.given or puzzle.forbidden or puzzle.joins or puzzle.rim:
        return order
    upright, across = (frozenset(map(order.index, sides)) for sides in ("TB", "LR"))
    may_transpose = puzzle.rotate or puzzle.width == puzzle.height
    return frozenset((upright, across)) if may_transpose else upright
