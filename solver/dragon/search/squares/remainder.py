"""What is left of a puzzle of squares once some tiles are laid."""

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import NONE, ints
from tabletop.solver.dragon.search.backtrack.kernel import SearchState
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.squares.slack import Slack
from tabletop.solver.runtime.arrays import Ints, Words

_MOST_LABELS = 24


def fits_words(tables: BacktrackTables) -> bool:
    """Whether the puzzle has only squares and matching edges, and its stock fits one word."""
    puzzle = tables.puzzle
    if puzzle.sides != 4 or puzzle.forbidden or puzzle.whole_dragons:
        return False
    free = tables.copies[: len(tables.copies) - len(tables.given)].tolist()
    labels = {label for tile in puzzle.tiles for label in tile.edges}
    return sum(free) <= 64 and len(labels) <= _MOST_LABELS


class Remainder:
    """The empty cells, numbered from 0, and the unused tiles of a search state."""

    def __init__(self, tables: BacktrackTables, state: SearchState) -> None:
        matches = tables.matches
        self.slots = np.flatnonzero(state.filled == 0)
        self.places = [tables.board.cells[slot] for slot in self.slots]
        number = np.full(len(state.filled) + 1, NONE)
        number[self.slots] = np.arange(len(self.slots))
        beyond = tables.board.wiring.beyond[self.slots]
        self.neighbor: Ints = ints(number[beyond], 4)
        """[cell, side]: the empty cell there, or `NONE`."""
        self.fits = tables.fits(state.domains[self.slots] & state.unused)
        """[cell, piece]"""
        self.kind, self.copies = matches.kind, state.copies.copy()
        self.fits_kind = np.logical_or.reduceat(self.fits, matches.first_piece[:-1], axis=1)
        self.shown, self.wanted = _label_codes(tables)
        """[piece, side]: the code of its label, and of the label that must face it."""
        self.radix = int(max(self.shown.max(), self.wanted.max())) + 1
        self.label_bits = max(1, (self.radix - 1).bit_length())
        self._number_labels()
        self._pack_stock()
        self.slack = Slack(matches, state, self.fits, beyond == NONE, self.neighbor)

    def _number_labels(self) -> None:
        """Each edge numbers only the labels that can lie on it, so that more edges fit a word."""
        codes = np.eye(self.radix)
        shown, wanted = (np.tensordot(self.fits, codes[c], 1) for c in (self.shown, self.wanted))
        facing = wanted[self.neighbor, np.arange(4) ^ 2] * (self.neighbor != NONE)[:, :, None]
        possible = shown + facing > 0
        self.digits: Ints = np.maximum(possible.cumsum(axis=2) - 1, 0)
        """[cell, side, code]: its number on that edge."""
        self.bases: list[list[int]] = (self.digits[:, :, -1] + 1).tolist()
        """[cell][side]: how many numbers that edge has."""

    def _pack_stock(self) -> None:
        """Each copy of a kind has a bit. Copies are taken from the lowest bit up."""
        copies = self.copies.tolist()
        pasts = np.cumsum(copies).tolist()
        fields = [(1 << n) - 1 << past - n for n, past in zip(copies, pasts, strict=True)]
        last_bits = [field & ~(field >> 1) for field in fields]
        self.stock, self.all_differ = sum(fields), max(copies) <= 1
        self.fields: Words = np.array(fields, np.uint64)[self.kind]
        """[piece]: the bits of its kind in the stock."""
        self.last_bits: Words = np.array(last_bits, np.uint64)[self.kind]
        """[piece]: the bit of its kind's last copy."""


def _label_codes(tables: BacktrackTables) -> tuple[Ints, Ints]:
    """Labels of one heading never meet those of another, so each heading counts from 0."""
    matches = tables.matches
    code = np.zeros(len(matches.mate), np.int32)
    is_shown = np.zeros(len(matches.mate), bool)
    is_shown[matches.label] = True
    for heading in set(matches.heading.tolist()):
        members = is_shown & (matches.heading == heading)
        code[members] = np.arange(members.sum())
    # A label with no mate is in no domain where it would face a tile, so its code is never used.
    return code[matches.label], code[matches.mate[matches.label]]
