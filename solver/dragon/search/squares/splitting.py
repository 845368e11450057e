"""The search of squares for any one layout, as plans and parts that together cover it."""

import math

import numpy as np

from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.dragon.search.squares.planning import WORTH_COMPARING, plan_for
from tabletop.solver.dragon.search.squares.run import FillPlan, SquareSearch

_PARTS_PER_WORKER = 60
_WORTH_SPLITTING = 2e6
_MOST_RIVALS = 4


def plans_for_a_layout(tables: BacktrackTables) -> list[FillPlan]:
    """Plans of which one has a layout if the puzzle does; none if this search cannot take it.

    In a long search, a tile that fits only corners goes first. Any layout can be turned to have it
    at the top left, or on an oblong board at one end of the top row.
    """
    whole = plan_for(tables)
    if not (whole and whole.cycles):
        return [whole] if whole else []
    best = [whole]
    for starts in _corner_starts(tables)[: _MOST_RIVALS if whole.cycles > WORTH_COMPARING else 1]:
        plans = [plan for move in starts if (plan := plan_for(tables, [move]))]
        if len(plans) == len(starts):
            best = min(best, plans, key=lambda plans: sum(plan.cycles for plan in plans))
    return best


def parts_of(plan: FillPlan, workers: int) -> list[list[Move]]:
    """The first moves of subtrees that cover a plan, enough to keep that many workers busy."""
    sizes = (
        SquareSearch(plan, more=len(plan.slots), batch=256).sample() if workers > 1 else np.zeros(1)
    )
    if sizes.sum() < _WORTH_SPLITTING:
        return [[]]
    parts: list[list[Move]] = []
    enough = min(_PARTS_PER_WORKER * workers, math.sqrt(sizes.max()))
    depth = int(np.argmax(sizes >= enough)) + 1
    search = SquareSearch(plan, room=1024, more=depth)
    while not search.finished:
        search.advance(1 << 30, keep=True)
        parts += [list(map(tuple, path)) for path in search.take_stored()[:, -depth:].tolist()]
    return parts


def _corner_starts(tables: BacktrackTables) -> list[list[Move]]:
    """For each required kind that fits only corners, its moves there but for turns of the board."""
    puzzle, first = tables.puzzle, tables.matches.first_piece
    if puzzle.given or not puzzle.rotate:
        return []
    right, bottom = puzzle.width - 1, puzzle.height - 1
    corners = [tables.board.slot_at[x, y, 0] for y in (0, bottom) for x in (0, right)]
    tried = set(corners[: 1 if right == bottom else 2])
    fits, starts = tables.fits(tables.domains), []
    for index, kind in enumerate(tables.kinds):
        moves = np.argwhere(fits[:, first[index] : first[index + 1]]) + np.array([0, first[index]])
        if kind.tiles[0].name in puzzle.required_tiles and set(moves[:, 0]) == set(corners):
            starts.append([(slot, piece) for slot, piece in moves.tolist() if slot in tried])
    return [moves for moves in starts if len(moves) <= 2]
