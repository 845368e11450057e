"""The graph of outlines that the laid tiles may take, built before any label is looked at.

A *shape* is a set of covered cells, and its *level* is its number of tiles. A *move* covers one
more domino. Every shape can be finished, and has nearly the shortest outline of its level: a short
outline makes its matches early, while there are still many tiles to choose from.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snap.components.tiles import faces_at
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.jit import lean_kernel

# What each of a move's six connections does.
MATCHES, OPENS, RIM = 0, 1, 2
# The columns of `Shapes.moves`.
SOURCE, TARGET, CELL, UPRIGHT, ROLES, SLOTS, _COLUMNS = 0, 1, 2, 3, 4, 10, 16

# An empty cell holds the direction of its partner in one tiling of all the empty cells.
_LONE, _COVERED, _OUTSIDE = 4, 5, 6
_CELLS_IN_SIGHT = 96


class Shapes(NamedTuple):
    moves: Ints
    """A row a move, sorted by level and target. A slot is where a state keeps an open edge."""
    carries: Ints
    """For each move and each slot of its target, the source's slot, or -1 less the new side."""
    first_move: Ints
    """For each level, and one past the last."""
    tilings: NDArray[np.float64]
    """For each shape, the log of the number of ways to finish it."""
    ahead: Ints
    """For each shape and role, how many connections of the unlaid tiles will have it."""
    open_edges: Ints

    def most_on_a_level(self) -> int:
        """No level's shapes span more numbers than this. Dead ends have numbers too."""
        firsts = self.moves[self.first_move[:-1], TARGET]
        return int(np.diff(firsts, append=len(self.tilings)).max())


class _Grid(NamedTuple):
    """The board as a flat array inside a frame of outside cells."""

    order: Ints
    faces: Ints
    """Lying and upright, by side: the offsets of a domino's own cell and of the one it faces."""
    steps: Ints
    """From a cell to those that a domino may also cover."""
    keys: Ints
    """A random number for each cell. Their XOR tells shapes apart."""
    came: Ints
    queue: Ints


class _Level(NamedTuple):
    cells: Ints
    facts: Ints
    """For each shape: its key, its outline, and its first empty cell in `order`."""


def build_shapes(
    rank: Ints, fixed: list[tuple[int, int, bool]], *, turning: bool, slack: int, most: int
) -> Shapes | None:
    """The graph for a board whose cells are filled in about the order of `rank[y, x]`.

    It begins with the `fixed` dominoes (x, y, upright), and keeps at `most` so many shapes a level,
    with outlines at most `slack` longer than the shortest. None if the board has no tiling.
    """
    height, width = rank.shape
    if width % 2 and (height % 2 or not turning):
        return None
    y, x = np.indices(rank.shape)
    partners = 2 + y % 2 if width % 2 else x % 2
    board = np.pad(partners.astype(np.int8), 1, constant_values=_OUTSIDE).ravel()
    grid, pitch = _grid(rank, turning), width + 2
    level, spare = (
        _Level(np.empty((most, len(board)), np.int8), np.zeros((most, 3), np.int64)) for _ in "ab"
    )
    level.cells[0] = board
    offers, moves = np.empty((4 * most, 5), np.int64), np.empty((4 * most, _COLUMNS), np.int32)
    levels: list[Ints] = []
    first, shapes = 0, 1
    for depth in range(rank.size // 2):
        column, row, upright = fixed[depth] if depth < len(fixed) else (-1, -1, False)
        offered = _offer_moves(level, shapes, grid, (row + 1) * pitch + column + 1, upright, offers)
        ranked = offers[np.lexsort(offers[:offered, :2].T)]
        made = _admit_moves(ranked, level, spare, grid, slack, moves)
        if not made:
            return None
        levels.append(moves[:made].copy())
        levels[-1][:, [SOURCE, TARGET]] += first, first + shapes
        first, shapes = first + shapes, int(moves[made - 1, TARGET]) + 1
        level, spare = spare, level
    return _finish(np.concatenate(levels), np.cumsum([0, *map(len, levels)]), len(board))


def cell_position(cell: int, width: int) -> tuple[int, int]:
    """The x and y of a move's cell."""
    y, x = divmod(cell, width + 2)
    return x - 1, y - 1


def _grid(rank: Ints, turning: bool) -> _Grid:
    height, width = rank.shape
    pitch, size = width + 2, (width + 2) * (height + 2)
    rows, columns = np.divmod(np.argsort(rank, axis=None, kind="stable"), width)
    return _Grid(
        (rows + 1) * pitch + columns + 1,
        np.array([faces_at(6, 0, 0, 0), faces_at(6, 0, 0, 90)]) @ (1, pitch),
        np.array([1, -1, pitch, -pitch] if turning else [1, -1]),
        np.random.default_rng(0).integers(1, 2**62, size),
        np.full(size, -1),
        np.empty(size, np.int64),
    )


def _finish(moves: Ints, first_move: Ints, cells: int) -> Shapes:
    """Drop the moves into dead ends, and turn edge ids into slots."""
    shapes = moves[-1, TARGET] + 1
    tilings, ahead = np.full(shapes, -np.inf), np.zeros((shapes, 3), np.int64)
    _look_ahead(moves, first_move, tilings, ahead)
    alive = np.isfinite(tilings[moves[:, TARGET]])
    moves, first_move = moves[alive], np.concatenate(([0], np.cumsum(alive)))[first_move]
    open_edges = ahead[:, MATCHES] - ahead[:, OPENS]
    slots = max(1, int(open_edges.max()))
    carries = np.full((len(moves), slots), -1, np.int16)
    edges = np.zeros((shapes, slots + 6), np.int32)
    _assign_slots(moves, carries, edges, np.zeros(2 * cells, np.int64))
    return Shapes(moves, carries, first_move, tilings, ahead, open_edges)


def _look_ahead(moves: Ints, first_move: Ints, tilings: NDArray[np.float64], ahead: Ints) -> None:
    """Sum up what is left after each shape: its tilings, and its connections by role."""
    tilings[-1] = 0.0
    sources, targets = moves[:, SOURCE].astype(np.intp), moves[:, TARGET].astype(np.intp)
    roles = np.eye(3, dtype=np.int8)[moves[:, ROLES : ROLES + 6].T].sum(axis=0)
    for first, past in reversed(list(pairwise(first_move.tolist()))):
        alive = first + np.flatnonzero(tilings[targets[first:past]] > -np.inf)
        source, target = sources[alive], targets[alive]
        np.logaddexp.at(tilings, source, tilings[target])
        ahead[source] = ahead[target] + roles[alive]


@lean_kernel
def _pair_up(cells: Ints, start: int, grid: _Grid) -> bool:
    """Give a lone cell a partner by an augmenting path, found breadth first."""
    steps, came, queue = grid.steps, grid.came, grid.queue
    queue[0] = start
    head, tail, end = 0, 1, -1
    while head < tail and end < 0:
        for direction in range(len(steps)):
            cell = queue[head] + steps[direction]
            if cells[cell] > _LONE or came[cell] >= 0:
                continue
            came[cell] = direction
            if cells[cell] == _LONE:
                end = cell
                break
            queue[tail] = cell + steps[cells[cell]]
            tail += 1
        head += 1
    cell = end
    while cell >= 0:
        direction = came[cell]
        back = cell - steps[direction]
        freed = -1 if back == start else back + steps[cells[back]]
        cells[back], cells[cell] = direction, direction ^ 1
        cell = freed
    for index in range(head):
        for step in steps:
            came[queue[index] + step] = -1
    return end >= 0


@lean_kernel
def _branching_cell(cells: Ints, order: Ints, start: int, pitch: int) -> int:
    """An empty cell with only one way to be covered, or else the most hemmed in."""
    best, most_covered = -1, -1
    for index in range(start, min(start + _CELLS_IN_SIGHT, len(order))):
        cell = order[index]
        if cells[cell] > _LONE:
            continue
        empty = covered = 0
        for step in (1, -1, pitch, -pitch):
            empty += cells[cell + step] <= _LONE
            covered += cells[cell + step] == _COVERED
        if empty <= 1:
            return int(cell)
        if covered > most_covered:
            best, most_covered = cell, covered
    return best


@lean_kernel
def _offer_moves(
    level: _Level, shapes: int, grid: _Grid, fixed: int, fixed_upright: bool, offers: Ints
) -> int:
    """List each shape's moves: the new key and outline, the source, the cell, and if upright."""
    offered = 0
    for shape in range(shapes):
        cells, facts = level.cells[shape], level.facts[shape]
        while cells[grid.order[facts[2]]] > _LONE:
            facts[2] += 1
        cell = fixed or _branching_cell(cells, grid.order, facts[2], grid.faces[1, 1, 0])
        for direction in range(len(grid.steps)):
            other = cell + grid.steps[direction]
            if cells[other] > _LONE or (fixed and direction != 2 * fixed_upright):
                continue
            corner, upright, outline = min(cell, other), direction // 2, facts[1]
            for side in range(6):
                outline += -1 if cells[corner + grid.faces[upright, side, 1]] == _COVERED else 1
            offer = offers[offered]
            offer[0], offer[1] = facts[0] ^ grid.keys[cell] ^ grid.keys[other], outline
            offer[2], offer[3], offer[4] = shape, corner, upright
            offered += 1
    return offered


@lean_kernel
def _admit_moves(
    offers: Ints, level: _Level, after: _Level, grid: _Grid, slack: int, moves: Ints
) -> int:
    """Fill the next level from offers sorted by outline and key. The slots hold edge ids."""
    made, kept, last_key, tileable = 0, 0, 0, False
    for index in range(len(offers)):
        key, outline, shape = offers[index, 0], offers[index, 1], offers[index, 2]
        corner, faces = offers[index, 3], grid.faces[offers[index, 4]]
        before = level.cells[shape]
        if key != last_key:
            if kept == len(after.cells) or (kept and outline > after.facts[0, 1] + slack):
                break
            cells, second = after.cells[kept], corner + faces[1, 0]
            for cell in range(np.uint64(len(cells))):
                cells[cell] = before[cell]
            freed = corner + grid.steps[cells[corner]]
            cells[second + grid.steps[cells[second]]] = cells[freed] = _LONE
            cells[corner] = cells[second] = _COVERED
            tileable = freed == second or _pair_up(cells, freed, grid)
            facts, last_key = after.facts[kept], key
            facts[0], facts[1], facts[2] = key, outline, level.facts[shape, 2]
            kept += tileable
        if tileable:
            move = moves[made]
            move[SOURCE], move[TARGET] = shape, kept - 1
            move[CELL], move[UPRIGHT] = corner, offers[index, 4]
            for side in range(6):
                own, facing = corner + faces[side, 0], corner + faces[side, 1]
                inward = MATCHES if before[facing] == _COVERED else OPENS
                move[ROLES + side] = RIM if before[facing] == _OUTSIDE else inward
                move[SLOTS + side] = 2 * min(own, facing) + (abs(own - facing) > 1)
            made += 1
    return made


@lean_kernel
def _assign_slots(moves: Ints, carries: Ints, edges: Ints, slot_of: Ints) -> None:
    """Number each shape's open edges from 0, and turn the moves' edge ids into those slots."""
    numbered, slots = 0, carries.shape[1]
    for index in range(len(moves)):
        move, before = moves[index], edges[moves[index, SOURCE]]
        after = edges[move[TARGET]]
        for slot in range(slots):
            slot_of[before[slot]] = slot
        for side in range(6):
            edge = move[SLOTS + side]
            move[SLOTS + side] = slot_of[edge]
            slot_of[edge] = -1 if move[ROLES + side] == MATCHES else -2 - side
            after[slots + 5 - side] = edge if move[ROLES + side] == OPENS else 0
        if move[TARGET] != numbered:
            numbered, count = move[TARGET], 0
            for slot in range(slots + 6):
                edge = before[slot] if slot < slots else after[slot]
                if edge and (slot >= slots or slot_of[edge] >= 0):
                    after[count] = edge
                    count += 1
        for slot in range(slots):
            edge = after[slot]
            if edge and slot_of[edge] < 0:
                side = -2 - slot_of[edge]
                move[SLOTS + side], carries[index, slot] = slot, -1 - side
            elif edge:
                carries[index, slot] = slot_of[edge]
