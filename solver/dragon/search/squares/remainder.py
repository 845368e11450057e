"""What is left of a puzzle of squares once some tiles are laid."""

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.dragon.search.backtrack.board import NONE, ints
from tabletop.solver.dragon.search.backtrack.kernel import SearchState
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.squares.slack import Slack
from tabletop.solver.runtime.arrays import Ints, Words

_MOST_LABELS = 24


def fits_words(pieces: BacktrackTables) -> bool:
    """Whether the puzzle has only squares and matching edges, and its stock fits one word."""
    puzzle = pieces.puzzle
    if puzzle.sides != 4 or puzzle.forbidden or puzzle.whole_dragons:
        return False
    free = pieces.copies[: len(pieces.copies) - len(pieces.given)].tolist()
    labels = {label for tile in puzzle.tiles for label in tile.edges}
    return sum(free) <= 64 and len(labels) <= _MOST_LABELS


class Remainder:
    """The empty cells, numbered from 0, and the unused tiles of a search state."""

    def __init__(self, pieces: BacktrackTables, state: SearchState) -> None:
        rules = pieces.rules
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
