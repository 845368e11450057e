"""The search's kernels: every turn from a state, over states packed into 63 bits.

From the lowest bit, a state holds: a bit for each card still in the deck; whether that deck came
from a reshuffle; the hand, as three bits for each value; whether each dog holds a kept card; the
mat; the dents; the space.
"""

from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.components.pieces import RUN_OUT_ROWS
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount
from tabletop.solver.sled.tables.bounds import ROW_COST
from tabletop.solver.sled.tables.landings import (
    BONUS_BIT,
    DENTS_MASK,
    FATAL_SHIFT,
    SPACE_SHIFT,
    Landings,
)

CARDS_MASK = (1 << 20) - 1
RESHUFFLED = 1 << 20
HAND_AT, HAND_MASK = 21, (1 << 15) - 1
KEPT_AT = 36
MAT_AT, MAT_MASK = 38, 127
DENTS_AT = 45
SPACE_AT = 48

# An action is the hand's format for the discards, then the targets, then the value less one.
TARGETS_AT, VALUE_AT = 15, 18

# The fields of `Tree.figures`.
SIZE, CUTOFF, BEST_PARENT, BEST_ACTION, BEST_SPACE, BEST_DENTS = range(6)

_SCRAMBLE = -0x61C8864680B583EB


class SearchTables(NamedTuple):
    """What stays the same throughout a search."""

    landings: Landings
    bounds: Ints
    orders: Ints
    """The value, less one, of each bit of the deck: before a reshuffle, and after."""
    firsts: Ints
    """By value less one and count, the bits of that value's first cards in a reshuffled deck."""
    keeps_dog_cards: bool
    max_dents: int


class Tree(NamedTuple):
    """The states found, in order, and the best finish."""

    states: Ints
    parents: Ints
    actions: Ints
    slots: Ints
    """A hash set of `states`, twice their capacity."""
    figures: Ints


@lean_helper
def _slot_of(slots: Ints, state: int) -> int:
    """Where a state is, or would go."""
    mask = len(slots) - 1
    slot = ((state ^ state >> 31) * _SCRAMBLE >> 36) & mask
    while slots[slot] != 0 and slots[slot] != state:
        slot = (slot + 1) & mask
    return slot


@lean_kernel
def mark(slots: Ints, states: Ints, is_known: bool) -> None:
    """Add states to the hash set, or take the latest ones out.

    Taken out newest first, they leave no gap in any run of slots.
    """
    for count in range(len(states)):
        state = states[count if is_known else len(states) - 1 - count]
        slots[_slot_of(slots, state)] = state if is_known else 0


@lean_helper
def _add(tree: Tree, state: int, parent: int, action: int) -> None:
    slot = _slot_of(tree.slots, state)
    size = tree.figures[SIZE]
    if tree.slots[slot] == 0 and size < len(tree.states):
        tree.slots[slot] = tree.states[size] = state
        tree.parents[size] = parent
        tree.actions[size] = action
        tree.figures[SIZE] = size + 1


@lean_helper
def _card_count(hand: int) -> int:
    return (hand & 7) + (hand >> 3 & 7) + (hand >> 6 & 7) + (hand >> 9 & 7) + (hand >> 12)


@lean_helper
def _drawn(tables: SearchTables, state: int, count: int) -> int:
    """The state after drawing `count` cards."""
    for _ in range(count):
        if state & CARDS_MASK == 0:
            held = state >> HAND_AT & HAND_MASK
            mat = state >> MAT_AT & MAT_MASK
            held += (state >> KEPT_AT & 1) << 3 * (mat // 25)
            held += (state >> KEPT_AT + 1 & 1) << 3 * (mat // 5 % 5)
            state |= CARDS_MASK | RESHUFFLED
            for value in range(5):
                state ^= tables.firsts[value, held >> 3 * value & 7]
        value = tables.orders[state >> 20 & 1, lowest_bit(state)]
        state = (state & state - 1) + (1 << HAND_AT + 3 * value)
    return state


@lean_helper
def _add_each_discard(tree: Tree, state: int, surplus: int, parent: int, action: int) -> None:
    hand = state >> HAND_AT & HAND_MASK
    discard = 0
    while discard != hand:  # Count through the parts of the hand like an odometer.
        shift = 0
        while discard >> shift & 7 == hand >> shift & 7:
            discard &= ~(7 << shift)
            shift += 3
        discard += 1 << shift
        if _card_count(discard) == surplus:
            _add(tree, state - (discard << HAND_AT), parent, action | discard)


@lean_helper
def _play(
    tables: SearchTables, tree: Tree, parent: int, value: int, targets: int, spent: int, barred: int
) -> None:
    """Add all that can come of one play."""
    table, state = tables.landings, tree.states[parent]
    dents = state >> DENTS_AT & DENTS_MASK
    mat = np.int64(table.after[state >> MAT_AT & MAT_MASK, value, targets])
    cards = (state & (1 << MAT_AT) - 1) - (popcount(targets) << HAND_AT + 3 * value)
    if tables.keeps_dog_cards:
        cards |= (targets & 3) << KEPT_AT
    action = value << VALUE_AT | targets << TARGETS_AT
    row = (state >> SPACE_AT) * table.gears + table.gear_of[mat]
    for index in range(table.first[row], table.first[row + 1]):
        landing = table.packed[index]
        space = landing >> SPACE_SHIFT
        total = min(WRECKING_DENTS, dents + (landing & DENTS_MASK))
        wrecked = dents + (landing >> FATAL_SHIFT & DENTS_MASK) >= WRECKING_DENTS
        if wrecked or total > tables.max_dents or landing & barred:
            continue
        if space >= table.line:
            cost = spent + (RUN_OUT_ROWS - table.past_line[space]) * ROW_COST + total
            if cost < tree.figures[CUTOFF]:
                tree.figures[CUTOFF] = cost
                tree.figures[BEST_PARENT], tree.figures[BEST_ACTION] = parent, action
                tree.figures[BEST_SPACE], tree.figures[BEST_DENTS] = space, total
        elif spent + tables.bounds[space, total, mat] < tree.figures[CUTOFF]:
            moved = space << SPACE_AT | total << DENTS_AT | mat << MAT_AT | cards
            wanted = HAND_SIZE - total - _card_count(cards >> HAND_AT & HAND_MASK)
            if wanted >= 0:
                _add(tree, _drawn(tables, moved, wanted), parent, action)
            else:
                _add_each_discard(tree, moved, -wanted, parent, action)


@lean_kernel
def expand(
    tables: SearchTables, tree: Tree, start: int, end: int, spent: int, first_round: bool
) -> int:
    """Add the new states that follow those from `start` to `end` and might beat the cutoff.

    `spent` is the cost of the turns so far, this one included. Returns where to go on from,
    which is short of `end` when the tree is full.
    """
    barred = BONUS_BIT if first_round else 0
    for parent in range(start, end):
        hand = tree.states[parent] >> HAND_AT & HAND_MASK
        for value in range(5):
            held = hand >> 3 * value & 7
            for targets in range(1, 8 if held else 0):
                if popcount(targets) <= held:
                    _play(tables, tree, parent, value, targets, spent, barred)
        if tree.figures[SIZE] == len(tree.states):
            return parent
    return end
