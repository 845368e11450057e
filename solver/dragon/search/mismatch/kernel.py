"""Backtracking that may leave a few edges unmatched, in resumable slices.

A *move* is a way to cover a cell: a spot and a rotation. A face is `4 * cell + side`. A face
*wants* the label that the border or its laid neighbor asks for, and a *mismatch* shows another.

Two lower bounds prune. The *shortage* is how many wanted labels the unused tiles lack: each will
be a mismatch. The *unpaired* are the wants and unused edges that a largest matching leaves over,
less those that a free rim or a spare tile can take: a mismatch uses up two of them at most.
"""

from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.mismatch.edges import ANY
from tabletop.solver.runtime.arrays import Ints, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount

PAUSED, FOUND, FINISHED = range(3)
DEPTH, SPENT, SHORTAGE, UNPAIRED, OPTIONAL, BRANCHES, WORK = range(7)
CELL, CURSOR, MOVE, KIND = range(4)
NONE = -1


class CellTables(NamedTuple):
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
    edges: Ints
    """By kind and connection: the edge's class."""
    label: Ints
    wanted: Ints
    mate: Ints
    hemming: Ints
    matching: Words
    """By connection and the class that it faces: a bit for each kind that matches."""
    allowed: Words
    """The same for each kind that breaks no rule, though it may not match."""
    required: Words
    turning: Words
    """By quarter turns: a bit for each kind that may lie so."""


class Path(NamedTuple):
    order: Ints
    """The cells, in the order that breaks ties."""
    early: Ints
    """By depth: the most mismatches on the board."""
    ever: Ints
    """By depth: the most mismatches and shortage together."""
    split_depth: int
    """The branches at this depth are dealt out to `parts` runs, of which this is number `part`."""
    part: int
    parts: int
    totals: Ints
    """OPTIONAL is how many more tiles may be laid that are not required."""
    steps: Ints
    untried: Words
    covered: Ints
    touching: Ints
    faced: Ints
    """By face: the class of the laid edge or the rim that it faces, or NONE."""
    lacking: Ints
    """For each label, the faces that want it less the unused edges that show it."""
    copies: Ints
    unused: Words


@lean_helper
def _adjust(kinds: Kinds, path: Path, label: int, change: int) -> None:
    """Count one more want of a label or one unused edge fewer; or with -1, the reverse."""
    if label == ANY:
        path.totals[UNPAIRED] -= change
        return
    before, mate = path.lacking[label], kinds.mate[label]
    path.lacking[label] = before + change
    shorter = max(before + change, 0) - max(before, 0)
    had, has = max(-before, 0), max(-before - change, 0)
    others = max(-path.lacking[mate], 0)
    lonelier = (has & 1) - (had & 1) if mate == label else abs(has - others) - abs(had - others)
    path.totals[SHORTAGE] += shorter
    path.totals[UNPAIRED] += shorter + lonelier


@lean_helper
def _lay(board: CellTables, kinds: Kinds, path: Path, depth: int, sign: int) -> None:
    """Lay the tile of that step (`sign` 1), or lift it again (-1)."""
    cell, move, kind = path.steps[depth, CELL], path.steps[depth, MOVE], path.steps[depth, KIND]
    path.covered[cell] = path.covered[board.other_cell[cell, move]] = sign > 0
    path.copies[kind] -= sign
    bit = np.uint64(1) << np.uint64(kind & 63)
    if path.copies[kind] == (sign < 0):
        path.unused[kind >> 6] ^= bit
    path.totals[OPTIONAL] -= sign * (kinds.required[kind >> 6] & bit == 0)
    for connection in range(kinds.edges.shape[1]):
        face, edge = board.faces[cell, move, connection], kinds.edges[kind, connection]
        _adjust(kinds, path, kinds.label[edge], sign)
        if path.faced[face] != NONE:
            wanted, change = kinds.wanted[path.faced[face]], -sign
            path.totals[SPENT] += sign * (wanted != ANY and wanted != kinds.label[edge])
        else:
            wanted, change = kinds.wanted[edge], sign
            path.faced[board.across[face]] = edge if sign > 0 else NONE
            path.touching[board.across[face] >> 2] += sign * kinds.hemming[edge]
        _adjust(kinds, path, wanted, change)


@lean_helper
def _fitting(
    board: CellTables, kinds: Kinds, path: Path, cell: int, move: int, word: int, misses: int
) -> np.uint64:
    """The unused kinds that would make exactly that many mismatches."""
    other = board.other_cell[cell, move]
    if other == NONE or path.covered[other]:
        return np.uint64(0)
    free = path.unused[word] & kinds.turning[board.turn[move], word]
    ones = twos = fours = np.uint64(0)
    if not path.totals[OPTIONAL]:
        free &= kinds.required[word]
    for connection in range(kinds.edges.shape[1]):
        faced = path.faced[board.faces[cell, move, connection]]
        if faced != NONE:
            missed = ~kinds.matching[connection, faced, word]
            if misses:
                free &= kinds.allowed[connection, faced, word]
            fours |= twos & ones & missed
            twos ^= ones & missed
            ones ^= missed
    free &= ones if misses & 1 else ~ones
    free &= twos if misses & 2 else ~twos
    return np.uint64(free & (fours if misses & 4 else ~fours))


@lean_helper
def _tightest_cell(board: CellTables, kinds: Kinds, path: Path) -> int:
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
def _next_tile(board: CellTables, kinds: Kinds, path: Path, depth: int) -> bool:
    """Put the next move and kind to try into the step, those with the fewest mismatches first."""
    moves, words = len(board.turn), len(path.unused)
    most = min(path.early[depth] - path.totals[SPENT], kinds.edges.shape[1])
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
def advance(board: CellTables, kinds: Kinds, path: Path, until_work: int) -> int:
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
        spent = path.totals[SPENT]
        if spent + path.totals[SHORTAGE] > path.ever[depth]:
            continue
        if 2 * spent + path.totals[UNPAIRED] > 2 * path.ever[last]:
            continue
        if depth == path.split_depth:
            path.totals[BRANCHES] += 1
            if path.totals[BRANCHES] % path.parts != path.part:
                continue
        if depth == last:
            return FOUND
        path.totals[DEPTH] += 1
    return PAUSED
