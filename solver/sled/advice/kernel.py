"""Value iteration for a lone sled whose every draw is equally likely to be 1 to 5.

A *prospect* packs two expectations in one integer, so that one `min` picks the lower cost and
carries its risk along: the cost in turns above bit 32, and the chance of a wreck below it. In a
race the cost includes a *margin* for finishing less far past the line. The lowest bits then carry
the expected margin too, so that the plain turns can be told.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS
from tabletop.solver.runtime.arrays import Floats
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, popcount
from tabletop.solver.sled.tables.landings import DENTS_MASK, FATAL_SHIFT, SPACE_SHIFT, Landings

Prospects = NDArray[np.int64]
Numbers = NDArray[np.uint16]
"""Unsigned, so that indexing with them needs no test for a negative index."""

ONE_TURN = 1 << 44
CERTAIN_WRECK = 1 << 28
RISK_MASK = (1 << 32) - 1

# How many turns in a row a sled may stand still, by dents. With fewer cards it waits longer.
_WAITS = (3, 4, 6, 10, 20)


class Hands(NamedTuple):
    """Hands of up to five cards, numbered from the smallest."""

    smaller: Numbers
    """By size, how many hands have fewer cards."""
    plus: Numbers
    """By value less one, count and hand, the hand with that many such cards more."""
    trimmed: Numbers
    """By dents and hand, what is kept of a hand that has grown too large."""
    offsets: Numbers
    """By dents, where the prospects of the hands that it allows begin in a row."""


class ValueTables(NamedTuple):
    landings: Landings
    hands: Hands
    start: int
    prospects: Prospects
    """After a move and before the draw: by space from `start` on, mat, then dents and hand."""
    beyond: Prospects
    """For the spaces after those, by space and dents alone."""
    wrecks: Prospects
    """By space, the prospect of being wrecked there."""
    margin_bits: int


@lean_helper
def _move(
    table: ValueTables, space: int, dents: int, mat: int, low: int, end: int, best: Prospects
) -> None:
    """Fill `best`, for hands from `low` to `end`, with the prospect of moving with a mat."""
    landings, hands = table.landings, table.hands
    worst = table.wrecks[space]
    for hand in range(low, end):
        best[hand] = worst
    row = space * landings.gears + landings.gear_of[mat]
    for index in range(landings.first[row], landings.first[row + 1]):
        landing = landings.packed[index]
        target = (landing >> SPACE_SHIFT) - table.start
        if dents + (landing >> FATAL_SHIFT & DENTS_MASK) >= WRECKING_DENTS:
            continue
        total = min(dents + (landing & DENTS_MASK), WRECKING_DENTS - 1)
        if target >= len(table.prospects):
            rough = table.beyond[target - len(table.prospects), total] + ONE_TURN
            for hand in range(low, end):
                best[hand] = min(best[hand], rough)
            continue
        there = table.prospects[target, mat, hands.offsets[total] :]
        for hand in range(low, end):
            best[hand] = min(best[hand], there[hands.trimmed[total, hand]] + ONE_TURN)


@lean_helper
def _choose(table: ValueTables, dents: int, mat: int, moving: Prospects, row: Prospects) -> None:
    """Fill the full hands of `row` with the prospect of their best play."""
    hands, after, size = table.hands, table.landings.after, HAND_SIZE - dents
    for hand in range(hands.smaller[size], hands.smaller[size + 1]):
        row[hand] = 1 << 62
    for value in range(5):
        for count in range(1, min(3, size) + 1):
            # The sets of one target are 1, 2 and 4; those of two are the others' complements.
            flip = 7 if count == 2 else 0
            whole = 7 if count == 3 else 0
            first = moving[after[mat, value, 1 ^ flip | whole]]
            second = moving[after[mat, value, 2 ^ flip | whole]]
            third = moving[after[mat, value, 4 ^ flip | whole]]
            for rest in range(hands.smaller[size - count], hands.smaller[size - count + 1]):
                hand = hands.plus[value, count, rest]
                row[hand] = min(row[hand], first[rest], second[rest], third[rest])


@lean_helper
def _draw(hands: Hands, margin_bits: int, dents: int, row: Prospects) -> None:
    """Fill the short hands of `row` with the mean over the next card."""
    size, margin_mask = HAND_SIZE - dents, (1 << margin_bits) - 1
    half = 2 if margin_bits else 0  # The narrower fields are rounded, or they would drift down.
    for hand in range(np.int64(hands.smaller[size]) - 1, -1, -1):
        total = 0
        for value in range(5):
            total += row[hands.plus[value, 1, hand]]
        risk = (((total & RISK_MASK) >> margin_bits) + half) // 5
        margin = ((total & margin_mask) + half) // 5
        row[hand] = (total >> 32) // 5 << 32 | risk << margin_bits | margin


@lean_kernel
def fill_space(table: ValueTables, space: int, moving: Prospects) -> None:
    """Work out a space's prospects from those of the spaces ahead. `moving` is scratch."""
    hands, gear_of = table.hands, table.landings.gear_of
    rows = table.prospects[space - table.start]
    for dents in range(WRECKING_DENTS - 1, -1, -1):
        size, offset = HAND_SIZE - dents, hands.offsets[dents]
        low, end = hands.smaller[max(0, size - 3)], hands.smaller[size]
        for mat in range(len(gear_of)):
            for hand in range(end):
                rows[mat, offset + hand] = table.wrecks[space]
        for wait in range(_WAITS[dents]):
            for mat in range(len(gear_of)):
                if wait == 0 or gear_of[mat] == 0:  # Only standing still reads this space again.
                    _move(table, space, dents, mat, low, end, moving[mat])
            for mat in range(len(gear_of)):
                if wait == _WAITS[dents] - 1 or gear_of[mat] == 0:
                    _choose(table, dents, mat, moving, rows[mat, offset:])
                    _draw(hands, table.margin_bits, dents, rows[mat, offset:])


@lean_kernel
def fill_turns_in_any_gear(landings: Landings, first: int, turns: Floats) -> None:
    """Lower `turns`, from the line back to `first`, to the fewest to go. A dent counts as one."""
    for space in range(landings.line - 1, first - 1, -1):
        row = space * landings.gears
        for landing in landings.packed[landings.first[row] : landings.first[row + landings.gears]]:
            after = turns[landing >> SPACE_SHIFT] + (landing & DENTS_MASK)
            turns[space] = min(turns[space], 1 + after)


@lean_kernel
def best_prospect(
    table: ValueTables, space: int, dents: int, mat: int, hand: int, scratch: Prospects
) -> int:
    """The prospect of the best play from a hand, given as a count of each value in three bits."""
    best = table.wrecks[space]
    for value in range(5):
        for targets in range(1, 8):
            if popcount(targets) <= hand >> 3 * value & 7:
                rest, number = hand - (popcount(targets) << 3 * value), 0
                for other in range(5):
                    number = table.hands.plus[other, rest >> 3 * other & 7, number]
                after = table.landings.after[mat, value, targets]
                _move(table, space, dents, after, number, number + 1, scratch)
                best = min(best, scratch[number])
    return int(best)
