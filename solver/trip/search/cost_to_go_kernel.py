"""The Held-Karp dynamic program behind the table of costs to go."""

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.runtime.arrays import Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount

Costs = NDArray[np.int16]

LANES = 64
"""A row has a cost for each space, padded so that it is a few whole vector registers."""
NEVER = 10_000


@lean_kernel
def fill_rows(
    table: Costs,
    states: Words,
    legs: Costs,
    arrivals: Costs,
    outings: Costs,
    finish: Costs,
    need: int,
    first: int,
    last: int,
) -> None:
    """Fill the rows from `last - 1` down to `first`. An index is a set of attractions played.

    `legs[q]` is the cost from each space to q, and `arrivals[q]` that of also playing a card
    there. `outings[a]` is that of a round trip to attraction a; its spare last row is scratch.
    `finish` is the cost from each space to the trip's end.
    """
    by_round_trip = outings[len(outings) - 1]
    for played in range(last - 1, first - 1, -1):
        row = table[played]
        finished = popcount(played) >= need
        for lane in range(LANES):
            row[lane] = finish[lane] if finished else NEVER
            by_round_trip[lane] = NEVER
        left = 0 if finished else ~played & (len(table) - 1)
        while left:
            card = lowest_bit(left)
            left &= left - 1
            after, spots = table[played | 1 << card], states[card]
            while spots:
                space = lowest_bit(spots)
                spots &= spots - 1
                _lower(row, arrivals[space], after[space])
            if len(outings) > 1:
                outing = outings[card]
                for lane in range(LANES):
                    cost = np.int16(outing[lane] + after[lane])
                    by_round_trip[lane] = min(by_round_trip[lane], cost)
        if len(outings) > 1:
            for space in range(len(legs)):
                if by_round_trip[space] < row[space]:
                    _lower(row, legs[space], by_round_trip[space])


@lean_helper
def _lower(row: Costs, costs: Costs, extra: np.int16) -> None:
    for lane in range(LANES):
        row[lane] = min(row[lane], np.int16(costs[lane] + extra))
