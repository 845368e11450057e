"""Choosing a fill order, and searching in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import ints
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.dragon.search.squares import kernel, orders
from tabletop.solver.dragon.search.squares.slack import BLOCKED
from tabletop.solver.dragon.search.squares.tables import Remainder, can_sweep
from tabletop.solver.runtime.arrays import Ints

_BATCH = 1024
_SAMPLE = 256
_LARGE_SAMPLE = 4096
# Planning should cost a small part of the search: sampling one order is worth 100,000 placements.
_GOOD_ENOUGH, _WORTH_MORE_PLANNING = 5e5, 3e7
_UNLIMITED = 1 << 62


@dataclass(frozen=True)
class Plan:
    """How to search the layouts that begin with the moves of `start`."""

    start: Ints
    slots: tuple[int, ...]
    """The other slots, in the order in which they are filled."""
    tables: kernel.Tables
    stock: int
    slack: int

    def follows(self, moves: Sequence[Move]) -> bool:
        """Whether those are the next moves in this order."""
        return tuple(slot for slot, _ in moves) == self.slots[: len(moves)]

    def sampled_work(self, moves: Sequence[Move] = (), batch: int = _SAMPLE) -> float:
        """About how many placements a `SquareSearch` with those next moves will try."""
        return SquareSearch(self, moves, batch=batch).sample()


class SquareSearch:
    """One resumable run of the kernel. With `more`, it stops that many tiles after `moves`."""

    def __init__(
        self,
        plan: Plan,
        moves: Sequence[Move] = (),
        room: int = 1,
        more: int | None = None,
        batch: int = _BATCH,
    ) -> None:
        self._plan, self._batch = plan, batch
        self._goal = len(plan.slots) if more is None else len(moves) + more
        cost = plan.tables.cost.copy()
        cost[: len(moves)] = BLOCKED
        for step, (_, piece) in enumerate(moves):
            cost[step, piece] = plan.tables.cost[step, piece]
        self._tables = plan.tables._replace(cost=cost)
        rows = batch + cost.shape[1] + kernel.GROUP
        self._state = kernel.Batches(
            counters=np.zeros(4, np.int64),
            layouts=np.empty((self._goal + 1, kernel.ROW_WORDS * rows), np.uint64),
            size=np.zeros(self._goal + 1, np.int64),
            done=np.zeros(self._goal + 1, np.int64),
            origins=np.empty((self._goal + 1, rows), np.uint64),
            stored=np.empty((room, self._goal), np.int32),
        )
        choices = int(plan.tables.choices[plan.tables.steps[0, kernel.INDEX]])
        self._state.layouts[0, : kernel.ROW_WORDS] = np.array(
            [plan.stock, 0, plan.slack, choices], np.uint64
        )
        self._state.size[0] = 1

    def advance(self, work: int, *, keep: bool) -> None:
        """See `kernel.sweep`."""
        kernel.sweep(self._tables, self._state, self._batch, work, self._goal, keep, False)

    def sample(self) -> float:
        kernel.sweep(self._tables, self._state, self._batch, _UNLIMITED, self._goal, False, True)
        growth = self._state.size[1:] / np.maximum(self._state.done[:-1], 1)
        return float(np.cumprod(growth).sum())

    def take_stored(self) -> Ints:
        """[path, step, 2]: the paths stored since the last call, from the first given on."""
        count, start = self._state.counters[kernel.STORED], self._plan.start
        paths = np.empty((count, len(start) + self._goal, 2), np.int32)
        paths[:, : len(start)] = start
        paths[:, len(start) :, 0] = self._plan.slots[: self._goal]
        paths[:, len(start) :, 1] = self._state.stored[:count]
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


def plan_for(pieces: BacktrackTables, moves: Sequence[Move] = ()) -> Plan | None:
    """The best plan found for the givens and `moves`. None where only a `BacktrackRun` will do."""
    if not can_sweep(pieces):
        return None
    walk = BacktrackRun(pieces, moves)
    if not walk.lay_forced():
        return None
    rest = Remainder(pieces, walk.state)

    start = ints([*pieces.given, *moves], 2)

    def plans(candidates: Iterable[orders.Order]) -> Iterator[Plan]:
        for order in candidates:
            if tables := rest.tables(order):
                slots = tuple(rest.slots[list(order)].tolist())
                yield Plan(start, slots, tables, rest.stock, rest.slack.start)

    rated = []
    for plan in plans(orders.plain(rest)):
        rated.append((plan.sampled_work(), plan))
        if rated[-1][0] < _GOOD_ENOUGH:
            return plan
    rated.sort(key=lambda pair: pair[0])
    if rated and rated[0][0] < _WORTH_MORE_PLANNING:
        return rated[0][1]
    finalists = [plan for _, plan in rated[:4]]
    finalists += plans(order for width in (4, 16, 64) for order in orders.modeled(rest, width))
    return min(finalists, key=lambda plan: plan.sampled_work(batch=_LARGE_SAMPLE), default=None)
