"""Following dragons along the frontier, for puzzles that ask for whole ones.

Each open edge holds a *mark*: 0 for no dragon, or a number that the open edges of one dragon share,
with the flags `HEAD` and `TAIL` for what it has so far. Reaching the rim counts as having both.
Dragons are joined for a block of children at once, so that the inner loops become vector code.
"""

from typing import Any

import numpy as np

from tabletop.solver.dragon.search.beam.arrays import Children, States
from tabletop.solver.dragon.search.beam.kernel import U
from tabletop.solver.dragon.search.beam.odds import HOPELESS
from tabletop.solver.dragon.search.beam.shapes import MATCHES, RIM, ROLES, SLOTS, TARGET
from tabletop.solver.dragon.search.beam.tables import FLAG_BITS, WHOLE
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.jit import lean_helper, lean_kernel

BLOCK, PAIRED_ROWS = 256, 12
"""A block has a column a child, and its first rows are the pairs of marks that meet."""


@lean_kernel
def follow_dragons(
    moves: Ints,
    carries: Ints,
    open_edges: Ints,
    segments: Ints,
    states: States,
    new: States,
    children: Children,
    block: Ints,
    meeting: Ints,
    level: int,
    count: int,
) -> None:
    """Mark the children's open edges, and give up those that closed a dragon too soon."""
    _, child_moves, parents, pieces = children
    old_marks, marks, fresh = states.marks, new.marks, (6 * level) << FLAG_BITS
    for start in range(U(0), U(count), U(BLOCK)):
        stop = min(start + U(BLOCK), U(count))
        for row in range(U(len(block))):
            for column in range(U(BLOCK)):
                block[row, column] = 0
        begin, pairs = start, np.int64(0)
        while begin < stop:
            move, end = child_moves[begin], begin + U(1)
            while end < stop and child_moves[end] == move:
                end += U(1)
            for slot in range(U(open_edges[moves[move, TARGET]])):
                row, source = U(PAIRED_ROWS) + slot, carries[move, slot]
                if source >= 0:
                    for child in range(begin, end):
                        block[row, child - start] = old_marks[U(source), parents[child]]
                else:
                    _new_marks(block[row], segments[-1 - source], fresh, pieces, start, begin, end)
            row = U(0)
            for side in range(6):
                role = moves[move, ROLES + side]
                if role in (MATCHES, RIM):
                    _new_marks(block[row], segments[side], fresh, pieces, start, begin, end)
                    for child in range(begin, end):
                        met = (
                            old_marks[U(moves[move, SLOTS + side]), parents[child]]
                            if role == MATCHES
                            else block[row, child - start] | WHOLE
                        )
                        block[row + U(1), child - start] = met * (block[row, child - start] != 0)
                    row += U(2)
            begin, pairs = end, max(pairs, np.int64(row) // 2)
        _join(block, meeting, pairs)
        for slot in range(U(len(marks))):
            for child in range(start, stop):
                marks[slot, child] = block[U(PAIRED_ROWS) + slot, child - start]
        _keep_only_broken(block, pairs)
        for pair in range(U(pairs)):
            for child in range(start, stop):
                if block[U(2) * pair, child - start]:
                    new.sums[0, child] = HOPELESS
                    for word in range(len(new.offers)):
                        new.offers[word, child] = 0


@lean_helper
def _new_marks(
    row: Ints, side: Ints, fresh: int, pieces: Ints, start: Any, begin: Any, end: Any
) -> None:
    """The marks on one side of the children's new pieces, numbered apart from all earlier ones."""
    for child in range(begin, end):
        mark = side[pieces[child]]
        row[child - start] = (mark + fresh) * (mark != 0)


@lean_helper
def _join(block: Ints, meeting: Ints, pairs: Any) -> None:
    """Give each pair of marks one number and both their flags, wherever they stand.

    The pair is copied to `meeting`, since a loop that reads the array it writes is not vectorized.
    """
    for pair in range(U(pairs)):
        for column in range(U(BLOCK)):
            one, other = block[U(2) * pair, column], block[U(2) * pair + U(1), column]
            meeting[0, column], meeting[1, column] = one, other
            meeting[2, column] = one | other & WHOLE
        for row in range(U(len(block))):
            if 2 * pairs <= row < PAIRED_ROWS:
                continue
            for column in range(U(BLOCK)):
                mark, joined = block[row, column], meeting[2, column]
                met = (mark == meeting[0, column]) | (mark == meeting[1, column])
                # Written as a choice between two values, this would not be vectorized either.
                block[row, column] = mark ^ np.uint16(mark ^ joined) * np.uint16(met)


@lean_helper
def _keep_only_broken(block: Ints, pairs: Any) -> None:
    """Clear each pair's first mark if its dragon is whole or still has an open edge."""
    for pair in range(U(pairs)):
        joined = block[U(2) * pair]
        for column in range(U(BLOCK)):
            joined[column] = 0 if joined[column] & WHOLE == WHOLE else joined[column]
        for row in range(U(PAIRED_ROWS), U(len(block))):
            marks = block[row]
            for column in range(U(BLOCK)):
                joined[column] = 0 if joined[column] == marks[column] else joined[column]
