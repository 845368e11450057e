"""The course of a pass: the order of the cells, and the width at each."""

from collections.abc import Mapping
from typing import NamedTuple

from tabletop.puzzles.snap.components.tiles import Cell, Face
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.search.mismatch.edges import RIM

ORIENTATIONS = 8
"""A pass starts from one of four corners, and on a square board goes by rows or by columns."""

_LAST_ROWS = 5
_WIDEST_FROM = 0.65
_FIRST_SHARE = 0.3
_TAPERED_LEVELS, _TAPER = 8, 0.75


class FitLevel(NamedTuple):
    """One cell. Its sides are top, left, right and bottom, as seen from the starting corner."""

    cell: Cell
    fixed: tuple[int | None, ...]
    """For each side, the class that it faces, if that is the rim or a kept tile."""
    slots: tuple[int, ...]
    """The places on the frontier of each side, of the right neighbor's top, and of the lower
    neighbor's left. Slot 0 stays empty."""
    joins_left: int
    """The joins between two cells that are laid later."""
    rim_left: int


def steps_of(
    puzzle: Puzzle, orientation: int, faced: Mapping[Face, int]
) -> tuple[list[FitLevel], list[Cell], int]:
    """The empty cells in order, the direction of each side, and the slots that the frontier takes.

    `faced` is the class that a given tile shows to each face beside it.
    """
    taken = {cell for at in puzzle.given for cell in puzzle.lay(at).cells}
    board = {(x, y) for y in range(puzzle.height) for x in range(puzzle.width)}
    cells, directions = _ordered(board - taken, orientation)
    sides = [[((x, y), (x + u, y + v)) for u, v in directions] for x, y in cells]
    fixed = [tuple(faced.get(f) if f[1] in board else RIM for f in faces) for faces in sides]
    joins_left = sum(classes[2:].count(None) for classes in fixed)
    rim_left = sum(classes.count(RIM) for classes in fixed)
    steps, slots = [], 1
    free: list[int] = []
    slot_of: dict[Face, int] = {}
    for cell, faces, classes in zip(cells, sides, fixed, strict=True):
        own = [slot_of.pop(face, 0) for face in faces[:2]]
        # An edge takes over the slot of the edge opposite, or clears it.
        for side, slot in ((2, own[1]), (3, own[0])):
            if classes[side] is None:
                if not slot:
                    slot, slots = (free.pop(), slots) if free else (slots, slots + 1)
                slot_of[faces[side][::-1]] = slot
            own.append(slot)
        free += [own[side] for side in (2, 3) if own[side] and classes[side] is not None]
        for (_, (x, y)), (u, v) in zip(faces[2:], directions, strict=False):
            own.append(slot_of.get(((x, y), (x + u, y + v)), 0))
        joins_left -= classes[2:].count(None)
        rim_left -= classes.count(RIM)
        steps.append(FitLevel(cell, classes, tuple(own), joins_left, rim_left))
    return steps, directions, slots


def _ordered(cells: set[Cell], orientation: int) -> tuple[list[Cell], list[Cell]]:
    """Short rows; then the last rows column by column; then the last corner in shrinking Ls."""
    xs, ys = zip(*cells, strict=True)
    across, down = (-1 if orientation & 1 else 1, 0), (0, -1 if orientation & 2 else 1)
    if (max(xs) - min(xs), orientation & 4) > (max(ys) - min(ys), 0):
        across, down = down, across
    seen = {(x, y): (x * across[0] + y * across[1], x * down[0] + y * down[1]) for x, y in cells}
    last_column, last_row = map(max, zip(*seen.values(), strict=True))

    def rank(cell: Cell) -> tuple[int, ...]:
        column, row = seen[cell][0] - last_column, seen[cell][1] - last_row
        if row <= -_LAST_ROWS:
            return 0, row, column
        if column <= -_LAST_ROWS:
            return 1, column, row
        return 2, min(row, column), row > column, max(row, column)

    directions = [(-down[0], -down[1]), (-across[0], -across[1]), across, down]
    return sorted(cells, key=rank), directions


def width_shares(levels: int) -> list[float]:
    """For each level, its share of the full width.

    While most cells have a tile that fits, a narrow beam will do. In the last levels, only states
    that are near the best can still win.
    """
    rising = (_FIRST_SHARE ** max(0, 1 - depth / levels / _WIDEST_FROM) for depth in range(levels))
    tapered = min(_TAPERED_LEVELS, levels // 8)
    return [share * _TAPER ** max(0, tapered + d - levels) for d, share in enumerate(rising)]
