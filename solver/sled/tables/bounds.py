"""The search's admissible heuristic: the best race for a sled that draws whatever it likes.

Dynamic programming fills it from the finish backward, for each space, number of dents and mat.
A *cost* orders races as the objective does: turns, then distance past the line, then dents.
"""

import numpy as np

from tabletop.puzzles.snow_tails.components.pieces import RUN_OUT_ROWS
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, popcount
from tabletop.solver.sled.tables.landings import (
    DENTS_MASK,
    FATAL_SHIFT,
    MAT_NUMBERS,
    MATS,
    SPACE_SHIFT,
    Landings,
)

ROW_COST = 8
TURN_COST = ROW_COST * (RUN_OUT_ROWS + 2)
NEVER = 1 << 30

_SPACES_A_SLICE = 500


def cost_of(turns: int, past_line: int, dents: int) -> int:
    return turns * TURN_COST + (RUN_OUT_ROWS - past_line) * ROW_COST + dents


def build_bounds(table: Landings, max_dents: int, budget: Budget) -> Ints | None:
    """A lower bound on the cost to go, by space, dents and mat. None if the budget runs out."""
    bounds = np.full((table.line, WRECKING_DENTS, len(MATS)), NEVER, np.int32)
    moved = np.empty(len(MATS), np.int32)
    for end in range(table.line, 0, -_SPACES_A_SLICE):
        if budget.exhausted:
            return None
        _fill_bounds(table, max_dents, max(0, end - _SPACES_A_SLICE), end, bounds, moved)
    return bounds


def bound_for(bounds: Ints, race: Race) -> int:
    sled = race.sleds[0]
    assert sled.space is not None
    return int(bounds[sled.space, sled.dents, MAT_NUMBERS[sled.mat]])


@lean_helper
def _best_landing(
    table: Landings, row: int, dents: int, max_dents: int, bounds: Ints, mat: int
) -> int:
    best = NEVER
    for index in range(table.first[row], table.first[row + 1]):
        landing = table.packed[index]
        space = landing >> SPACE_SHIFT
        total = min(WRECKING_DENTS, dents + (landing & DENTS_MASK))
        if total > max_dents or dents + (landing >> FATAL_SHIFT & DENTS_MASK) >= WRECKING_DENTS:
            continue
        if space < table.line:
            best = min(best, bounds[space, total, mat])
        else:
            best = min(best, (RUN_OUT_ROWS - table.past_line[space]) * ROW_COST + total)
    return min(NEVER, best + TURN_COST)


@lean_kernel
def _fill_bounds(
    table: Landings, max_dents: int, low: int, end: int, bounds: Ints, moved: Ints
) -> None:
    """Fill the spaces from `end` back to `low`. `moved` is scratch: the cost of moving a mat."""
    mats = len(table.gear_of)
    for space in range(end - 1, low - 1, -1):
        for dents in range(min(max_dents, WRECKING_DENTS - 1), -1, -1):
            changed = True
            while changed:  # A sled that stands still leads back to this row of the table.
                changed = False
                for mat in range(mats):
                    row = space * table.gears + table.gear_of[mat]
                    moved[mat] = _best_landing(table, row, dents, max_dents, bounds, mat)
                for mat in range(mats):
                    best = bounds[space, dents, mat]
                    for targets in range(1, 8):
                        if popcount(targets) <= HAND_SIZE - dents:
                            for value in range(5):
                                best = min(best, moved[table.after[mat, value, targets]])
                    changed |= best < bounds[space, dents, mat]
                    bounds[space, dents, mat] = best
