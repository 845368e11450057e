"""The graph of outlines that the laid tiles may take, built before any label is looked at.

A *shape* is a set of covered cells, and its *level* is its number of tiles. A *move* covers one
more domino. Every shape can be finished, and has nearly the shortest outline of its level: a short
outline makes its matches early, while there are still many tiles to choose from.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snap.tiles import faces_at
from tabletop.solver.jit import kernel

Ints = NDArray[Any]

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


def build_shapes(
    rank: Ints, fixed: list[tuple[int, int, bool]], *, turning: bool, slack: int, most: int
) -> Shapes | None:
    """The graph for a board whose cells are filled in about the order of `rank[y, x]`.

    It begins with the `fixed` dominoes (x, y, upright), and keeps at `most` so many shapes a level,
    with outlines at most `slack` longer than the shortest. None if the board has no tiling.
    """
    height, width = rank.shape
    pitch = width + 2
    board = np.full((height + 2, pitch), _OUTSIDE, np.int8)
    board[1:-1, 1:-1] = _LONE
    rows, columns = np.divmod(np.argsort(rank, axis=None, kind="stable"), width)
    order = (rows + 1) * pitch + columns + 1
    faces = np.array(
        [
            [[y * pitch + x for x, y in face] for face in faces_at(6, 0, 0, rotation)]
            for rotation in (0, 90)
        ]
    )
    opening = np.array([((y + 1) * pitch + x + 1, up) for x, y, up in fixed], np.int64)
    steps = np.array([1, -1, pitch, -pitch] if turning else [1, -1])
    keys = np.random.default_rng(0).integers(1, 2**62, board.size)
    moves, first_move = _grow(
        board.ravel(), order, faces, opening.reshape(-1, 2), steps, keys, slack, most
    )
    if not len(moves):
        return None
    shapes = moves[-1, TARGET] + 1
    tilings, ahead = np.full(shapes, -np.inf), np.zeros((shapes, 3), np.int64)
    _look_ahead(moves, tilings, ahead)
    alive = np.isfinite(tilings[moves[:, TARGET]])
    moves, first_move = moves[alive], np.concatenate(([0], np.cumsum(alive)))[first_move]
    open_edges = ahead[:, MATCHES] - ahead[:, OPENS]
    slots = max(1, int(open_edges.max()))
    carries = np.full((len(moves), slots), -1, np.int16)
    _assign_slots(
        moves, carries, np.zeros((shapes, slots + 6), np.int32), np.zeros(2 * board.size, np.int64)
    )
    return Shapes(moves, carries, first_move, tilings, ahead, open_edges)


def cell_position(cell: int, width: int) -> tuple[int, int]:
    """The x and y of a move's cell."""
    y, x = divmod(cell, width + 2)
    return x - 1, y - 1


@kernel
def _pair_up(cells: Ints, start: int, steps: Ints, came: Ints, queue: Ints) -> bool:
    """Give a lone cell a partner, by shifting partners along a path to another lone cell."""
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


@kernel
def _cover(cells: Ints, first: int, second: int, steps: Ints, came: Ints, queue: Ints) -> bool:
    """Cover two cells; False if the rest can no longer be tiled."""
    widow, widower = first + steps[cells[first]], second + steps[cells[second]]
    cells[widow] = cells[widower] = _LONE
    cells[first] = cells[second] = _COVERED
    return widow == second or _pair_up(cells, widow, steps, came, queue)


@kernel
def _branching_cell(cells: Ints, order: Ints, start: int, pitch: int) -> int:
    """An empty cell with only one way to be covered, or else the most hemmed in."""
    best, most_covered = -1, -1
    for cell in order[start : start + _CELLS_IN_SIGHT]:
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


@kernel
def _grow(
    board: Ints,
    order: Ints,
    faces: Ints,
    opening: Ints,
    steps: Ints,
    keys: Ints,
    slack: int,
    most: int,
) -> tuple[Ints, Ints]:
    """The moves level by level, dead ends included, with edge ids where the slots will be."""
    levels, pitch = len(order) // 2, faces[1, 1, 0]
    came, queue = np.full(len(board), -1), np.empty(len(board), np.int64)
    first_move = np.zeros(levels + 1, np.int64)
    moves = np.empty((4 * most, _COLUMNS), np.int32)
    for cell in order:
        if board[cell] == _LONE and not _pair_up(board, cell, steps, came, queue):
            return moves[:0], first_move
    cells, next_cells = (
        np.empty((most + 1, len(board)), np.int8),
        np.empty((most + 1, len(board)), np.int8),
    )
    # For each shape: its key, its outline, and its first empty cell in `order`.
    facts, next_facts = np.zeros((most, 3), np.int64), np.zeros((most, 3), np.int64)
    # For each move on offer: its key, outline, source, cell and whether it is upright.
    offers = np.empty((4 * most, 5), np.int64)
    ranks = np.empty(4 * most, np.int64)
    _copy(cells[0], board)
    shapes, first_shape, total = 1, 0, 0
    for level in range(levels):
        offered = 0
        for shape in range(shapes):
            here = cells[shape]
            while here[order[facts[shape, 2]]] > _LONE:
                facts[shape, 2] += 1
            fixed = level < len(opening)
            cell = (
                opening[level, 0] if fixed else _branching_cell(here, order, facts[shape, 2], pitch)
            )
            for direction in range(len(steps)):
                other = cell + steps[direction]
                if here[other] > _LONE or (fixed and direction != 2 * opening[level, 1]):
                    continue
                corner, upright = min(cell, other), direction // 2
                key, outline = facts[shape, 0] ^ keys[cell] ^ keys[other], facts[shape, 1]
                for side in range(6):
                    outline += -1 if here[corner + faces[upright, side, 1]] == _COVERED else 1
                offers[offered, 0], offers[offered, 1], offers[offered, 2] = key, outline, shape
                offers[offered, 3], offers[offered, 4] = corner, upright
                ranks[offered] = (outline << 44) | (key >> 18)
                offered += 1
        if total + offered > len(moves):
            moves = np.concatenate((moves, moves))
        kept, last_key, tileable = 0, 0, False
        for offer in np.argsort(ranks[:offered]):
            key, outline, shape = offers[offer, 0], offers[offer, 1], offers[offer, 2]
            corner, upright = offers[offer, 3], offers[offer, 4]
            if key != last_key:
                if kept == most or (kept and outline > next_facts[0, 1] + slack):
                    break
                last_key = key
                _copy(next_cells[kept], cells[shape])
                other = corner + (pitch if upright else 1)
                tileable = _cover(next_cells[kept], corner, other, steps, came, queue)
                next_facts[kept, 0], next_facts[kept, 1] = key, outline
                next_facts[kept, 2] = facts[shape, 2]
                kept += tileable
            if tileable:
                move = moves[total]
                move[SOURCE], move[TARGET] = first_shape + shape, first_shape + shapes + kept - 1
                move[CELL], move[UPRIGHT] = corner, upright
                _describe_sides(move, cells[shape], faces[upright])
                total += 1
        if not kept:
            return moves[:0], first_move
        first_move[level + 1] = total
        first_shape, shapes = first_shape + shapes, kept
        cells, next_cells, facts, next_facts = next_cells, cells, next_facts, facts
    return moves[:total], first_move


@kernel
def _copy(target: Ints, source: Ints) -> None:
    """Slice assignment is slower, and takes seconds to compile."""
    for index in range(len(source)):
        target[index] = source[index]


@kernel
def _describe_sides(move: Ints, cells: Ints, faces: Ints) -> None:
    for side in range(6):
        own, facing = move[CELL] + faces[side, 0], move[CELL] + faces[side, 1]
        beyond = cells[facing]
        move[ROLES + side] = RIM if beyond == _OUTSIDE else MATCHES if beyond == _COVERED else OPENS
        move[SLOTS + side] = 2 * min(own, facing) + (abs(own - facing) > 1)


@kernel
def _look_ahead(moves: Ints, tilings: NDArray[np.float64], ahead: Ints) -> None:
    """Sum up what is left after each shape: its tilings, and its connections by role."""
    tilings[-1] = 0.0
    for index in range(len(moves) - 1, -1, -1):
        source, target = moves[index, SOURCE], moves[index, TARGET]
        if tilings[target] > -np.inf:
            tilings[source] = np.logaddexp(tilings[source], tilings[target])
            _copy(ahead[source], ahead[target])
            for side in range(6):
                ahead[source, moves[index, ROLES + side]] += 1


@kernel
def _assign_slots(moves: Ints, carries: Ints, edges: Ints, slot_of: Ints) -> None:
    """Number each shape's open edges from 0, and turn the moves' edge ids into those slots."""
    numbered = 0
    for index in range(len(moves)):
        move, before = moves[index], edges[moves[index, SOURCE]]
        after = edges[move[TARGET]]
        for slot, edge in enumerate(before[:-6]):
            slot_of[edge] = slot
        for side in range(6):
            edge = move[SLOTS + side]
            move[SLOTS + side] = slot_of[edge]
            slot_of[edge] = -1 if move[ROLES + side] == MATCHES else -2 - side
            after[-1 - side] = edge if move[ROLES + side] == OPENS else 0
        if move[TARGET] != numbered:
            numbered, count = move[TARGET], 0
            for edge in before[:-6]:
                if edge and slot_of[edge] >= 0:
                    after[count] = edge
                    count += 1
            for edge in after[-6:]:
                if edge:
                    after[count] = edge
                    count += 1
        for slot, edge in enumerate(after[:-6]):
            if edge and slot_of[edge] < 0:
                side = -2 - slot_of[edge]
                move[SLOTS + side], carries[index, slot] = slot, -1 - side
            elif edge:
                carries[index, slot] = slot_of[edge]
