"""Random tours of the search tree, each an unbiased estimate of the number of layouts.

A single random path nearly always dies. A tour instead keeps a set number of paths at every
depth, preferring the promising ones: the pruned-enriched method of polymer physics.
"""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from tabletop.solver.dragon.search.backtrack import kernel
from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.runtime.arrays import Floats, Ints

# Paths die in the ending, so that is where a tour needs many.
_FEWEST_PATHS, _MOST_PATHS, _ENDING, _TAPER = 4, 256, 10, 1.3
_SLICE = 40_000
_ROOM = 64


class TreeSampler:
    """All numbers are logarithms. Tours that are not `guided` measure the tree, not the layouts."""

    def __init__(self, tables: BacktrackTables, seed: str, *, guided: bool) -> None:
        self._run = BacktrackRun(tables, room=_ROOM)
        self.tours = 0
        matches, tiles = tables.matches, tables.puzzle.tiles_needed
        shown = np.zeros((tiles + 1, len(matches.mate)), np.int32)
        np.add.at(shown[0], matches.label[matches.first_piece[:-1]], tables.copies[:, None])
        factorial = np.cumsum(np.log(np.arange(6 * len(tables.puzzle.tiles) + 1).clip(1)))
        promise = np.zeros(tiles + 1)
        promise[0] = tables.copies @ np.log(np.diff(matches.first_piece))
        promise[0] -= factorial[tables.copies].sum()
        early = np.maximum(tiles - _ENDING - np.arange(tiles), 0)
        self._sampling = kernel.SamplingState(
            random=np.array([Random(seed).getrandbits(64)], np.uint64),
            weight=np.zeros(tiles + 1),
            promise=promise,
            shown=shown,
            totals=np.full(tiles, -math.inf),
            stored=np.zeros(_ROOM),
            paths=np.maximum(
                math.log(_MOST_PATHS) - early * math.log(_TAPER), math.log(_FEWEST_PATHS)
            ),
            log_factorial=factorial,
            guided=guided,
        )

    @property
    def work(self) -> int:
        """A tour with no move at all counts too, so that a cap on work ends the touring."""
        return self._run.work + self.tours

    @property
    def mean_totals(self) -> Floats:
        """[depth]: the moves there, each weighted by its promise if the tours are guided."""
        return self._sampling.totals - math.log(max(self.tours, 1))

    def tour(self, must_end: Callable[[], bool], is_legal: Callable[[Ints], bool]) -> float | None:
        """The weight of the legal layouts that one more tour meets; None if it had to end."""
        tables, state = self._run.tables, self._run.state
        state.counters[kernel.DEPTH] = 0
        state.frames[0, kernel.OPTION], state.frames[0, kernel.PIECE] = 0, NONE
        tours, total = math.log(self.tours + 1), -math.inf
        while not self._run.finished:
            if must_end():
                return None
            kernel.sample(tables.board.wiring, tables.matches, state, self._sampling, _SLICE, tours)
            for path, weight in zip(self._run.take_stored(), self._sampling.stored, strict=False):
                if is_legal(path):
                    total = float(np.logaddexp(total, weight))
        self.tours += 1
        return total
