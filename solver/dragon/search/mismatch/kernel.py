"""Backtracking that may leave a few edges unmatched, in resumable slices.

A *move* is a way to cover a cell: a spot and a rotation. A face is `4 * cell + side`. A face
*wants* the label that the border or its laid neighbor asks for, and a *mismatch* shows another.
The *shortage* is how many wanted labels the unused tiles lack: each will be a mismatch.
"""

from typing import NamedTuple

import numpy as np

from tabletop.solver.runtime.arrays import Ints, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount

PAUSED, FOUND, FINISHED = range(3)
DEPTH, SPENT, SHORTAGE, WORK = range(4)
CELL, CURSOR, MOVE, KIND = range(4)
NONE = -1


class Board(NamedTuple):
    across: Ints
    """The face that a face faces; NONE on the rim."""
    known: Ints
    """For each cell, its faces that want the border."""
    neighbors: Ints
    other_cell: Ints
    """By cell and move: the tile's second cell, the same for a square, NONE if it sticks out."""
    faces: Ints
    """By cell, move and connection."""
    turn: Ints
    """Each move's quarter turns."""


class Kinds(NamedTuple):
    labels: Ints
    """By kind and connection."""
    mate: Ints
    showing: Words
    """By connection and label: a bit for each kind that shows it there."""
    turning: Words
    """By quarter turns: a bit for each kind that may lie so."""


class Path(NamedTuple):
    order: Ints
    """The cells, in the order that breaks ties."""
    early: Ints
    """By depth: the most mismatches on the board."""
    ever: Ints
    """By depth: the most mismatches and shortage together."""
    totals: Ints
    steps: Ints
    untried: Words
    covered: Ints
    touching: Ints
    wants: Ints
    lacking: Ints
    """For each label, the faces that want it less the unused edges that show it."""
    copies: Ints
    unused: Words


@lean_helper
def _adjust(path: Path, label: int, change: int) -> None:
    before = path.lacking[label]
    path.lacking[label] = before + change
    path.totals[SHORTAGE] += max(before + change, 0) - max(before, 0)


@lean_helper
def _lay(board: Board, kinds: Kinds, path: Path, depth: int, sign: int) -> None:
    """Lay the tile of that step (`sign` 1), or lift it again (-1)."""
    cell, move, kind = path.steps[depth, CELL], path.steps[depth, MOVE], path.steps[depth, KIND]
    path.covered[cell] = path.covered[board.other_cell[cell, move]] = sign > 0
    path.copies[kind] -= sign
    if path.copies[kind] == (sign < 0):
        path.unused[kind >> 6] ^= np.uint64(1) << np.uint64(kind & 63)
    for connection in range(kinds.labels.shape[1]):
        face, label = board.faces[cell, move, connection], kinds.labels[kind, connection]
        facing = board.across[face]
        _adjust(path, label, sign)
        if path.wants[face] != NONE:
            _adjust(path, path.wants[face], -sign)
            path.totals[SPENT] += sign * (path.wants[face] != label)
        elif facing != NONE:
            path.wants[facing] = kinds.mate[label] if sign > 0 else NONE
            path.touching[facing >> 2] += sign
            _adjust(path, kinds.mate[label], sign)


@lean_helper
def _fitting(
    board: Board, kinds: Kinds, path: Path, cell: int, move: int, word: int, misses: int
) -> np.uint64:
    """The unused kinds that would make exactly that many mismatches."""
    other = board.other_cell[cell, move]
    if other == NONE or path.covered[other]:
        return np.uint64(0)
    free = path.unused[word] & kinds.turning[board.turn[move], word]
    ones = twos = fours = np.uint64(0)
    for connection in range(kinds.labels.shape[1]):
        wanted = path.wants[board.faces[cell, move, connection]]
        if wanted != NONE:
            missed = ~kinds.showing[connection, wanted, word]
            fours |= twos & ones & missed
            twos ^= ones & missed
            ones ^= missed
    free &= ones if misses & 1 else ~ones
    free &= twos if misses & 2 else ~twos
    return np.uint64(free & (fours if misses & 4 else ~fours))


@lean_helper
def _tightest_cell(board: Board, kinds: Kinds, path: Path) -> int:
    """Of the hemmed-in cells, the one that fewest tiles fit; else the first empty one."""
    best, fewest = NONE, 1 << 30
    for cell in path.order:
        if path.covered[cell]:
            continue
        if best == NONE:
            best = cell
        touching = path.touching[cell]
        if touching and (touching + board.known[cell] > 1 or board.neighbors[cell] - touching < 2):
            fits = 0
            for move in range(len(board.turn)):
                for word in range(len(path.unused)):
                    fits += popcount(_fitting(board, kinds, path, cell, move, word, 0))
            path.totals[WORK] += len(path.unused)
            if fits < fewest:
                best, fewest = cell, fits
                if fits == 0:
                    break
    return best


@lean_helper
def _next_tile(board: Board, kinds: Kinds, path: Path, depth: int) -> bool:
    """Put the next move and kind to try into the step, those with the fewest mismatches first."""
    moves, words = len(board.turn), len(path.unused)
    most = min(path.early[depth] - path.totals[SPENT], kinds.labels.shape[1])
    cell, cursor, untried = path.steps[depth, CELL], path.steps[depth, CURSOR], path.untried[depth]
    while not untried:
        cursor += 1
        misses, move, word = cursor >> 16, cursor >> 8 & 255, cursor & 255
        if word == words:
            move, word = move + 1, 0
        if move == moves:
            misses, move = misses + 1, 0
        if misses > most:
            return False
        cursor = misses << 16 | move << 8 | word
        untried = _fitting(board, kinds, path, cell, move, word, misses)
    path.steps[depth, CURSOR] = cursor
    path.steps[depth, MOVE] = cursor >> 8 & 255
    path.steps[depth, KIND] = (cursor & 255) * 64 + lowest_bit(untried)
    path.untried[depth] = untried & (untried - np.uint64(1))
    return True


@lean_kernel
def advance(board: Board, kinds: Kinds, path: Path, until_work: int) -> int:
    """Go on to the next full layout, to the end of the search, or to that much work."""
    last = len(path.steps) - 1
    while path.totals[WORK] < until_work:
        depth = path.totals[DEPTH]
        if depth < 0:
            return FINISHED
        if path.steps[depth, CELL] == NONE:
            path.steps[depth, CELL] = _tightest_cell(board, kinds, path)
            path.steps[depth, CURSOR] = -1
        elif path.steps[depth, KIND] != NONE:
            _lay(board, kinds, path, depth, -1)
        if not _next_tile(board, kinds, path, depth):
            path.steps[depth, CELL] = path.steps[depth, KIND] = NONE
            path.totals[DEPTH] -= 1
            continue
        _lay(board, kinds, path, depth, 1)
        path.totals[WORK] += 1 + (len(path.order) >> 7)
        if path.totals[SPENT] + path.totals[SHORTAGE] <= path.ever[depth]:
            if depth == last:
                return FOUND
            path.totals[DEPTH] += 1
    return PAUSED
