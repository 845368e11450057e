"""Resource constraints of the squares search, as many as fit one word.

Each resource has a field under a guard bit, so that one subtraction and one test check them all.
Every field is an upper bound on what the remaining cells can use, so it holds with spare tiles too.
"""

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.backtrack.kernel import OPTIONAL_ROOM, SearchState
from tabletop.solver.dragon.search.backtrack.tables import MatchTables
from tabletop.solver.runtime.arrays import Flags, Ints, Words

BLOCKED = 1 << 63
"""A guard bit with no field under it. As a cost, it rules a piece out."""


class Slack:
    """`fits` is by [cell, piece]; `on_rim` and `neighbor` are by [cell, side]."""

    def __init__(
        self, matches: MatchTables, state: SearchState, fits: Flags, on_rim: Flags, neighbor: Ints
    ) -> None:
        self.start = self.guards = BLOCKED
        self.cell_cost: Words = np.zeros(fits.shape, np.uint64)
        """[cell, piece]: the cost of laying it there."""
        self.side_cost: Words = np.zeros((len(fits), 4, fits.shape[1]), np.uint64)
        """[cell, side, piece]: the further cost if that side faces an empty cell."""
        self._matches, self._state, self._fits = matches, state, fits
        self._top = 0
        self._count_optional_tiles()
        self._count_tiles()
        if matches.open_rim:
            self._count_edges(on_rim)
        else:
            self._count_joins(on_rim, neighbor)

    def _count_optional_tiles(self) -> None:
        """Leave room for the required tiles. This is a rule, so it comes first and always fits."""
        room, optional = int(self._state.counters[OPTIONAL_ROOM]), self._matches.optional > 0
        if optional.any() and room < len(self._fits):
            self.cell_cost[:, optional] += self._new_field(room, 4)

    def _count_tiles(self) -> None:
        """Where some cells can take only certain tiles, the other cells must leave them enough."""
        matches = self._matches
        fits_kind = np.logical_or.reduceat(self._fits, matches.first_piece[:-1], axis=1)
        for kinds in {row.tobytes(): row for row in fits_kind}.values():
            others = (fits_kind & ~kinds).any(axis=1)
            room = int(self._state.copies[kinds].sum() - (~others).sum())
            if 0 <= room < fits_kind[others][:, kinds].any(axis=1).sum() // 2:
                self.cell_cost[np.ix_(others, kinds[matches.kind])] += self._new_field(room, 1)

    def _count_edges(self, on_rim: Flags) -> None:
        """An open side uses up its label and one of its mate; a side on the rim, its label."""
        matches, spare = self._matches, self._state.spare
        units = np.zeros(len(spare), np.uint64)
        for label in np.argsort(spare, kind="stable").tolist():
            if spare[label]:
                units[label] = self._new_field(int(spare[label]), 8)
        self.side_cost[:] = (units + units[matches.mate])[matches.label].T
        self.cell_cost += on_rim.astype(np.uint64) @ units[matches.label].T

    def _count_joins(self, on_rim: Flags, neighbor: Ints) -> None:
        """Inside a border the joins of each label are known, and often how many are *spokes*:
        those between a tile on the rim and an inner one. Counting them apart prunes far more.
        """
        matches, mate = self._matches, self._matches.mate
        spoke = np.roll(on_rim, 2, axis=1) & (neighbor != NONE) & ~on_rim[neighbor].any(axis=2)
        cell, side = np.nonzero(spoke)
        which, piece = np.nonzero(self._fits[cell])
        can_show = np.zeros((len(self._state.copies), len(mate)), bool)
        can_show[matches.kind[piece], matches.label[piece, side[which]]] = True
        most = self._state.copies @ can_show
        exact = most.sum() == len(cell)
        on_spokes = (most + most[mate]) * exact
        joins = (self._state.spare - on_spokes) // (1 + (mate == np.arange(len(mate))))
        units = np.zeros(len(mate), np.uint64)
        for label in np.argsort(joins, kind="stable").tolist():
            if label <= mate[label] and self._state.spare[label]:
                units[[label, mate[label]]] = self._new_field(max(int(joins[label]), 0), 4)
        self.side_cost[:] = units[matches.label].T
        if exact:
            units = np.array([self._new_field(int(n), 4) if n else 0 for n in most], np.uint64)
            self.side_cost[cell, side] = units[matches.label].T[side]
            self.side_cost[neighbor[cell, side], side ^ 2] = units[mate[matches.label]].T[side ^ 2]

    def _new_field(self, value: int, most_taken: int) -> np.uint64:
        """The unit of a new field; 0 if the word is full."""
        guard = self._top + max(value, most_taken - 1).bit_length()
        if guard >= 63:
            return np.uint64(0)
        unit, self._top = 1 << self._top, guard + 1
        self.guards |= 1 << guard
        self.start |= 1 << guard | value * unit
        return np.uint64(unit)
