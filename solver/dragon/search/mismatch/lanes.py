"""Series of depth-first runs that look for a layout with fewer mismatches than the best so far.

A *lane* is a generator that yields the work of each slice, so that lanes can take turns by work.
"""

from collections.abc import Callable, Iterator
from itertools import count, product
from math import inf
from random import Random
from typing import Protocol

from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.analysis.named_edges import free_kinds
from tabletop.solver.dragon.search.mismatch.run import MismatchRun, MismatchTables, RunOrder

_SLICE = 50_000
_WORK_PER_TILE_IN_PYTHON = 40


class Standing(Protocol):
    """What is known of the fewest mismatches. It changes while the lanes run."""

    least: int
    """No layout has fewer."""

    @property
    def fewest(self) -> int:
        """Those of the best layout found."""

    @property
    def proved(self) -> bool: ...


class Lanes:
    """`offer` gets each layout that is found, and the mismatches that its run allowed."""

    def __init__(
        self,
        tables: MismatchTables,
        standing: Standing,
        offer: Callable[[Layout, int], None],
        among_givens: int,
        seed: int,
    ) -> None:
        self._tables, self._standing, self._offer = tables, standing, offer
        self._among_givens = among_givens
        self._kinds = free_kinds(tables.puzzle)
        self._rng = Random(seed)

    def few_mismatches(self) -> Iterator[int]:
        """Allow none among the first tiles. From some corner, a few typos are all far away."""
        puzzle = self._tables.puzzle
        # A run from one corner also meets the layouts of the corners that a turn brings there.
        corners = 4 if puzzle.given or not puzzle.rotate else 1 + (puzzle.width != puzzle.height)
        for share, corner in product((0.55, 0.4, 0.25), range(corners)):
            tried = None
            while tried != (allowance := min(self._standing.least + 2, self._most_useful)):
                yield from self._while_useful(allowance, RunOrder(share, corner), inf)
                tried = allowance

    def many_mismatches(self) -> Iterator[int]:
        """Short runs, with restarts, that each try to do better than the best so far."""
        standing = self._standing
        first_work = _SLICE + len(self._tables.puzzle.tiles) ** 2
        yield from self._while_useful(standing.fewest - 1, RunOrder(), first_work)
        for lap in count():
            for share, kept in product((0.7, 0.55, 0.4, 0.2), (0.75, 1)):
                if standing.proved:
                    return
                allowance = max(standing.least, int(kept * (standing.fewest - 1)))
                course = RunOrder(share, self._rng.randrange(4))
                yield from self._while_useful(allowance, course, _SLICE * 1.5**lap)

    def one_run(self, allowance: int, course: RunOrder) -> Iterator[int]:
        overhead = len(self._tables.puzzle.tiles) * _WORK_PER_TILE_IN_PYTHON
        kinds = self._rng.sample(self._kinds, len(self._kinds))
        run = MismatchRun(self._tables, kinds, allowance - self._among_givens, course)
        yield overhead
        while not run.finished:
            before = run.work
            if layout := run.advance(_SLICE):
                self._offer(layout, allowance)
            yield run.work - before + (overhead if layout else 0)

    @property
    def _most_useful(self) -> int:
        """The most worth finding: fewer than the best, or once that is ruled out, as many."""
        return self._standing.fewest - (not self._standing.proved)

    def _while_useful(self, allowance: int, course: RunOrder, work_left: float) -> Iterator[int]:
        for work in self.one_run(allowance, course):
            yield work
            work_left -= work
            if work_left <= 0 or not self._standing.least <= allowance <= self._most_useful:
                return


def in_turns(*lanes: Iterator[int]) -> Iterator[int]:
    """One lane that always goes on with the lane that has done the least work."""
    spent = dict.fromkeys(lanes, 0)
    while spent:
        lane = min(spent, key=spent.__getitem__)
        if (work := next(lane, None)) is None:
            del spent[lane]
        else:
            spent[lane] += work
            yield work
