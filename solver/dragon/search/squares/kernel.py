"""Search of square tiles in a fixed order of cells, a batch of partial layouts at a time.

A partial layout is three words: the *stock* has a field that counts each kind's unused tiles, the
*front* a field for the label wanted at each open edge, and the *slack* a field, under a guard bit,
for each quantity that must not go below zero. Batches leave few branches to mispredict.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.runtime.arrays import Ints, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel

# The words of a row of `Batches.layouts`. Choices are 2**32 * the first entry + one past the last.
STOCK, FRONT, SLACK, CHOICES, ROW_WORDS = range(5)
# Columns of `Tables.steps`: the front's fields that stay; and for each input, its shift and weight.
KEPT, INDEX, SHIFTS, WEIGHTS, STEP_COLUMNS = 0, 1, 2, 6, 10
# Entries of `Batches.counters`.
STEP, WORK, FOUND, STORED = range(4)

FINISHED = -1
GROUP = 4
"""Lists of entries are padded to a multiple of this, which `_list_moves` unrolls."""

_U = np.uint64
_HALF, _LOW = _U(32), _U(2**32 - 1)


class Tables(NamedTuple):
    """One fill order. An *entry* is a piece in a list of those that fit some wanted labels."""

    steps: Words
    """[step, column], with one more step that accepts all."""
    choices: Words
    """[a step's `INDEX` + its weighted inputs]: its entries, or 0."""
    field: Words
    """[entry]: the stock's field of its kind; 0 for padding."""
    piece: NDArray[np.uint32]
    """[entry]"""
    put: Words
    """[step, piece]: what it adds to the front."""
    cost: Words
    """[step, piece]: what it takes from the slack."""
    guards: np.uint64
    label_mask: np.uint64


class Batches(NamedTuple):
    """A search that can be resumed."""

    counters: NDArray[np.int64]
    layouts: Words
    """[step, ROW_WORDS * row + word]: flat, so that the compiler knows the stride."""
    size: NDArray[np.int64]
    done: NDArray[np.int64]
    """[step]: the rows that have been extended."""
    origins: Words
    """[step, row]: 2**32 * the row that it extends + its entry."""
    stored: Ints
    """[row, step]: the pieces of layouts for the caller."""


@lean_kernel
def sweep(
    tables: Tables, state: Batches, batch: int, work: int, goal: int, keep: bool, sample: bool
) -> None:
    """Go on for that much work, or until `stored` is full or the step is `FINISHED`.

    Layouts of `goal` tiles are counted, and stored if `keep`. To `sample` is to go down once, with
    a random batch at each step: `size` and `done` then show how the numbers grow.
    """
    counters, size, done = state.counters, state.size, state.done
    step, left = counters[STEP], work
    while step != FINISHED and left > 0 and counters[STORED] < len(state.stored):
        if done[step] == size[step]:
            step = FINISHED if sample else step - 1
        elif step < goal:
            _list_moves(tables, state, step, batch)
            _make_moves(tables, state, step)
            step += 1
            left -= size[step] + 1
            if sample:
                _shuffle(state, step)
        else:
            if state.layouts[goal, _at(done[goal], CHOICES)]:
                counters[FOUND] += 1
                if keep:
                    _store(tables, state, goal)
            done[goal] += 1
    counters[STEP] = step
    counters[WORK] += work - left


@lean_helper
def _at(row: int | np.uint64, word: int) -> np.uint64:
    """Unsigned indices spare numba's test for negative ones."""
    return _U(ROW_WORDS) * _U(row) + _U(word)


@lean_helper
def _list_moves(tables: Tables, state: Batches, step: int, batch: int) -> None:
    """Put a batch of this step's moves in `origins`, as the next step's rows."""
    parents, origins, field = state.layouts[step], state.origins[step + 1], tables.field
    row, size, listed = _U(state.done[step]), _U(state.size[step]), _U(0)
    while row < size and listed < _U(batch):
        stock, choices = parents[_at(row, STOCK)], parents[_at(row, CHOICES)]
        entry, past = choices >> _HALF, choices & _LOW
        while True:
            origin = (row << _HALF) + entry
            # All loads come first: a store to an address not yet known would stall them.
            a, b = stock & field[entry], stock & field[entry + _U(1)]
            c, d = stock & field[entry + _U(2)], stock & field[entry + _U(3)]
            origins[listed] = origin
            listed += _U(a != 0)
            origins[listed] = origin + _U(1)
            listed += _U(b != 0)
            origins[listed] = origin + _U(2)
            listed += _U(c != 0)
            origins[listed] = origin + _U(3)
            listed += _U(d != 0)
            entry += _U(GROUP)
            if entry >= past:
                break
        row += _U(1)
    state.done[step], state.done[step + 1], state.size[step + 1] = row, 0, listed


@lean_helper
def _make_moves(tables: Tables, state: Batches, step: int) -> None:
    """Fill the next step's rows. One that cannot go on gets no choices."""
    parents, children, origins = (
        state.layouts[step],
        state.layouts[step + 1],
        state.origins[step + 1],
    )
    put, cost, guards, mask = tables.put[step], tables.cost[step], tables.guards, tables.label_mask
    kept, ahead = tables.steps[step, KEPT], tables.steps[step + 1]
    index, wide = ahead[INDEX], ahead[WEIGHTS + 2] != 0
    first, second, weight = ahead[SHIFTS], ahead[SHIFTS + 1], ahead[WEIGHTS + 1]
    first_mask = mask * ahead[WEIGHTS]
    for row in range(_U(state.size[step + 1])):
        origin = origins[row]
        parent, entry = origin >> _HALF, origin & _LOW
        piece, field = tables.piece[entry], tables.field[entry]
        front = parents[_at(parent, FRONT)] & kept | put[piece]
        slack = parents[_at(parent, SLACK)] - cost[piece]
        key = (front >> first & first_mask) + (front >> second & mask) * weight
        if wide:
            key += (front >> ahead[SHIFTS + 2] & mask) * ahead[WEIGHTS + 2]
            key += (front >> ahead[SHIFTS + 3] & mask) * ahead[WEIGHTS + 3]
        children[_at(row, STOCK)] = parents[_at(parent, STOCK)] - (field & (~field + _U(1)))
        children[_at(row, FRONT)], children[_at(row, SLACK)] = front, slack
        children[_at(row, CHOICES)] = tables.choices[(index + key) * _U(slack & guards == guards)]


@lean_helper
def _shuffle(state: Batches, step: int) -> None:
    rows, random = state.layouts[step], _U(step)
    for row in range(1, state.size[step]):
        random = random * _U(6364136223846793005) + _U(1442695040888963407)
        other = (random >> _HALF) * _U(row + 1) >> _HALF
        for word in range(ROW_WORDS):
            here, there = _at(row, word), _at(other, word)
            rows[here], rows[there] = rows[there], rows[here]


@lean_helper
def _store(tables: Tables, state: Batches, goal: int) -> None:
    row = _U(state.done[goal])
    for step in range(goal, 0, -1):
        origin = state.origins[step, row]
        state.stored[state.counters[STORED], step - 1] = tables.piece[origin & _LOW]
        row = origin >> _HALF
    state.counters[STORED] += 1
