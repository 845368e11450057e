"""A rolling horizon: lay tiles a few cells at a time, with a small model for each window."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from random import Random

from tabletop.puzzles.snap.components.tiles import Cell, Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.model.branching import GUIDED, guide
from tabletop.solver.dragon.model.groups import look_alikes
from tabletop.solver.dragon.model.runs import build_within, find_layout
from tabletop.solver.dragon.model.variables import Variables, cells_of_board, every_way
from tabletop.solver.runtime.budget import Budget

_WINDOW_CELLS, _WINDOW_CONFLICTS = 16, 300


def window_model(puzzle: Puzzle, window: Collection[Cell], budget: Budget) -> Variables:
    """A partial layout that covers the window, with only tiles that reach into it."""
    inside = set(window)
    corners = {(x - dx, y - dy) for x, y in inside for dx, dy in ((0, 0), (1, 0), (0, 1))}
    groups = look_alikes(puzzle)
    ways = (w for w in every_way(puzzle, groups, sorted(corners)) if not inside.isdisjoint(w.cells))
    outside = [cell for cell in uncovered(puzzle, cells_of_board(puzzle)) if cell not in inside]
    return build_within(budget, puzzle, groups, ways=ways, open_cells=outside)


def roll(puzzle: Puzzle, order: Sequence[Cell], budget: Budget, rng: Random) -> Iterator[Layout]:
    """Ever fuller layouts. Each step fills a window and keeps its first half, which can go on.

    After a failure the windows shrink, and a cell that nothing fits stays empty.
    """
    size, empty = _WINDOW_CELLS, uncovered(puzzle, order)
    while empty:
        window = empty[:size]
        board = window_model(puzzle, window, budget)
        guide(board, order, rng)
        _, layout = find_layout(board, budget, max_number_of_conflicts=_WINDOW_CONFLICTS, **GUIDED)
        if layout:
            yield layout
            ahead = window[: (len(window) + 1) // 2]
            new = layout.placements[len(puzzle.given) :]
            puzzle = replace(puzzle, given=(*puzzle.given, *touching(puzzle, new, ahead)))
            empty = uncovered(puzzle, empty)
        elif size > 1:
            size = max(1, size // 4)
        else:
            del empty[0]


def uncovered(puzzle: Puzzle, cells: Sequence[Cell]) -> list[Cell]:
    """Those of the cells that no given tile covers."""
    covered = {cell for at in puzzle.given for cell in puzzle.lay(at).cells}
    return [cell for cell in cells if cell not in covered]


def touching(puzzle: Puzzle, laid: Sequence[Placement], cells: Sequence[Cell]) -> list[Placement]:
    """Those of the tiles that cover one of the cells."""
    wanted = set(cells)
    return [at for at in laid if not wanted.isdisjoint(puzzle.lay(at).cells)]
