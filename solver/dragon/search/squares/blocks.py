"""Cutting a fill order into the blocks that make the search fastest, by dynamic programming."""

import math

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.squares.orders import Order
from tabletop.solver.dragon.search.squares.remainder import Remainder
from tabletop.solver.dragon.search.squares.tables import GROUPS, Block, listing_cycles
from tabletop.solver.runtime.arrays import Floats

_MOST_CELLS, _MOST_KEYS, _MOST_ENTRIES = 4, 1 << 18, 60_000
# Measured processor cycles: to make a partial layout, more if its table outgrows the cache, and to
# put one entry in a table.
_MAKING, _MAKING_UNCACHED, _CACHED_ENTRIES, _PACKING = 14, 22, 20_000, 800
_SPREAD = np.array([0.5, 0.8, 1, 1.2, 1.5])
"""The lengths of a block's lists, as shares of their mean."""
# Searches are split among workers a cell at a time, so blocks begin only where subtrees are small.
_FEWEST_SUBTREES, _LARGEST_SUBTREE = 5_000, 1e5


def best_blocks(rest: Remainder, order: Order, sizes: Floats) -> tuple[float, list[Block]]:
    """The cycles of the whole search, and its blocks. `sizes` has the layouts after each cell."""
    before = [1.0, *sizes.tolist()]
    enough = max(_FEWEST_SUBTREES, sum(before) / _LARGEST_SUBTREE) if rest.all_differ else math.inf
    pieces = rest.fits.sum(axis=1).tolist()
    rank = np.where(rest.neighbor == NONE, len(order), np.argsort(order)[rest.neighbor]).tolist()
    best: list[tuple[float, list[Block]]] = [(math.inf, [])] * len(before)
    best[0] = 0.0, []
    for first in range(len(order)):
        longest = _MOST_CELLS if before[first] >= enough else 1
        length, keys = 1.0, 1
        for past, cell in enumerate(order[first : first + longest], first + 1):
            length *= pieces[cell]
            for earlier, count in zip(rank[cell], rest.bases[cell], strict=True):
                length /= count if earlier < past else 1
                keys *= count if earlier < first else 1
            entries = length * keys
            if past > first + 1 and (entries > _MOST_ENTRIES or keys > _MOST_KEYS):
                break
            listing = min(listing_cycles(length * _SPREAD, group).mean() for group in GROUPS)
            making = _MAKING if entries < _CACHED_ENTRIES else _MAKING_UNCACHED
            cycles = before[first] * listing + before[past] * making + entries * _PACKING
            if best[first][0] + cycles < best[past][0]:
                best[past] = best[first][0] + cycles, [*best[first][1], order[first:past]]
    return best[-1]
