"""One pass of the beam over the board, a level at a time, on several threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress

import numpy as np

from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.search.mismatch.beam import kernel
from tabletop.solver.dragon.search.mismatch.beam.tables import PATH_FIELDS, FitTables
from tabletop.solver.runtime.arrays import Ints

_PAGES_PER_THREAD = 3
_SPARE_PAGES_PER_THREAD = 3
_LEAST_STATES_TO_SHARE = 12_000
_SEEN = 1 << 14
_ROOM = 1.12
_LEAST_SAMPLE, _MOST_SAMPLE, _SAMPLED_SHARE = 256, 8_192, 1 / 64
_REACH_QUANTILE = 0.9
_TAIL = PATH_FIELDS + 2
_FEW_RECORDS = 1_000


def widest(tables: FitTables, memory: int, threads: int) -> int:
    """The width that fits: the states, and the history while it is being pruned."""
    rows = memory / (2 * (tables.fields + 2 * _TAIL))
    spare = _SPARE_PAGES_PER_THREAD * threads * _largest_page(threads)
    return int(max(rows / 2, rows - spare) / _ROOM)


def _largest_page(threads: int) -> int:
    """A page must take far longer than the call of the kernel, which holds the GIL."""
    return max(16_384, 131_072 // threads)


class FitPass:
    """Call `advance` once for each of the tables' steps, or until no state is left.

    States lie in pages. A page of parents is free for children as soon as it is expanded.
    """

    def __init__(self, tables: FitTables, width: int, threads: int, pool: Executor) -> None:
        self.depth = 0
        self._tables, self._pool = tables, pool
        page = min(width // (_PAGES_PER_THREAD * threads), _largest_page(threads))
        self._page = 2 * kernel.MOST_KEPT + page
        pages = int(_ROOM * width / (kernel.MOST_KEPT + page)) + _SPARE_PAGES_PER_THREAD * threads
        self._states = np.empty((pages * self._page, tables.fields), np.uint16)
        self._words = self._states.view(np.uint64)
        self._states[0] = tables.root
        self._rows = [range(1)]
        self._free = [page * self._page for page in range(pages - 1, 0, -1)]
        self._history: list[Ints] = []
        self._scratch = [
            kernel.Scratch(
                np.empty((kernel.BATCH + 2 * tables.piece_count, 4), np.int64),
                np.zeros(_SEEN, np.uint64),
                np.empty((0, 2), np.int64),
            )
            for _ in range(threads)
        ]

    @property
    def size(self) -> int:
        return sum(map(len, self._rows))

    def advance(self, width: int, most: int, stopped: Callable[[], bool]) -> None:
        """Lay one more cell, and keep about that many states with at most `most` mismatches."""
        if self.depth % PATH_FIELDS == 0 and self.depth:
            self._record()
        level = self._tables.level(self.depth, most)
        cut = self._cut(level, width, stopped)
        parents = iter(self._rows)
        helpers = self._scratch[1:] if self.size > _LEAST_STATES_TO_SHARE else []
        others = [self._pool.submit(self._fill, level, cut, parents, s, stopped) for s in helpers]
        filled = self._fill(level, cut, parents, self._scratch[0], stopped)
        filled += [rows for other in others for rows in other.result()]
        self._free += [rows.start for rows in (*parents, *(rows for rows in filled if not rows))]
        self._rows = list(filter(None, filled))
        self.depth += 1

    def best(self) -> Layout:
        """After the last level, the layout with the fewest mismatches."""
        counts = self._states[:, self._tables.rules.mismatches]
        firsts = (rows[counts[rows.start : rows.stop].argmin()] for rows in self._rows)
        tail = self._states[min(firsts, key=counts.__getitem__), -_TAIL:]
        path = tail[: (self.depth - 1) % PATH_FIELDS + 1].tolist()
        for record in reversed(self._history):
            tail = record[_origins(tail)]
            path[:0] = tail[:PATH_FIELDS].tolist()
        return self._tables.layout(path)

    def _fill(
        self,
        level: kernel.Level,
        cut: tuple[int, int],
        parents: Iterator[range],
        scratch: kernel.Scratch,
        stopped: Callable[[], bool],
    ) -> list[range]:
        """One thread's part of a level. With no page free, the rest of its parents are lost."""
        filled: list[range] = []
        for rows in parents:
            parent = rows.start
            with suppress(IndexError):
                while parent < rows.stop and not stopped():
                    if not filled or self._page - len(filled[-1]) < kernel.MOST_KEPT:
                        filled.append(range(start := self._free.pop(), start))
                    first, child = filled[-1].start, filled[-1].stop
                    job = kernel.Job(parent, rows.stop, 1, child, first + self._page, *cut)
                    parent, child = self._expand(level, job, scratch)
                    filled[-1] = range(first, child)
            self._free.append(rows.start)
        return filled

    def _expand(
        self, level: kernel.Level, job: kernel.Job, scratch: kernel.Scratch
    ) -> tuple[int, int]:
        return kernel.expand(self._tables.rules, level, job, self._states, self._words, scratch)

    def _cut(self, level: kernel.Level, width: int, stopped: Callable[[], bool]) -> tuple[int, int]:
        """The score that about `width` children reach, and the most that most of those gain.

        Both are judged from a sample of the parents.
        """
        sample = min(max(_LEAST_SAMPLE, width * _SAMPLED_SHARE), _MOST_SAMPLE, width)
        stride = max(1, int(min(width, self.size) / sample))
        heap = np.full((max(1, width // stride), 2), kernel.LOWEST, np.int64)
        scratch = self._scratch[0]._replace(heap=heap)
        reach, skipped = kernel.LOWEST // 2, 0
        for rows in self._rows:
            parent = rows.start + skipped
            while parent < rows.stop and not stopped():
                job = kernel.Job(parent, rows.stop, stride, 0, kernel.MOST_KEPT, 0, reach)
                parent = self._expand(level, job, scratch)[0]
                reach = max(reach, int(heap[:, 1].max()))
            skipped = parent - rows.stop
        if heap[0, 0] == kernel.LOWEST:
            return kernel.LOWEST, 0
        rank = int(_REACH_QUANTILE * len(heap)) if stride > 1 else -1
        return int(heap[0, 0]), int(np.partition(heap[:, 1], rank)[rank])

    def _record(self) -> None:
        """Move the states' last pieces into the history, and drop the ancestors that have died."""
        tails = [self._states[rows.start : rows.stop, -_TAIL:] for rows in self._rows]
        self._history.append(np.concatenate(tails))
        first = 0
        for tail in tails:
            _origins(tail)[:] = np.arange(first, first + len(tail), dtype=np.uint32)
            first += len(tail)
        for index in range(len(self._history) - 2, -1, -1):
            origins, earlier = _origins(self._history[index + 1]), self._history[index]
            if len(earlier) < _FEW_RECORDS:
                break
            alive = np.zeros(len(earlier), bool)
            alive[origins] = True
            origins[:] = (alive.cumsum(dtype=np.uint32) - 1)[origins]
            self._history[index] = earlier[alive]


def _origins(tails: Ints) -> Ints:
    """The last two fields of each, as one index into the record before."""
    return tails[..., -2:].view(np.uint32)[..., 0]
