"""The arrays that the beam's kernels read and write."""

from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.beam.odds import Fields
from tabletop.solver.runtime.arrays import Floats, Ints

BINS = 1024
"""Of the histogram of scores."""
_MOST_BUCKETS = 1 << 14


class States(NamedTuple):
    """A column for each state. Those of one shape lie together."""

    offers: Ints
    """The words of a mask of the pieces on offer."""
    frontier: Ints
    """The code on each open edge."""
    marks: Ints
    """For whole dragons, the dragon on each open edge."""
    counters: Ints
    """Packed, several to a word."""
    sums: Floats
    """Over the laid pieces: what they add to the score for good, and their bias, which fades."""


class Children(NamedTuple):
    scores: Floats
    moves: Ints
    parents: Ints
    pieces: Ints


class Scratch(NamedTuple):
    """Room for `advance` to work in."""

    holders: Ints
    fitting: Ints
    """For one move: the states that can make it, and the pieces with which each can."""
    touching: Ints
    heights: Ints
    keys: Ints
    seen: Ints
    stocked: Ints
    """By shape of one level and word, the pieces that any of its states offers."""

    @classmethod
    def for_width(cls, width: int, shapes: int, words: int) -> "Scratch":
        return cls(
            np.empty(width + 1, np.uint32),
            np.empty(width + 1, np.uint64),
            np.zeros((6, 2), np.uint64),
            np.empty(BINS, np.int32),
            np.empty(width, np.uint32),
            np.zeros(_MOST_BUCKETS, np.uint64),
            np.empty((shapes, words), np.uint64),
        )


class Graph(NamedTuple):
    """What the passes over one graph of shapes have in common."""

    moves: Ints
    first_move: Ints
    carries: Ints
    open_edges: Ints
    shape_scores: Floats
    fits: Ints
    toggles: Ints
    codes: Ints
    costs: Ints
    """By pattern of roles, word of counters and piece."""
    cost_of: Ints
    """Each move's pattern of roles."""
    table: Floats
    fields: Fields
    allowed: Ints


class Plan(NamedTuple):
    """What makes one pass differ from another."""

    widths: Ints
    gains: Floats
    """By level, what each piece adds to the two sums. The last holds for all later levels."""
    fades: Floats
