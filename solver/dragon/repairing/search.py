"""Repair by search: three lanes of walks take turns, by work done, so that a seed repeats."""

from collections.abc import Iterator
from itertools import count, product
from math import inf
from random import Random

from tabletop.solver.dragon.repairing.candidates import RepairCandidates
from tabletop.solver.dragon.search.mismatch.run import MismatchRun, MismatchTables
from tabletop.solver.runtime.budget import Budget

_SLICE = 50_000
_WORK_PER_TILE_IN_PYTHON = 40
_LEAST_WORK_FOR_OTHERS = 5_000_000
_WORK_FOR_OTHERS_PER_PAIR_OF_TILES = 14_000


def repair_by_search(ledger: RepairCandidates, budget: Budget, list_all: bool) -> None:
    """Fill the ledger. Unless `list_all`, the equally small repairs get only so much work."""
    search = _Search(ledger, budget.settings.seed)
    spent = {search.thorough(): 0}
    # With whole dragons, pricing a layout that is far from legal takes exponential time.
    if not ledger.puzzle.whole_dragons:
        spent |= {search.few_typos(): 0, search.many_typos(): 0}
    pairs = len(ledger.puzzle.tiles) ** 2
    for_others = max(_LEAST_WORK_FOR_OTHERS, _WORK_FOR_OTHERS_PER_PAIR_OF_TILES * pairs)
    while not (ledger.settled or budget.exhausted) and (list_all or for_others > 0):
        lane = min(spent, key=spent.__getitem__)
        if (work := next(lane, None)) is None:
            del spent[lane]
            continue
        spent[lane] += work
        for_others -= work * ledger.proved
        budget.spend(work)
        ledger.report()


class _Search:
    def __init__(self, ledger: RepairCandidates, seed: int) -> None:
        self._ledger = ledger
        self._table = MismatchTables(ledger.puzzle)
        self._rng = Random(seed)
        self._among_givens = len(ledger.editor.mismatches(ledger.puzzle.given))

    def thorough(self) -> Iterator[int]:
        """Every layout within the bound: this alone proves anything."""
        while True:
            allowance = self._ledger.bound
            yield from self._slices(allowance, 0, 0)
            self._ledger.offered_all(allowance)

    def few_typos(self) -> Iterator[int]:
        """The first tiles cost the most, and from some corner they are free of typos."""
        ledger, puzzle = self._ledger, self._ledger.puzzle
        # A walk from one corner also meets the layouts of the corners that a turn brings there.
        corners = 4 if puzzle.given or not puzzle.rotate else 1 + (puzzle.width != puzzle.height)
        for share, corner in product((0.55, 0.4, 0.25), range(corners)):
            tried = None
            while tried != (allowance := min(ledger.bound + 2, self._most_useful)):
                yield from self._hasty(allowance, share, corner, inf)
                tried = allowance

    def many_typos(self) -> Iterator[int]:
        """Short walks that each try to do better than the best repair so far."""
        ledger = self._ledger
        yield from self._hasty(ledger.fewest - 1, 0, 0, _SLICE + len(ledger.puzzle.tiles) ** 2)
        for lap in count():
            for share, kept in product((0.7, 0.55, 0.4, 0.2), (0.75, 1)):
                if ledger.proved:
                    return
                allowance = max(ledger.bound, int(kept * (ledger.fewest - 1)))
                yield from self._hasty(allowance, share, self._rng.randrange(4), _SLICE * 1.5**lap)

    @property
    def _most_useful(self) -> int:
        """The largest repair worth finding: a smaller one, or once that is ruled out, an equal."""
        return self._ledger.fewest - (not self._ledger.proved)

    def _hasty(self, allowance: int, share: float, corner: int, work_left: float) -> Iterator[int]:
        ledger = self._ledger
        for work in self._slices(allowance, share, corner):
            yield work
            work_left -= work
            if work_left <= 0 or not ledger.bound <= allowance <= self._most_useful:
                return

    def _slices(self, allowance: int, clean_share: float, corner: int) -> Iterator[int]:
        ledger = self._ledger
        overhead = len(ledger.puzzle.tiles) * _WORK_PER_TILE_IN_PYTHON
        kinds = self._rng.sample(ledger.kinds, len(ledger.kinds))
        walk = MismatchRun(self._table, kinds, allowance - self._among_givens, clean_share, corner)
        yield overhead
        while not walk.finished:
            before = walk.work
            if layout := walk.advance(_SLICE):
                ledger.offer(layout, allowance)
            yield walk.work - before + (overhead if layout else 0)
