"""One level of the beam: lay a piece on one cell, in each state of a block.

A *piece* is a square, or half a domino, with a rotation. A *state* is a row of 16-bit fields: the
copies left of each kind, the edge classes on the frontier, the mismatches, a *tally* for each
label, and the last few pieces. A tally is `stride * unused edges + open edges that want it`.

Parents are taken in batches, and each stage runs over a whole batch with almost no branch.
Indexes are cast to unsigned, which spares a test for negative ones.
"""

from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.mismatch.edges import BARRED
from tabletop.solver.runtime.arrays import Ints, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel

# The columns of a piece. TALLY is the first of four, and OPENS the first of two.
FIELD, MASK, UNIT, COST, TOP, LEFT, RIGHT, BOTTOM, TALLY = range(9)
OPENS, NUMBER, NOISE = 12, 14, 15
# The columns of a candidate.
PARENT, PIECE, SCORE, SPENT = range(4)
BATCH = 192
MOST_KEPT = 1_024
"""The most children of one batch. A call returns when it has fewer rows left for them."""
_WORK_PER_CALL = 1_000_000
LOWEST = -(1 << 60)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class FitRules(NamedTuple):
    """What holds for a whole pass."""

    cost: Ints
    """By the class that is faced and the class that is laid."""
    key: Ints
    """By class: the key of the pieces that match it."""
    wanted_tally: Ints
    """By class: the field of the tally that counts it while it is open."""
    mixers: Words
    """A random odd number for each word of a state that tells it from others."""
    first_cut: int
    """This class and the later ones are cuts through a domino. With squares, it is 0."""
    mismatches: int
    """The field that counts them."""
    first_tally: int
    """The field of a tally that counts nothing, and always holds `idle`. The real ones follow."""
    last_tally: int
    idle: int
    stride: int
    step: int
    """What an open edge adds to a tally: 1, or 0 when the tallies are too large to keep."""


class Level(NamedTuple):
    """One cell."""

    pieces: Ints
    """Those that may lie here, sorted by top and left key, and then again by left key."""
    by_top: Ints
    by_left: Ints
    """By key: the first of the pieces that have it on that side."""
    by_pair: Ints
    """The same for both keys. Where there are many, neighbors share an entry."""
    pair_shift: int
    slots: Ints
    """The frontier's fields: as in `Step.slots`, and then the next cell's top and left."""
    closing: Ints
    """The tallies of the labels that the rim and the kept tiles want from the next cell."""
    path: int
    """The field that records the piece."""
    worth: Ints
    """By tally: its share of the logarithm of the ways to finish."""
    penalty: int
    """What a mismatch takes off that logarithm."""
    noise: int
    """The most that chance adds to a score."""
    most: int
    """The most mismatches that are of use."""


class Job(NamedTuple):
    """Which rows are expanded, which children are kept, and the rows that they go to."""

    parent: int
    last_parent: int
    stride: int
    child: int
    last_child: int
    cut: int
    reach: int
    """The most that a child is taken to gain on its parent, before its mismatches."""


class Scratch(NamedTuple):
    """What each thread has for itself."""

    candidates: Ints
    seen: Words
    """A small hash table of the latest parents. Equal states are mostly near relatives."""
    heap: Ints
    """If it has rows, no child is written: it collects the best scores, each with its gain."""


@lean_helper
def _is_repeat(rules: FitRules, words: Words, parent: np.uint64, seen: Words) -> bool:
    """Whether an equal state in another row was met first."""
    key = np.uint64(0)
    for word in range(len(rules.mixers)):
        mixed = words[parent, word] * rules.mixers[word]
        key += mixed ^ (mixed >> np.uint64(32))
    place = key & np.uint64(len(seen) - 1)
    entry = key >> np.uint64(32) << np.uint64(32) | parent
    difference = seen[place] ^ entry
    if difference >> np.uint64(32) == 0:
        return bool(difference != 0)
    seen[place] = entry
    return False


@lean_helper
def _gather(
    rules: FitRules, level: Level, states: Ints, row: int, cut: int, found: Ints, count: int
) -> int:
    """Add the unused pieces that might bring this parent's score up to `cut`."""
    parent, pieces = np.uint64(row), level.pieces
    spent = states[parent, np.uint64(rules.mismatches)]
    score = -level.penalty * spent
    for field in range(rules.first_tally + 1, rules.last_tally + 1):
        score += level.worth[states[parent, np.uint64(field)]]
    top = states[parent, level.slots[0]]
    above, beside = rules.key[top], rules.key[states[parent, level.slots[1]]]
    if spent >= level.most or score - level.penalty < cut:
        pair = np.uint64((above * (len(level.by_top) - 1) + beside) >> level.pair_shift)
        start, stop = level.by_pair[pair], level.by_pair[pair + np.uint64(1)]
    elif spent + 1 == level.most or score - 2 * level.penalty < cut:
        for index in range(level.by_left[beside], level.by_left[beside + 1]):
            piece, at = np.uint64(index), np.uint64(count)
            found[at, PARENT], found[at, PIECE], found[at, SCORE] = row, index, score
            unused = states[parent, pieces[piece, FIELD]] & pieces[piece, MASK] != 0
            count += unused & (rules.cost[top, pieces[piece, TOP]] != 0)
        start, stop = level.by_top[above], level.by_top[above + 1]
    else:
        start, stop = level.by_top[0], level.by_left[0]
    for index in range(start, stop):
        piece, at = np.uint64(index), np.uint64(count)
        found[at, PARENT], found[at, PIECE], found[at, SCORE] = row, index, score
        count += states[parent, pieces[piece, FIELD]] & pieces[piece, MASK] != 0
    return count


@lean_helper
def _gain(rules: FitRules, level: Level, states: Ints, parent: np.uint64, piece: np.uint64) -> int:
    """The change in worth, as if the piece's four labels all differed. It only ranks children."""
    pieces, worth = level.pieces, level.worth
    chance = (parent * _MIXER * np.uint64(pieces[piece, NOISE])) >> np.uint64(48)
    gain = np.int64(chance) * level.noise >> 16
    for side in range(2):
        field, opened = pieces[piece, TALLY + side], pieces[piece, OPENS + side]
        tally = states[parent, field]
        gain += worth[np.uint16(tally - rules.stride)] - worth[tally]
        tally = np.uint16(states[parent, opened] - rules.stride * (opened == field))
        gain += worth[np.uint16(tally + rules.step)] - worth[tally]
        tally = states[parent, pieces[piece, TALLY + 2 + side]]
        gain += worth[np.uint16(tally - rules.stride)] - worth[tally]
    return int(gain)


@lean_helper
def _lay(rules: FitRules, level: Level, states: Ints, child: np.uint64, piece: np.uint64) -> None:
    """Turn a copy of the parent into the child, and take up the next cell's open edges."""
    pieces, slots = level.pieces, level.slots
    states[child, pieces[piece, FIELD]] -= pieces[piece, UNIT]
    states[child, slots[2]], states[child, slots[3]] = pieces[piece, RIGHT], pieces[piece, BOTTOM]
    states[child, np.uint64(level.path)] = pieces[piece, NUMBER]
    for side in range(4):
        states[child, pieces[piece, TALLY + side]] -= rules.stride
    for side in range(2):
        states[child, pieces[piece, OPENS + side]] += rules.step
        states[child, rules.wanted_tally[states[child, slots[6 + side]]]] -= rules.step
    for field in level.closing:
        states[child, field] -= rules.step
    states[child, np.uint64(rules.first_tally)] = rules.idle


@lean_helper
def _replace_least(heap: Ints, score: int, gain: int) -> None:
    at = 0
    while 2 * at + 1 < len(heap):
        below = 2 * at + 1
        below += heap[min(below + 1, len(heap) - 1), 0] < heap[below, 0]
        if heap[below, 0] >= score:
            break
        heap[at, 0], heap[at, 1] = heap[below, 0], heap[below, 1]
        at = below
    heap[at, 0], heap[at, 1] = score, gain


@lean_kernel
def expand(
    rules: FitRules, level: Level, job: Job, states: Ints, words: Words, scratch: Scratch
) -> tuple[int, int]:
    """Go on a while, or until the parents or the free rows run out. Give the next of each.

    `words` is `states` again, four fields at a time.
    """
    pieces, found, heap = level.pieces, scratch.candidates, scratch.heap
    row, child, cut, reach = job.parent, job.child, job.cut, job.reach
    work = 0
    while row < job.last_parent and child + MOST_KEPT <= job.last_child and work < _WORK_PER_CALL:
        count, kept = 0, 0
        if len(heap):
            cut = heap[0, 0]
        while count < BATCH and row < job.last_parent:
            if not _is_repeat(rules, words, np.uint64(row), scratch.seen):
                count = _gather(rules, level, states, row, cut - reach, found, count)
            row += job.stride

        for index in range(count):
            parent, piece = np.uint64(found[index, PARENT]), np.uint64(found[index, PIECE])
            cost = np.int64(pieces[piece, COST])
            for side in range(2):
                cost += rules.cost[states[parent, level.slots[side]], pieces[piece, TOP + side]]
                if rules.first_cut:
                    # Two dominoes may not reach into one cell.
                    rival = states[parent, level.slots[4 + side]]
                    cost += BARRED * (min(rival, pieces[piece, RIGHT + side]) >= rules.first_cut)
            spent = states[parent, np.uint64(rules.mismatches)] + cost
            gain = _gain(rules, level, states, parent, piece)
            score = found[index, SCORE] + gain - level.penalty * cost
            allowed = (cost < BARRED) & (spent <= level.most)
            if not len(heap):
                at = np.uint64(kept)
                found[at, PARENT], found[at, PIECE], found[at, SPENT] = parent, piece, spent
                kept += allowed & (score >= cut)
            elif allowed and score > heap[0, 0]:
                _replace_least(heap, score, gain)
                reach = max(reach, gain)

        work, kept = work + count, min(kept, MOST_KEPT)
        for index in range(kept):
            parent, new = np.uint64(found[index, PARENT]), np.uint64(child + index)
            for word in range(words.shape[1]):
                words[new, word] = words[parent, word]
            states[new, np.uint64(rules.mismatches)] = found[index, SPENT]
        for index in range(kept):
            _lay(rules, level, states, np.uint64(child + index), np.uint64(found[index, PIECE]))
        child += kept
    return row, child
