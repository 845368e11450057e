"""Depth-first search of square tiles in a fixed order of cells, a batch of layouts at a time.

A partial layout is three words. The *stock* has a bit for each unused tile, the *front* the labels
that later steps must meet, and the *slack* a field, under a guard bit, for each quantity that must
not go below zero. Batches leave few branches to mispredict.
"""

from typing import NamedTuple

import numpy as np

from tabletop.solver.runtime.arrays import Ints, Words
from tabletop.solver.runtime.jit import (
    disjoint_from,
    lean_helper,
    lean_kernel,
    lowest_bit,
    popcount,
    prefetch,
)

# The words of a row of `Batches.layouts`. Choices are 2**32 * the first entry + one past the last.
STOCK, FRONT, SLACK, CHOICES, ROW_WORDS = range(5)
# Columns of `Tables.steps`: its first key, and how many entries to test at once. Then, for each of
# its two fields, where that lies in the front and what a unit of it adds to the key.
FIRST, GROUP, SHIFT, MASK, WEIGHT, OLDER_SHIFT, OLDER_MASK, OLDER_WEIGHT = range(8)
# Entries of `Batches.counters`.
STEP, WORK, FOUND, STORED = range(4)

FINISHED = -1
SMALL_GROUP = 4
OVERSHOOT = 16
"""How many origins may be written or read past the last that counts."""

_U = np.uint64
_HALF, _LOW = _U(32), _U(2**32 - 1)


class Tables(NamedTuple):
    """One fill order. An *entry* is a way to fill a step's cells, listed by the labels it meets."""

    steps: Words
    """[step, column], with one more step that accepts all."""
    choices: Words
    """[key]: its entries, or 0. A key has the labels that a step must meet as its digits."""
    needs: Words
    """[entry]: the bits that the stock must have. Lists are padded to whole groups."""
    fields: Words
    """[entry]: the stock's bits for all copies of its tiles."""
    effects: Words
    """[2 * entry + 0 or 1]: what it adds to the front, and what it takes from the slack."""
    front_bits: np.uint64
    """Above these, what an entry adds to the front goes straight into the next step's key."""
    guards: np.uint64
    all_differ: np.uint64
    """All ones if no two tiles are alike, or else 0."""


class Batches(NamedTuple):
    """A search that can be resumed."""

    counters: Ints
    layouts: Words
    """[step, 4 * row + word]: flat, so that the compiler knows the stride."""
    origins: Words
    """[step, row]: 2**32 * the row that it extends + its entry."""
    size: Ints
    done: Ints
    """[step]: the rows that have been extended."""
    hits: Words
    """[2 * group + 0 or 1]: a mask of the entries in stock, and the origin of the first."""
    stored: Ints
    """[row, step]: the entries of layouts for the caller."""


@lean_kernel
def search_squares(
    tables: Tables, state: Batches, batch: int, work: int, goal: int, keep: bool, sample: bool
) -> None:
    """Go on for that much work, or until `stored` is full or the step is `FINISHED`.

    Layouts that reach step `goal` are counted, and stored if `keep`. To `sample` is to go down
    once, with a random batch at each step: `size` and `done` then show how the numbers grow.
    """
    counters, size, done = state.counters, state.size, state.done
    step, left = counters[STEP], work
    while step != FINISHED and left > 0 and counters[STORED] < len(state.stored):
        if done[step] == size[step]:
            step = FINISHED if sample else step - 1
        elif step < goal:
            # A constant size of group lets the compiler unroll its test.
            group = tables.steps[step, GROUP]
            if group == SMALL_GROUP:
                _list_few(tables, state, step, batch)
            else:
                if group == 8:
                    top = _test_groups(tables, state, step, batch, _U(8))
                elif group == 16:
                    top = _test_groups(tables, state, step, batch, _U(16))
                else:
                    top = _test_groups(tables, state, step, batch, _U(48))
                _list_hits(state, step + 1, top)
            step += 1
            done[step] = 0
            if sample:
                _shuffle(state, step)
            _make_moves(tables, state, step)
            left -= size[step] + 1
        else:
            if state.layouts[goal, _at(_U(done[goal]), CHOICES)]:
                counters[FOUND] += 1
                if keep:
                    _store(state, goal)
            done[goal] += 1
    counters[STEP] = step
    counters[WORK] += work - left


@lean_helper
def _at(row: int | np.uint64, word: int) -> np.uint64:
    """Unsigned indices spare the test for negative ones."""
    return _U(ROW_WORDS) * _U(row) + _U(word)


@lean_helper
def _list_few(tables: Tables, state: Batches, step: int, batch: int) -> None:
    """Give the next step a batch of origins, where this step's lists are short."""
    rows, origins, needs = state.layouts[step], state.origins[step + 1], tables.needs
    row, size, listed = _U(state.done[step]), _U(state.size[step]), _U(0)
    while row < size and listed < _U(batch):
        gone, choices = ~rows[_at(row, STOCK)], rows[_at(row, CHOICES)]
        entry, past = choices >> _HALF, choices & _LOW
        while True:
            origin = (row << _HALF) + entry
            # All loads come first: a store to an address not yet known would stall them.
            a, b = gone & needs[entry], gone & needs[entry + _U(1)]
            c, d = gone & needs[entry + _U(2)], gone & needs[entry + _U(3)]
            origins[listed] = origin
            listed += _U(a == 0)
            origins[listed] = origin + _U(1)
            listed += _U(b == 0)
            origins[listed] = origin + _U(2)
            listed += _U(c == 0)
            origins[listed] = origin + _U(3)
            listed += _U(d == 0)
            entry += _U(SMALL_GROUP)
            if entry >= past:
                break
        row += _U(1)
    state.done[step], state.size[step + 1] = row, listed


@lean_helper
def _test_groups(
    tables: Tables, state: Batches, step: int, batch: int, group: np.uint64
) -> np.uint64:
    """Test long lists in vector code until a batch has passed. Gives the end of `hits`."""
    rows, needs, hits = state.layouts[step], tables.needs, state.hits
    row, size = _U(state.done[step]), _U(state.size[step])
    passed, top = 0, _U(0)
    while row < size and passed < batch:
        gone, choices = ~rows[_at(row, STOCK)], rows[_at(row, CHOICES)]
        entry, past = choices >> _HALF, choices & _LOW
        while True:
            mask = _U(0)
            for index in range(_U(0), group, _U(8)):
                mask |= disjoint_from(needs, entry + index, gone) << index
            hits[top], hits[top + _U(1)] = mask, (row << _HALF) + entry
            top += _U(2) * _U(mask != 0)
            passed += popcount(mask)
            entry += group
            if entry >= past:
                break
        row += _U(1)
    state.done[step], state.size[step + 1] = row, passed
    return top


@lean_helper
def _list_hits(state: Batches, step: int, top: np.uint64) -> None:
    """Write an origin for each bit of each mask, in rounds that take one bit from each."""
    hits, origins, listed = state.hits, state.origins[step], _U(0)
    while top:
        kept = _U(0)
        for index in range(_U(0), top, _U(2)):
            mask, first = hits[index], hits[index + _U(1)]
            origins[listed] = first + _U(lowest_bit(mask))
            listed += _U(1)
            mask &= mask - _U(1)
            hits[kept], hits[kept + _U(1)] = mask, first
            kept += _U(2) * _U(mask != 0)
        top = kept


@lean_helper
def _make_moves(tables: Tables, state: Batches, step: int) -> None:
    """Fill this step's rows from their origins. One that overdraws its slack gets no choices."""
    old, new, origins = state.layouts[step - 1], state.layouts[step], state.origins[step]
    effects, guards, all_differ = tables.effects, tables.guards, tables.all_differ
    shift, mask = tables.steps[step, SHIFT], tables.steps[step, MASK]
    first, weight = tables.steps[step, FIRST], tables.steps[step, WEIGHT]
    older_shift, older_mask = tables.steps[step, OLDER_SHIFT], tables.steps[step, OLDER_MASK]
    older_weight, size = tables.steps[step, OLDER_WEIGHT], _U(state.size[step])
    for row in range(size):
        prefetch(effects, _U(2) * (origins[row + _U(OVERSHOOT)] & _LOW))
        parent, entry = origins[row] >> _HALF, origins[row] & _LOW
        stock, front = old[_at(parent, STOCK)], old[_at(parent, FRONT)]
        put, slack = (
            effects[_U(2) * entry],
            old[_at(parent, SLACK)] - effects[_U(2) * entry + _U(1)],
        )
        copies, field = stock & tables.fields[entry], front & mask
        key = first + (field >> shift) * weight + (put >> tables.front_bits)
        if older_mask:
            key += ((front & older_mask) >> older_shift) * older_weight
            field |= front & older_mask
        key *= _U(slack & guards == guards)
        new[_at(row, STOCK)] = stock ^ copies & (~copies + _U(1) | all_differ)
        new[_at(row, FRONT)] = (front ^ field) + put
        new[_at(row, SLACK)], new[_at(row, CHOICES)] = slack, key
    # In a loop of their own, many of these misses of the cache overlap.
    for row in range(size):
        new[_at(row, CHOICES)] = tables.choices[new[_at(row, CHOICES)]]


@lean_helper
def _shuffle(state: Batches, step: int) -> None:
    origins, random = state.origins[step], _U(step)
    for row in range(1, state.size[step]):
        random = random * _U(6364136223846793005) + _U(1442695040888963407)
        other = (random >> _HALF) * _U(row + 1) >> _HALF
        origins[row], origins[other] = origins[other], origins[row]


@lean_helper
def _store(state: Batches, goal: int) -> None:
    row = _U(state.done[goal])
    for step in range(goal, 0, -1):
        origin = state.origins[step, row]
        state.stored[state.counters[STORED], step - 1] = origin & _LOW
        row = origin >> _HALF
    state.counters[STORED] += 1
