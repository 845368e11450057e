"""What is left of a puzzle of squares once some tiles are laid, packed for the sweep."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.dragon.search.backtrack.board import NONE, ints
from tabletop.solver.dragon.search.backtrack.kernel import SearchState
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.squares import kernel
from tabletop.solver.dragon.search.squares.slack import Slack
from tabletop.solver.runtime.arrays import Ints, Words

_MOST_LABELS = 24

Lists = tuple[Words, Ints]


def can_sweep(pieces: BacktrackTables) -> bool:
    """Whether the puzzle has only squares and matching edges, and its stock fits one word."""
    puzzle = pieces.puzzle
    if puzzle.sides != 4 or puzzle.forbidden or puzzle.whole_dragons:
        return False
    free = pieces.copies[: len(pieces.copies) - len(pieces.given)].tolist()
    labels = {label for tile in puzzle.tiles for label in tile.edges}
    bits = sum(copies.bit_length() for copies in free)
    return sum(free) <= 64 and bits <= 64 and len(labels) <= _MOST_LABELS


class Remainder:
    """The empty cells, numbered from 0, and the unused tiles of a search state."""

    def __init__(self, pieces: BacktrackTables, state: SearchState) -> None:
        rules = self._rules = pieces.rules
        self.slots = np.flatnonzero(state.filled == 0)
        self.places = [pieces.board.cells[slot] for slot in self.slots]
        number = np.full(len(state.filled) + 1, NONE)
        number[self.slots] = np.arange(len(self.slots))
        beyond = pieces.board.wiring.beyond[self.slots]
        self.neighbor: Ints = ints(number[beyond], 4)
        """[cell, side]: the empty cell there, or `NONE`."""
        words = (state.domains[self.slots] & state.unused).astype("<u8")
        bits = np.unpackbits(words.view(np.uint8), axis=1, count=len(rules.kind), bitorder="little")
        self.fits: NDArray[np.bool_] = bits.astype(bool)
        """[cell, piece]"""
        self.kind, self.copies = rules.kind, state.copies.copy()
        self.fits_kind = np.logical_or.reduceat(self.fits, rules.first_piece[:-1], axis=1)
        self.shown, self.wanted = _label_codes(pieces)
        """[piece, side]: the code of its label, and of the label that must face it."""
        self.radix = int(max(self.shown.max(), self.wanted.max())) + 1
        self.label_bits = max(1, (self.radix - 1).bit_length())
        self._pack_stock()
        self.slack = Slack(rules, state, self.fits, beyond == NONE, self.neighbor)
        self._lists: dict[tuple[bytes, tuple[int, ...]], Lists] = {}

    def tables(self, order: Sequence[int]) -> kernel.Tables | None:
        """None if the open edges of that order do not fit one word."""
        steps = [[0] * kernel.STEP_COLUMNS for _ in range(len(order) + 1)]
        places = [[0] * 4 for _ in order]
        free = list(range(0, 65 - self.label_bits, self.label_bits))
        mask = (1 << self.label_bits) - 1
        shift_at: dict[tuple[int, int], int] = {}
        neighbors = self.neighbor.tolist()
        choices, entries = [np.arange(2, dtype=np.uint64)], [np.full(kernel.GROUP, NONE)]
        known: dict[int, int] = {}
        keys, total = 2, kernel.GROUP
        steps[-1][kernel.INDEX] = 1
        for step, place, cell in zip(steps, places, order, strict=False):
            inputs = tuple(side for side in range(4) if (cell, side) in shift_at)
            step[kernel.KEPT] = 2**64 - 1
            for rank, side in enumerate(inputs):
                free.append(shift_at.pop((cell, side)))
                step[kernel.SHIFTS + rank], step[kernel.WEIGHTS + rank] = free[-1], self.radix**rank
                step[kernel.KEPT] ^= mask << free[-1]
            for side, other in enumerate(neighbors[cell]):
                if other != NONE and side not in inputs:
                    if not free:
                        return None
                    shift_at[other, side ^ 2] = free[-1]
                    place[side] = 1 << free.pop()
            ranges, listed = self._lists_for(cell, inputs)
            if id(listed) not in known:
                known[id(listed)] = keys
                choices.append(np.where(ranges, ranges + np.uint64(total * (2**32 + 1)), ranges))
                entries.append(listed)
                keys, total = keys + len(ranges), total + len(listed)
            step[kernel.INDEX] = known[id(listed)]
        piece = np.concatenate(entries)
        units = np.array(places, np.uint64)
        open_cost = self.slack.side_cost[list(order)] * (units > 0)[:, :, None]
        return kernel.Tables(
            steps=np.array(steps, np.uint64),
            choices=np.concatenate(choices),
            field=np.where(piece == NONE, np.uint64(0), self._fields[self.kind[piece]]),
            piece=np.maximum(piece, 0).astype(np.uint32),
            put=units @ self.wanted.T.astype(np.uint64),
            cost=self.slack.cell_cost[list(order)] + open_cost.sum(axis=1),
            guards=np.uint64(self.slack.guards),
            label_mask=np.uint64(mask),
        )

    def _lists_for(self, cell: int, inputs: tuple[int, ...]) -> Lists:
        """For each value of the inputs, a range of entries; and the piece of each entry."""
        name = (self.fits[cell].tobytes(), inputs)
        if name not in self._lists:
            fitting = np.flatnonzero(self.fits[cell])
            keys = self.shown[fitting][:, list(inputs)] @ self.radix ** np.arange(len(inputs))
            lengths = np.bincount(keys, minlength=self.radix ** len(inputs))
            padded = -(-lengths // kernel.GROUP) * kernel.GROUP
            past = np.cumsum(padded)
            listed = np.full(past[-1], NONE, np.int32)
            gaps = np.repeat(past - padded - np.cumsum(lengths) + lengths, lengths)
            listed[gaps + np.arange(len(keys))] = fitting[np.argsort(keys, kind="stable")]
            ranges = np.where(lengths, (past - padded << 32) + past, 0)
            self._lists[name] = ranges.astype(np.uint64), listed
        return self._lists[name]

    def _pack_stock(self) -> None:
        self.stock, shift, fields = 0, 0, []
        for copies in self.copies.tolist():
            self.stock |= copies << shift
            fields.append((1 << copies.bit_length()) - 1 << shift)
            shift += copies.bit_length()
        self._fields = np.array(fields, np.uint64)


def _label_codes(pieces: BacktrackTables) -> tuple[Ints, Ints]:
    """Labels of one heading never meet those of another, so each heading counts from 0."""
    rules = pieces.rules
    code = np.zeros(len(rules.mate), np.int32)
    is_shown = np.zeros(len(rules.mate), bool)
    is_shown[rules.label] = True
    for heading in set(rules.heading.tolist()):
        members = is_shown & (rules.heading == heading)
        code[members] = np.arange(members.sum())
    # A label with no mate is in no domain where it would face a tile, so its code is never used.
    return code[rules.label], code[rules.mate[rules.label]]
