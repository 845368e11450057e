"""One resumable run of the squares kernel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabletop.solver.dragon.search.backtrack.tables import Move
from tabletop.solver.dragon.search.squares import kernel
from tabletop.solver.dragon.search.squares.tables import FIRST_KEY, Packed
from tabletop.solver.runtime.arrays import Floats, Ints

_BATCH = 1024
_SAMPLE = 256
_UNLIMITED = 1 << 62


@dataclass(frozen=True)
class FillPlan:
    """How to search the layouts that begin with the moves of `start`."""

    start: Ints
    slots: tuple[int, ...]
    """The other slots, in the order in which they are filled."""
    by_cells: Packed
    stock: int
    slack: int
    by_blocks: Packed | None = None
    """Faster tables for a long search. Their first steps are of one cell each."""
    cycles: float = 0.0
    """About how many processor cycles a long search will take; 0 for a short one."""

    def follows(self, moves: Sequence[Move]) -> bool:
        """Whether those are the next moves in this order."""
        return tuple(slot for slot, _ in moves) == self.slots[: len(moves)]

    def search(self, moves: Sequence[Move]) -> "SquareSearch":
        return SquareSearch(self, moves)

    def sampled_work(self, moves: Sequence[Move] = (), batch: int = _SAMPLE) -> float:
        """About how many placements a `SquareSearch` with those next moves will try."""
        return float(SquareSearch(self, moves, batch=batch).sample().sum())


class SquareSearch:
    """The search of all layouts that go on with `moves`. With `more`, it stops that much deeper."""

    def __init__(
        self,
        plan: FillPlan,
        moves: Sequence[Move] = (),
        room: int = 1,
        more: int | None = None,
        batch: int = _BATCH,
    ) -> None:
        self._plan, self._batch, self._forced = plan, batch, len(moves)
        packed = plan.by_blocks
        if not packed or more is not None or (packed.lengths[: len(moves)] > 1).any():
            packed = plan.by_cells
        self._packed = packed
        self._goal = len(packed.lengths) if more is None else len(moves) + more
        rows = batch + packed.longest_list + kernel.OVERSHOOT
        self._state = kernel.Batches(
            counters=np.zeros(4, np.int64),
            layouts=np.empty((self._goal + 1, kernel.ROW_WORDS * rows), np.uint64),
            origins=np.empty((self._goal + 1, rows), np.uint64),
            size=np.zeros(self._goal + 1, np.int64),
            done=np.zeros(self._goal + 1, np.int64),
            hits=np.empty(2 * rows, np.uint64),
            stored=np.empty((room, self._goal), np.int32),
        )
        root = [plan.stock, 0, plan.slack, int(packed.tables.choices[FIRST_KEY])]
        self._state.layouts[0, : kernel.ROW_WORDS] = np.array(root, np.uint64)
        self._state.size[0] = 1
        self._force(moves)

    def advance(self, work: int, *, keep: bool) -> None:
        """See `kernel.search_squares`."""
        self._run(work, keep=keep, sample=False)

    def sample(self) -> Floats:
        """[step after the forced ones]: about how many partial layouts the search makes there."""
        self._run(_UNLIMITED, keep=False, sample=True)
        growth = self._state.size[1:] / np.maximum(self._state.done[:-1], 1)
        return np.cumprod(growth[self._forced :])

    def take_stored(self) -> Ints:
        """[path, tile, 2]: the paths stored since the last call, from the first given on."""
        count, start = self._state.counters[kernel.STORED], self._plan.start
        lengths = self._packed.lengths[: self._goal]
        in_block = np.arange(self._packed.pieces.shape[1]) < lengths[:, None]
        paths = np.empty((count, len(start) + lengths.sum(), 2), np.int32)
        paths[:, : len(start)] = start
        paths[:, len(start) :, 0] = self._plan.slots[: lengths.sum()]
        paths[:, len(start) :, 1] = self._packed.pieces[self._state.stored[:count]][:, in_block]
        self._state.counters[kernel.STORED] = 0
        return paths

    @property
    def finished(self) -> bool:
        return bool(self._state.counters[kernel.STEP] == kernel.FINISHED)

    @property
    def work(self) -> int:
        return int(self._state.counters[kernel.WORK])

    @property
    def found(self) -> int:
        return int(self._state.counters[kernel.FOUND])

    def _run(self, work: int, *, keep: bool, sample: bool) -> None:
        tables = self._packed.tables
        kernel.search_squares(tables, self._state, self._batch, work, self._goal, keep, sample)

    def _force(self, moves: Sequence[Move]) -> None:
        """Take a step for each move, and keep only the row that made it."""
        state = self._state
        for step, (_, piece) in enumerate(moves, 1):
            self._run(1, keep=False, sample=False)
            if self.finished:
                break
            origins, layouts = (
                state.origins[step],
                state.layouts[step].reshape(-1, kernel.ROW_WORDS),
            )
            rows = np.flatnonzero(self._packed.pieces[origins[: state.size[step]], 0] == piece)
            state.size[step] = len(rows)
            origins[: len(rows)], layouts[: len(rows)] = origins[rows], layouts[rows]
        state.counters[kernel.WORK] = 0
