"""The rectangle as tables.

A *slot* is a place for a tile: a cell for a square, two for a domino. Its *sides* are the faces of
a tile that lies there at rotation 0, or 90 if the slot is upright. Cells are numbered as a square
grows from the top-left corner, which is how the search breaks ties.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snap.components.tiles import Cell, Face, faces_at
from tabletop.solver.dragon.analysis.cell_order import shell_rank
from tabletop.solver.runtime.arrays import Ints

Slot = tuple[int, int, int]

NONE = -1


class Wiring(NamedTuple):
    """What touches what. Short rows are padded with `NONE`."""

    cells: Ints
    """[slot, 2]: its cells; a square's is there twice."""
    beyond: Ints
    """[slot, side]: the cell that the side faces, or `NONE` on the rim."""
    seam: Ints
    """[slot, side]: a number that the two faces of one grid line share."""
    facing: Ints
    """[slot, side, k]: 8 * slot + side, for each slot that meets this side."""
    covering: Ints
    """[cell, k]: the slots that cover it."""


@dataclass(frozen=True)
class SlotTables:
    cells: tuple[Cell, ...]
    slots: tuple[Slot, ...]
    slot_at: dict[Slot, int]
    wiring: Wiring


@lru_cache(maxsize=8)
def board_of(width: int, height: int, sides: int, rotate: bool) -> SlotTables:
    cells = sorted(((x, y) for y in range(height) for x in range(width)), key=shell_rank)
    number = {cell: index for index, cell in enumerate(cells)}
    reach = {0: (0, 0)} if sides == 4 else {0: (1, 0), 90: (0, 1)} if rotate else {0: (1, 0)}
    covers = {
        (x, y, turn): (number[x, y], number[x + right, y + down])
        for x, y in cells
        for turn, (right, down) in reach.items()
        if (x + right, y + down) in number
    }
    faces = [faces_at(sides, *slot) for slot in covers]
    showing: dict[Face, list[int]] = {}
    covering: list[list[int]] = [[] for _ in cells]
    for slot, (outline, ends) in enumerate(zip(faces, covers.values(), strict=True)):
        for side, face in enumerate(outline):
            showing.setdefault(face, []).append(8 * slot + side)
        for cell in set(ends):
            covering[cell].append(slot)
    flat = [face for outline in faces for face in outline]
    seams: dict[Face, int] = {}
    across, around = (1, 1) if sides == 4 else (3, 4)
    wiring = Wiring(
        ints(list(covers.values()), 2),
        ints([number.get(to, NONE) for _, to in flat], sides),
        ints([seams.setdefault(min((a, b), (b, a)), len(seams)) for a, b in flat], sides),
        ints([_padded(showing.get((b, a), []), across) for a, b in flat], sides, across),
        ints([_padded(slots, around) for slots in covering], around),
    )
    return SlotTables(
        tuple(cells), tuple(covers), {slot: i for i, slot in enumerate(covers)}, wiring
    )


def ints(values: object, *row_shape: int) -> Ints:
    """A table for kernels, with rows of that shape even if it has none."""
    return np.array(values, np.int32).reshape(-1, *row_shape)


def _padded(values: list[int], length: int) -> list[int]:
    return values + [NONE] * (length - len(values))
