"""One pass of the beam search: the turns in order, with at most `width` entries kept from each."""

from collections.abc import Iterator

import numpy as np

from tabletop.solver.runtime.arrays import Words
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.roads import INDEX
from tabletop.solver.trip.search import kernel
from tabletop.solver.trip.search.encoding import Encoding
from tabletop.solver.trip.search.kernel import (
    ENTRIES,
    GOAL,
    KEY,
    LAYER,
    OWNER,
    SCORE,
    SEEN,
    SETS,
    SPOTS,
    TIES,
    UNIT,
    WORK,
    Store,
)
from tabletop.solver.trip.search.steps import UnfinishedError, traced

_SLICE = 200_000
_FIRST_ROWS = 4096


class TripPass:
    """Looks for an itinerary with fewer turns than `to_beat`, or as many and fewer tickets."""

    def __init__(
        self, encoding: Encoding, width: int, to_beat: tuple[int, int], budget: Budget
    ) -> None:
        self.dropped_bound: int | None = None
        """The fewest turns that an entry dropped for lack of width could have led to."""
        self._encoding = encoding
        self._problem = encoding.problem
        self._width = width
        self._turns, self._tickets = to_beat
        self._budget = budget
        self._layers = [0, 1]
        self._store = self._first_store()

    def run(self) -> Itinerary | None:
        """The best itinerary among the entries kept, if it is an improvement."""
        counters = self._store.counters
        while self._layers[-2] < self._layers[-1]:
            counters[LAYER] = counters[ENTRIES]
            self._expand()
            if counters[GOAL] >= 0:
                return self._trace(int(counters[GOAL]))
            if not len(self._problem.table):
                self._rate()
            self._keep_best()
        return None

    @property
    def _turn(self) -> int:
        return len(self._layers) - 1

    def _first_store(self) -> Store:
        cards = len(self._encoding.cards)
        sets = np.zeros((_FIRST_ROWS, KEY + (cards + 63) // 64), np.int64)
        entries = np.zeros((_FIRST_ROWS, 3), np.int64)
        sets[0, SEEN] = entries[0, SPOTS] = 1 << INDEX[self._encoding.trip.start]
        counters = np.zeros(6, np.int64)
        counters[[SETS, ENTRIES, GOAL]] = 1, 1, -1
        slots = np.full(2 * _FIRST_ROWS, -1, np.int32)
        # The empty set hashes to 0. Saying so spares most trips the compiling of `index_sets`.
        slots[0] = 0
        return Store(counters, sets, slots, entries, np.zeros((5, cards + 1), np.int64))

    def _expand(self) -> None:
        first, last = self._layers[-2:]
        counters, turns = self._store.counters, self._turns - self._turn
        while first < last:
            self._check_budget()
            counters[WORK] = 0
            before = first
            first = kernel.expand(
                self._problem, self._store, first, last, turns, self._tickets, _SLICE
            )
            self._budget.spend(counters[WORK])
            if first == before:
                self._grow()

    def _rate(self) -> None:
        first, last = self._layers[-1], int(self._store.counters[ENTRIES])
        turns = self._turns - self._turn
        while first < last:
            self._check_budget()
            first = kernel.rate(
                self._problem, self._store, first, last, turns, self._tickets, _SLICE
            )

    def _keep_best(self) -> None:
        first, counters = self._layers[-1], self._store.counters
        fresh = self._store.entries[first : counters[ENTRIES]]
        kept = np.flatnonzero(fresh[:, SPOTS])
        if len(kept) > self._width:
            scores = fresh[kept, SCORE]
            cutoff = np.partition(scores, self._width)[self._width]
            chosen = scores < cutoff
            chosen[np.flatnonzero(scores == cutoff)[: self._width - chosen.sum()]] = True
            kept = kept[chosen]
            bound = self._turn - (-int(cutoff // TIES) // UNIT)
            earlier = self.dropped_bound
            self.dropped_bound = bound if earlier is None else min(bound, earlier)
        fresh[: len(kept)] = fresh[kept]
        counters[ENTRIES] = first + len(kept)
        self._layers.append(first + len(kept))

    def _check_budget(self) -> None:
        if self._budget.exhausted:
            raise UnfinishedError(self._budget.why_unfinished)

    def _grow(self) -> None:
        """Double whichever of the sets and the entries has less room left."""
        store = self._store
        sets, entries = store.counters[[SETS, ENTRIES]].tolist()
        more_sets = len(store.sets) - sets < len(store.entries) - entries
        doubled = store.sets.nbytes + store.slots.nbytes if more_sets else store.entries.nbytes
        # The old array lives on while it is copied, and choosing a beam copies entries too.
        held = sum(array.nbytes for array in (*store, self._problem.table))
        if held + 2 * doubled + store.entries.nbytes > MEMORY_BYTES:
            raise UnfinishedError("the search would outgrow its memory")
        if not more_sets:
            self._store = store._replace(entries=_doubled(store.entries, entries))
            return
        slots = np.full(2 * len(store.slots), -1, np.int32)
        self._store = store._replace(sets=_doubled(store.sets, sets), slots=slots)
        for first in range(0, sets, _SLICE):
            self._check_budget()
            kernel.index_sets(self._store, first, min(first + _SLICE, sets))

    def _trace(self, goal: int) -> Itinerary:
        row, spots, _ = self._store.entries[goal].tolist()
        encoding, used = self._encoding, _as_number(self._store.sets[row, KEY:])
        return traced(encoding.order, encoding.cards, self._turn, used, spots, self._leading_to)

    def _leading_to(self, turn: int, used: int) -> Iterator[tuple[int, int]]:
        """That turn's entries whose sets lack at most two of the cards in `used`."""
        entries = self._store.entries[self._layers[turn] : self._layers[turn + 1]]
        keys = self._store.sets[entries[:, OWNER], KEY:]
        key = np.frombuffer(used.to_bytes(8 * keys.shape[1], "little"), "<i8")
        added = np.bitwise_count((keys ^ key).view(np.uint64)).sum(axis=1)
        for index in np.flatnonzero((added <= 2) & ~(keys & ~key).any(axis=1)):
            yield _as_number(keys[index]), int(entries[index, SPOTS])


def _as_number(words: Words) -> int:
    return int.from_bytes(words.astype("<i8").tobytes(), "little")


def _doubled(array: Words, in_use: int) -> Words:
    larger = np.empty((2 * len(array), array.shape[1]), np.int64)
    larger[:in_use] = array[:in_use]
    return larger
