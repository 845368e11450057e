"""An order of filling the board that keeps the open edge short while few tiles are down."""

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Puzzle


def shell_rank(cell: Cell) -> tuple[int, bool, int]:
    """A sort key for a square that grows from the top-left corner."""
    x, y = cell
    return max(x, y), y >= x, min(x, y)


def growing_square(puzzle: Puzzle, corner: int) -> list[Cell]:
    """Every cell, in shells around one of the four corners."""
    cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
    cells.sort(key=shell_rank)
    return [
        (puzzle.width - 1 - x if corner & 1 else x, puzzle.height - 1 - y if corner & 2 else y)
        for x, y in cells
    ]
