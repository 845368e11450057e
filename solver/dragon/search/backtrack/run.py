"""One resumable run of the search kernel."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from tabletop.solver.dragon.search.backtrack import kernel
from tabletop.solver.dragon.search.backtrack.board import NONE, ints
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.runtime.arrays import Ints


class BacktrackRun:
    """The search of all layouts that hold the givens and `moves`. It stores `room` paths."""

    def __init__(self, tables: BacktrackTables, moves: Sequence[Move] = (), room: int = 1) -> None:
        self.tables = tables
        self.state = _fresh_state(tables, [*tables.given, *moves], room)

    def advance(self, work: int, *, keep: bool, cut: int = 0) -> None:
        """See `kernel.search`. `cut` counts from the end of the forced moves."""
        wiring, matches = self.tables.board.wiring, self.tables.matches
        kernel.search(wiring, matches, self.state, work, len(self.state.forced) + cut, keep)

    def lay_forced(self) -> bool:
        """Make the forced moves and no more. False if they clash or leave nothing to do."""
        while not self.finished and self.state.counters[kernel.DEPTH] < len(self.state.forced):
            self.advance(1, keep=False)
        return not self.finished

    def take_stored(self) -> Ints:
        """The paths stored since the last call."""
        paths = self.state.stored[: self.state.counters[kernel.STORED]].copy()
        self.state.counters[kernel.STORED] = 0
        return paths

    def hand_back(self) -> list[list[Move]]:
        """End the run, and give its untried branches as moves after the givens, deepest first."""
        branches, state = [], self.state
        state = self.state = state._replace(
            stored=np.empty((64, *state.stored.shape[1:]), np.int32)
        )
        while not self.finished:
            self.advance(1 << 30, keep=True, cut=len(state.deepest))
            for path in self.take_stored()[:, len(self.tables.given) :].tolist():
                branches.append(list(takewhile(lambda move: move[0] != NONE, map(tuple, path))))
        return branches

    @property
    def finished(self) -> bool:
        return bool(self.state.counters[kernel.DEPTH] == kernel.FINISHED)

    @property
    def work(self) -> int:
        return int(self.state.counters[kernel.WORK])

    @property
    def found(self) -> int:
        return int(self.state.counters[kernel.FOUND])

    @property
    def deepest(self) -> Ints:
        return self.state.deepest[: self.state.counters[kernel.DEEPEST]]


def _fresh_state(tables: BacktrackTables, forced: list[Move], room: int) -> kernel.SearchState:
    puzzle, wiring = tables.puzzle, tables.board.wiring
    tiles, cells, words = puzzle.tiles_needed, len(tables.board.cells), tables.domains.shape[1]
    counters = np.zeros(6, np.int64)
    counters[kernel.OPTIONAL_ROOM] = tables.optional_room
    frames = np.zeros((tiles + 1, 5), np.int32)
    frames[0, kernel.PIECE] = NONE
    frontier = np.zeros((tiles + 1, (cells + 63) // 64), np.uint64)
    frontier[0, 0] = 1
    return kernel.SearchState(
        counters=counters,
        frames=frames,
        forced=ints(forced, 2),
        filled=np.zeros(cells, np.int32),
        frontier=frontier,
        domains=tables.domains.copy(),
        unused=np.full(words, ~np.uint64(0)),
        copies=tables.copies.copy(),
        trail=np.empty((2 * cells * wiring.facing.shape[2], words + 1), np.uint64),
        spare=tables.spare.copy(),
        excess=tables.excess.copy(),
        rim_room=tables.rim_room.copy(),
        dragons=np.zeros((6 * tiles, 4), np.int32),
        waiting=np.zeros(2 * cells + puzzle.width + puzzle.height, np.int32),
        deepest=np.zeros((tiles, 2), np.int32),
        stored=np.empty((room, tiles, 2), np.int32),
    )
