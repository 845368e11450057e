"""One sweep: the turns in order, with at most `width` entries kept from each."""

from collections.abc import Iterator

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES, neighbors
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import active_moves
from tabletop.solver.result import EngineError
from tabletop.solver.runtime.arrays import Words
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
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
from tabletop.solver.trip.tables import INDEX, word_of
from tabletop.solver.trip.trip import Itinerary, cost

NO_LIMIT = 1_000_000

_SLICE = 200_000
_FIRST_ROWS = 4096


class UnfinishedError(Exception):
    """The search ran out of time or memory; the message says which."""


class TripPass:
    """Looks for an itinerary that beats `best`."""

    def __init__(
        self, encoding: Encoding, width: int, best: Itinerary | None, budget: Budget
    ) -> None:
        self.dropped_bound: int | None = None
        """The fewest turns that an entry dropped for lack of width could have led to."""
        self._encoding = encoding
        self._problem = encoding.problem
        self._width = width
        self._turns, self._tickets = cost(best) if best else (NO_LIMIT, NO_LIMIT)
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
        store = Store(counters, sets, slots, entries, np.zeros((5, cards + 1), np.int64))
        kernel.index_sets(store, 0, 1)
        return store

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
        """Walk back from a finished entry, finding in each turn an entry that leads on."""
        row, spots, _ = self._store.entries[goal].tolist()
        space = SPACES[(spots & -spots).bit_length() - 1]
        key = self._store.sets[row, KEY:]
        steps = []
        for turn in reversed(range(self._turn)):
            step = next(self._steps_into(turn, key, space), None)
            if step is None:
                raise EngineError("the search lost the way to its answer")
            move, key, space = step
            steps.append(move)
        return Itinerary(self._encoding.trip, tuple(reversed(steps)))

    def _steps_into(self, turn: int, key: Words, end: str) -> Iterator[tuple[Move, Words, str]]:
        entries = self._store.entries[self._layers[turn] : self._layers[turn + 1]]
        keys = self._store.sets[entries[:, OWNER], KEY:]
        added = np.bitwise_count((keys ^ key).view(np.uint64)).sum(axis=1)
        options = self._encoding.trip.options
        for index in np.flatnonzero((added <= 2) & ~(keys & ~key).any(axis=1)):
            numbers = _members(keys[index] ^ key)
            cards = [self._encoding.cards[number] for number in numbers]
            origins = entries[index, SPOTS] & _origins(cards, end, options.four_corners)
            if not origins:
                continue
            drawn = options.hand_size + len(_members(keys[index]))
            if all(number < drawn for number in numbers):
                for origin in _members(np.array([origins])):
                    for move in _moves_playing(cards, SPACES[origin], end, options.four_corners):
                        yield move, keys[index], SPACES[origin]


def _origins(cards: list[Card], end: str, four_corners: bool) -> int:
    """A word of the spaces from which these cards might lead to `end`: listing moves is slow."""
    tickets = [card for card in cards if isinstance(card, Ticket)]
    visits = [card for card in cards if isinstance(card, Attraction)]
    if len(tickets) > 1 or len(visits) > 1:
        return 0
    if tickets and tickets[0].round_trip:
        return word_of([end])
    if visits and end not in visits[0].states:
        return 0
    return -1 if tickets else word_of([end, *neighbors(end, four_corners)])


def _moves_playing(cards: list[Card], origin: str, end: str, four_corners: bool) -> Iterator[Move]:
    """The moves from `origin` to `end` that use exactly these cards."""
    tickets = [card.name for card in cards if isinstance(card, Ticket)] or [""]
    visits = [card.name for card in cards if isinstance(card, Attraction)] or [""]
    by_name = {card.name: card for card in cards}
    for move in active_moves(origin, cards, four_corners):
        uses_them = [move.ticket] == tickets and [move.visit] == visits
        if uses_them and ends_at(move, origin, by_name) == end:
            yield move


def _members(words: Words) -> list[int]:
    bits = int.from_bytes(words.astype("<i8").tobytes(), "little")
    members = []
    while bits:
        members.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return members


def _doubled(array: Words, in_use: int) -> Words:
    larger = np.empty((2 * len(array), array.shape[1]), np.int64)
    larger[:in_use] = array[:in_use]
    return larger
