"""Following dragons along the frontier, for puzzles that ask for whole ones.

Each open edge holds a *mark*: 0 for no dragon, or a number that the open edges of one dragon share,
with the flags `HEAD` and `TAIL` for what it has so far. Reaching the rim counts as having both.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.dragon.beam.kernels import Children, States
from tabletop.solver.dragon.beam.odds import HOPELESS
from tabletop.solver.dragon.beam.pieces import HEAD, TAIL
from tabletop.solver.dragon.beam.shapes import MATCHES, OPENS, RIM, ROLES, SLOTS, SOURCE, TARGET
from tabletop.solver.jit import kernel

Ints = NDArray[Any]

_WHOLE, _FLAG_BITS = HEAD | TAIL, 2


@kernel
def follow_dragons(
    moves: Ints,
    carries: Ints,
    open_edges: Ints,
    segments: Ints,
    children: Children,
    count: int,
    states: States,
    new: States,
    risk: float,
) -> None:
    """Mark the children's open edges, and give up those that closed a dragon too soon.

    A child's score falls by `risk` for each open dragon that still lacks a head or a tail.
    """
    _, child_moves, parents, pieces = children
    old_frontier, (offers, frontier, _, sums) = states.frontier, new
    slots = carries.shape[1]
    # The parent's marks, then those of the new piece's six sides.
    marks = np.zeros(slots + 6, np.int64)
    renamed = np.zeros(slots + 8, np.int64)
    for child in range(count):
        move, piece = child_moves[child], pieces[child]
        before, after = open_edges[moves[move, SOURCE]], open_edges[moves[move, TARGET]]
        for slot in range(before):
            marks[slot] = old_frontier[slots + slot, parents[child]]
        for side in range(6):
            marks[before + side] = 0
        lacking, broken = 0, False
        for segment in range(6):
            sides, flags = segments[piece, segment, 0], segments[piece, segment, 1]
            if not sides:
                break
            number = slots + 1 + segment
            for side in range(6):
                role = moves[move, ROLES + side] if sides >> side & 1 else -1
                if role == RIM:
                    flags = _WHOLE
                elif role == OPENS:
                    marks[before + side] = number << _FLAG_BITS
                elif role == MATCHES:
                    joined = marks[moves[move, SLOTS + side]]
                    marks[moves[move, SLOTS + side]] = 0
                    if joined and joined >> _FLAG_BITS != number:
                        flags |= joined & _WHOLE
                        lacking -= joined & _WHOLE != _WHOLE
                        for slot in range(before + 6):
                            if marks[slot] == joined:
                                marks[slot] = number << _FLAG_BITS
            still_open = False
            for slot in range(before + 6):
                if marks[slot] >> _FLAG_BITS == number:
                    marks[slot] |= flags
                    still_open = True
            lacking += flags != _WHOLE
            broken |= flags != _WHOLE and not still_open
        sums[0, child] += HOPELESS if broken else -risk * lacking
        if broken:
            for word in range(len(offers)):
                offers[word, child] = 0
        # Numbering dragons by their first open edge makes equal states look equal.
        for number in range(len(renamed)):
            renamed[number] = 0
        for slot in range(after):
            source = carries[move, slot]
            mark = marks[source if source >= 0 else before - 1 - source]
            number = mark >> _FLAG_BITS
            if number and not renamed[number]:
                renamed[number] = slot + 1
            frontier[slots + slot, child] = renamed[number] << _FLAG_BITS | mark & _WHOLE
