"""The kernel's tables for one fill order.

A step fills a *block* of one cell or of several. Listing the fillings of a block in advance spares
the search all the partial layouts between its first cell and its last.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.squares import kernel
from tabletop.solver.dragon.search.squares.front import Front, Input, front_for, values_of
from tabletop.solver.dragon.search.squares.remainder import Remainder
from tabletop.solver.dragon.search.squares.slack import BLOCKED
from tabletop.solver.runtime.arrays import Floats, Ints, Words

Block = tuple[int, ...]

FIRST_KEY = 2
"""The key of the first step."""
GROUPS = (kernel.SMALL_GROUP, 8, 16, 48)
"""How many entries the kernel may test at once. It has code for each of these."""

_ALL = np.uint64(2**64 - 1)


class Packed(NamedTuple):
    tables: kernel.Tables
    pieces: Ints
    """[entry, cell of its block], padded with `NONE`."""
    lengths: Ints
    """[step]: its cells."""
    longest_list: int


class _Lists(NamedTuple):
    """The fillings of a block, sorted by the labels that they meet."""

    ranges: Words
    """[inputs as digits]: 2**32 * the first row of `pieces` + one past the last; or 0."""
    pieces: Ints
    group: int
    longest: int


class Packer:
    """Makes tables for the orders of one remainder. Blocks that are alike share their work."""

    def __init__(self, rest: Remainder) -> None:
        self._rest = rest
        self._neighbors: list[list[int]] = rest.neighbor.tolist()
        self._lists: dict[object, _Lists] = {}
        asked = rest.digits[rest.neighbor[:, None], np.arange(4) ^ 2, rest.wanted]
        self._asked: Words = asked.astype(np.uint64)
        """[cell, piece, side]: the digit that the neighbor on that side must show."""

    def pack(self, blocks: Sequence[Block]) -> Packed | None:
        """None if the open edges do not fit one word."""
        rest = self._rest
        step_of = {cell: step for step, block in enumerate(blocks) for cell in block}
        inputs = [self._inputs(block, step_of) for block in blocks]
        front = front_for(inputs)
        if front is None:
            return None
        lists = [self._lists_for(*step) for step in zip(blocks, inputs, strict=True)]
        ranges, pieces, cells = _end_to_end(blocks, lists)
        order = [cell for block in blocks for cell in block]
        effects = _aligned(2 * len(pieces))
        effects[::2] = _sums(self._puts(front), cells, pieces)
        effects[1::2] = _sums(self._costs(order), cells, pieces)
        needs = _aligned(len(pieces))
        needs[:] = _sums(rest.last_bits[None], 0, pieces)
        # Padding fits only a stock of all 64 bits, and then its cost ends the layout.
        padding = pieces[:, 0] == NONE
        needs[padding], effects[1::2][padding] = _ALL, BLOCKED
        tables = kernel.Tables(
            steps=_steps(front, lists),
            choices=ranges,
            needs=needs,
            fields=needs if rest.all_differ else _sums(rest.fields[None], 0, pieces),
            effects=effects,
            front_bits=np.uint64(front.bits),
            guards=np.uint64(rest.slack.guards),
            all_differ=_ALL if rest.all_differ else np.uint64(0),
        )
        lengths = np.array([len(block) for block in blocks])
        return Packed(tables, pieces, lengths, max(listed.longest for listed in lists))

    def _inputs(self, block: Block, step_of: dict[int, int]) -> list[Input]:
        """The newest come first. An edge that can have only one label always matches."""
        bases = self._rest.bases
        inputs = (
            Input(step_of[other], cell, side, bases[cell][side])
            for cell in block
            for side, other in enumerate(self._neighbors[cell])
            if other != NONE and step_of[other] < step_of[cell] and bases[cell][side] > 1
        )
        return sorted(inputs, reverse=True)

    def _puts(self, front: Front) -> Words:
        """[cell, piece]: what laying it adds to the front."""
        units = np.zeros((len(self._neighbors), 4), np.uint64)
        for inputs, shift in chain.from_iterable(front.fields):
            for rank, (_, cell, side, _) in enumerate(inputs):
                units[self._neighbors[cell][side], side ^ 2] = values_of(inputs[:rank]) << shift
        puts: Words = np.einsum("cs,cps->cp", units, self._asked)
        return puts

    def _costs(self, order: list[int]) -> Words:
        """[cell, piece]: what laying it takes from the slack, when cells go in that order."""
        rest, rank = self._rest, np.argsort(order)
        opens = (rest.neighbor != NONE) & (rank[rest.neighbor] > rank[:, None])
        costs: Words = rest.slack.cell_cost + (rest.slack.side_cost * opens[:, :, None]).sum(axis=1)
        return costs

    def _lists_for(self, block: Block, inputs: list[Input]) -> _Lists:
        rest = self._rest
        places = tuple(
            (block.index(cell), side, rest.digits[cell, side].tobytes())
            for _, cell, side, _ in inputs
        )
        joins = tuple(
            (at, side, block.index(other))
            for at, cell in enumerate(block)
            for side, other in enumerate(self._neighbors[cell])
            if other in block[:at]
        )
        name = (tuple(rest.fits[cell].tobytes() for cell in block), places, joins)
        if name not in self._lists:
            fillings = self._fillings(block, joins)
            keys = np.zeros(len(fillings), np.int64)
            for _, cell, side, base in reversed(inputs):
                shown = rest.shown[fillings[:, block.index(cell)], side]
                keys = keys * base + rest.digits[cell, side, shown]
            self._lists[name] = _sorted_lists(fillings, keys, values_of(inputs))
        return self._lists[name]

    def _fillings(self, block: Block, joins: tuple[tuple[int, int, int], ...]) -> Ints:
        """[filling, cell]: all ways to lay tiles of different kinds that match within the block."""
        rest = self._rest
        fillings = np.flatnonzero(rest.fits[block[0]])[:, None]
        for at, cell in enumerate(block[1:], 1):
            fitting = np.flatnonzero(rest.fits[cell])
            matches = np.ones((len(fillings), len(fitting)), bool)
            for _, side, earlier in (join for join in joins if join[0] == at):
                wanted = rest.wanted[fillings[:, earlier], side ^ 2]
                matches &= wanted[:, None] == rest.shown[fitting, side]
            old, new = np.nonzero(matches)
            fillings = np.column_stack((fillings[old], fitting[new]))
            kinds = rest.kind[fillings]
            fillings = fillings[(kinds[:, :-1] != kinds[:, -1:]).all(axis=1)]
        return fillings


def _steps(front: Front, lists: list[_Lists]) -> Words:
    """The rows of `kernel.Tables.steps`."""
    rows, key = [], FIRST_KEY
    for (fresh, newer, older), listed in zip(front.fields, lists, strict=True):
        first = newer.shift, newer.mask, values_of(fresh.inputs)
        second = older.shift, older.mask, values_of(fresh.inputs + newer.inputs)
        rows.append((key, listed.group, *first, *second))
        key += len(listed.ranges)
    return np.array([*rows, (1, 0, 0, 0, 0, 0, 0, 0)], np.uint64)


def _end_to_end(blocks: Sequence[Block], lists: list[_Lists]) -> tuple[Words, Ints, Ints]:
    """The choices of all steps, and each entry's pieces and cells.

    Key 0 leads to a group of padding, and key 1 accepts a finished layout.
    """
    entries = [GROUPS[-1], *(len(listed.pieces) for listed in lists)]
    firsts = np.cumsum(entries)
    ranges = np.concatenate([listed.ranges for listed in lists])
    offsets = np.repeat(firsts[:-1].astype(np.uint64), [len(listed.ranges) for listed in lists])
    ranges += offsets * (2**32 + 1) * (ranges > 0)
    widest = max(map(len, blocks))
    pieces = np.full((firsts[-1], widest), NONE, np.int32)
    for first, listed, block in zip(firsts, lists, blocks, strict=False):
        pieces[first : first + len(listed.pieces), : len(block)] = listed.pieces
    cells = np.repeat([(block * widest)[:widest] for block in (blocks[0], *blocks)], entries, 0)
    return np.concatenate((np.arange(FIRST_KEY, dtype=np.uint64), ranges)), pieces, cells


def _sums(table: Words, cells: Ints | int, pieces: Ints) -> Words:
    """[entry]: the sum of a table by [cell, piece] over its tiles."""
    sums: Words = (table[cells, pieces] * (pieces != NONE)).sum(axis=1)
    return sums


def _aligned(words: int) -> Words:
    """Zeros that begin on a cache line."""
    room = np.zeros(words + 8, np.uint64)
    return room[-room.ctypes.data // 8 % 8 :][:words]


def _sorted_lists(fillings: Ints, keys: Ints, key_count: int) -> _Lists:
    lengths = np.bincount(keys, minlength=key_count)
    used = lengths[lengths > 0].astype(float)
    group = min(GROUPS, key=lambda group: float(listing_cycles(used, group).sum()))
    padded = -(-lengths // group) * group
    past = np.cumsum(padded)
    pieces = np.full((past[-1], fillings.shape[1]), NONE, np.int32)
    gaps = np.repeat(past - padded - np.cumsum(lengths) + lengths, lengths)
    pieces[gaps + np.arange(len(keys))] = fillings[np.argsort(keys, kind="stable")]
    ranges = np.where(lengths, (past - padded << 32) + past, 0)
    return _Lists(ranges.astype(np.uint64), pieces, group, int(padded.max()))


def listing_cycles(lengths: Floats, group: int) -> Floats:
    """About how many processor cycles it takes to test lists of those lengths."""
    rounds = np.ceil(lengths / group)
    each = 9 + group // 4
    cycles: Floats = rounds * each + 12 * (rounds > 1)
    return cycles
