"""One breadth-first pass over the states of a time trial, a turn at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
from tabletop.solver.sled.search import kernel as bits
from tabletop.solver.sled.search.kernel import CUTOFF, SIZE, SearchTables, Tree
from tabletop.solver.sled.search.packing import packed_state, unpacked_step
from tabletop.solver.sled.tables.bounds import TURN_COST
from tabletop.solver.sled.tables.landings import DENTS_MASK
from tabletop.solver.sled.trial import BareTurn

_BYTES_A_STATE = 32
MOST_STATES = MEMORY_BYTES // 2 // _BYTES_A_STATE
"""Half is left for the copies made in growing and thinning."""
_FIRST_CAPACITY = 1 << 14
_STATES_A_SLICE = 1 << 14
_STATES_A_REHASH = 1 << 20


@dataclass(frozen=True)
class Findings:
    cost: int
    """Of the best plan found, or else the cutoff."""
    route: tuple[int, list[BareTurn]] | None
    """The index of that plan's start, and its steps."""
    floor: int
    """No plan costs less. It is `cost` if the pass left nothing out."""
    ran_to_its_end: bool


class RacePass:
    """Looks for the cheapest plan under a cutoff, skipping states whose bound cannot beat it.

    With a `width` it is a beam search, which keeps that many states for each number of dents in
    a turn. Ranked together, sleds that spend dents early would crowd out those that survive.
    """

    def __init__(
        self, tables: SearchTables, starts: Sequence[Race], cutoff: int, width: int | None
    ) -> None:
        self._tables = tables
        self._starts = starts
        self._cutoff = cutoff
        self._width = width
        self._least_dropped = cutoff
        figures = np.array([len(starts), cutoff, 0, 0, 0, 0], np.int64)
        self._tree = _empty_tree(_FIRST_CAPACITY, figures)
        self._tree.states[: len(starts)] = [packed_state(race.sleds[0]) for race in starts]
        # A sled's first turn has no bonus, so to be back in a first state later is new.
        self._first_hashed = len(starts) if starts[0].round == 1 else 0
        bits.mark(self._tree.slots, self._tree.states[self._first_hashed : len(starts)], True)

    def run(self, budget: Budget, report: Callable[[], None], patience: int) -> Findings:
        """Once it has dropped a state, it gives up after `patience` turns."""
        start, turns = 0, 0
        while start < (end := self._size) and not self._has_plan:
            report()
            if turns > patience and self._least_dropped < self._cutoff:
                return self._findings(self._costs(start, end, turns).min(), ran_to_its_end=True)
            if not self._expand(start, end, turns + 1, budget):
                return self._findings(self._costs(start, end, turns).min(), ran_to_its_end=False)
            start, turns = end, turns + 1
            self._thin(start, turns)
        return self._findings(self._cutoff, ran_to_its_end=True)

    @property
    def _size(self) -> int:
        return int(self._tree.figures[SIZE])

    @property
    def _has_plan(self) -> bool:
        return bool(self._tree.figures[CUTOFF] < self._cutoff)

    def _expand(self, start: int, end: int, turn: int, budget: Budget) -> bool:
        first_round = turn == 1 and self._starts[0].round == 1
        while start < end:
            if budget.exhausted or (
                self._size == len(self._tree.states) and not self._grow(budget)
            ):
                return False
            stop = min(end, start + _STATES_A_SLICE)
            done = bits.expand(self._tables, self._tree, start, stop, turn * TURN_COST, first_round)
            budget.spend(done - start)
            start = done
        return True

    def _grow(self, budget: Budget) -> bool:
        old, size = self._tree, self._size
        if 2 * size > MOST_STATES:
            return False
        new = _empty_tree(2 * size, old.figures)
        new.states[:size], new.parents[:size], new.actions[:size] = old[:3]
        self._tree = new
        del old
        for start in range(self._first_hashed, size, _STATES_A_REHASH):
            if budget.exhausted:
                return False
            bits.mark(new.slots, new.states[start : min(size, start + _STATES_A_REHASH)], True)
        return True

    def _costs(self, start: int, end: int, turns: int) -> Ints:
        """The least that a plan through each of these states can cost."""
        states = self._tree.states[start:end]
        dents, mats = states >> bits.DENTS_AT & DENTS_MASK, states >> bits.MAT_AT & bits.MAT_MASK
        to_go = self._tables.bounds[states >> bits.SPACE_AT, dents, mats]
        return np.array(to_go + turns * TURN_COST, np.int64)

    def _thin(self, start: int, turns: int) -> None:
        tree, end = self._tree, self._size
        if self._width is None or end - start <= self._width or self._has_plan:
            return
        states, costs = tree.states[start:end], self._costs(start, end, turns)
        dents = states >> bits.DENTS_AT & DENTS_MASK
        # Among equal costs the sled further on is better. The index makes each rank distinct.
        ranks = ((costs - costs.min()) << 15) - (states >> bits.SPACE_AT) << 24
        ranks += np.arange(end - start)
        keep = np.ones(end - start, bool)
        for count in range(WRECKING_DENTS):
            group = np.flatnonzero(dents == count)
            if len(group) > self._width:
                keep[group[np.argpartition(ranks[group], self._width)[self._width :]]] = False
        if keep.all():
            return
        self._least_dropped = min(self._least_dropped, int(costs[~keep].min()))
        bits.mark(tree.slots, states, False)
        tree.figures[SIZE] = new_end = start + int(keep.sum())
        for column in tree[:3]:
            column[start:new_end] = column[start:end][keep]
        bits.mark(tree.slots, tree.states[start:new_end], True)

    def _findings(self, least_unexplored: int, *, ran_to_its_end: bool) -> Findings:
        cost = int(self._tree.figures[CUTOFF])
        floor = min(cost, self._least_dropped, int(least_unexplored))
        return Findings(cost, self._route() if self._has_plan else None, floor, ran_to_its_end)

    def _route(self) -> tuple[int, list[BareTurn]]:
        tree = self._tree
        node, *last_turn = tree.figures[bits.BEST_PARENT :].tolist()
        steps = [unpacked_step(*last_turn)]
        while node >= len(self._starts):
            state = int(tree.states[node])
            space, dents = state >> bits.SPACE_AT, state >> bits.DENTS_AT & DENTS_MASK
            steps.append(unpacked_step(int(tree.actions[node]), space, dents))
            node = int(tree.parents[node])
        return node, steps[::-1]


def _empty_tree(capacity: int, figures: Ints) -> Tree:
    parents, actions = np.empty(capacity, np.int32), np.empty(capacity, np.int32)
    slots = np.zeros(2 * capacity, np.int64)
    return Tree(np.empty(capacity, np.int64), parents, actions, slots, figures)
