"""The cheapest rectangle and its nearest rivals: widening beams, and large neighborhood search."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tabletop.solver.dragon.photo.geometry import Array
from tabletop.solver.dragon.photo.seams.beam import Arrangement, Beam, Put, arrangement_of
from tabletop.solver.dragon.photo.seams.loops import beliefs
from tabletop.solver.dragon.photo.verdict import Size

_ROUNDS = ((300, 1.0, 12), (1200, 0.8, 40), (3000, 0.6, 25))
"""For each round: the beam's breadth, and the sharpness and length of the belief propagation."""
_REPAIR_BREADTH = 150
_PATIENCE = 14


class Search:
    """It keeps every different arrangement that it meets, so that the best can be held to them."""

    def __init__(self, costs: Array, sides: int, seed: int, checkpoint: Callable[[], None]) -> None:
        self._costs, self._sides, self._checkpoint = costs, sides, checkpoint
        self._beam = Beam(costs, sides)
        self._guided_work = 0
        self._rng = np.random.default_rng(abs(seed))
        self._seen: dict[bytes, Arrangement] = {}
        self._arrivals: Counter[bytes] = Counter()

    @property
    def work(self) -> int:
        return self._beam.work + self._guided_work

    @property
    def ranked(self) -> list[Arrangement]:
        return sorted(self._seen.values(), key=lambda found: found.cost)

    @property
    def agreement(self) -> int:
        """How many searches from scratch ended at the best."""
        return self._arrivals[self.ranked[0].mates.tobytes()]

    def run(self, sizes: Sequence[Size]) -> None:
        """Each size is filled along its rows and along its columns, until two searches agree."""
        scale = min(1.0, (216 / len(self._costs)) ** 2)
        for breadth, sharpness, length in _ROUNDS:
            least: dict[Size, float] = {}
            for size in sizes:
                sharp, rim = sharpness * self._costs, 2 * sum(size)
                believed = beliefs(sharp, self._sides, rim, length, self._checkpoint)
                guides = [(size, 0.7), (size[::-1], 0.4)]
                for way, share in guides:
                    guide = share * np.minimum(believed, 15) + (1 - share) * self._costs
                    if found := self._from_scratch(way, guide, max(50, round(breadth * scale))):
                        self._arrivals[found.mates.tobytes()] += 1
                        least[size] = min(found.cost, least.get(size, np.inf))
                if self._seen and self.agreement > 1 and self._is_cheap(self.ranked[0]):
                    return
            sizes = [s for s in least if least[s] < min(least.values()) * 1.05 + 1] or sizes
            if self._seen and self.agreement > 1:
                return

    def _from_scratch(self, size: Size, guide: Array, breadth: int) -> Arrangement | None:
        """The guide only steers the beam. Its find is priced and improved by the true costs."""
        beam = Beam(guide, self._sides)
        guided = beam.fill(size, breadth, self._checkpoint)
        self._guided_work += beam.work
        if not guided:
            return None
        found = arrangement_of(*size, guided[0].puts, self._costs)
        self._seen.setdefault(found.mates.tobytes(), found)
        return self._improved(found) if found.cost < 1.4 * self.ranked[0].cost + 30 else found

    def probe(self) -> None:
        """Lift each tile with its neighbors and lay them again, to meet the best's near rivals."""
        if not self._seen:
            return
        best = self.ranked[0]
        for center in best.puts:
            kept = [p for p in best.puts if max(abs(p.x - center.x), abs(p.y - center.y)) > 2]
            self._fill((best.width, best.height), _REPAIR_BREADTH, kept)

    def _is_cheap(self, found: Arrangement) -> bool:
        return found.cost < 0.4 * len(found.mates)

    def _fill(self, size: Size, breadth: int, kept: Iterable[Put]) -> Arrangement | None:
        found = self._beam.fill(size, breadth, self._checkpoint, kept, most=3)
        for one in found:
            self._seen.setdefault(one.mates.tobytes(), one)
        return found[0] if found else None

    def _improved(self, current: Arrangement) -> Arrangement:
        failures = 0
        while failures < _PATIENCE:
            turned = self.turned(current, int(self._rng.integers(4)))
            size, kept = self._core(turned) if failures % 2 == 0 else self._outside_window(turned)
            found = self._fill(size, _REPAIR_BREADTH, kept)
            if found and found.cost < current.cost - 1e-6:
                current, failures = found, 0
            else:
                failures += 1
        return current

    def turned(self, found: Arrangement, turns: int) -> Arrangement:
        width, height, puts = found.width, found.height, found.puts
        for _ in range(turns):
            tall = [self._sides == 6 and put.rotation % 180 == 90 for put in puts]
            puts = tuple(
                Put(put.piece, height - 1 - put.y - extra, put.x, (put.rotation + 90) % 360)
                for put, extra in zip(puts, tall, strict=True)
            )
            width, height = height, width
        return arrangement_of(width, height, puts, self._costs)

    def _outside_window(self, found: Arrangement) -> tuple[Size, list[Put]]:
        x, y = self._rng.uniform(0, (found.width, found.height))
        across, down = self._rng.uniform(2, 5, 2)
        kept = [p for p in found.puts if abs(p.x - x) > across or abs(p.y - y) > down]
        return (found.width, found.height), kept

    def _core(self, found: Arrangement) -> tuple[Size, list[Put]]:
        """The largest patch of well-joined tiles, slid about: it may be right but misplaced."""
        count, edges = len(found.puts), np.flatnonzero(found.mates < len(found.mates))
        prices = self._costs[edges, found.mates[edges]]
        pairs = (edges // self._sides, found.mates[edges] // self._sides)
        own = np.bincount(pairs[0], prices, count) / np.maximum(
            np.bincount(pairs[0], None, count), 1
        )
        sound = own <= np.quantile(own, self._rng.uniform(0.35, 0.8))
        good = sound[pairs[0]] & sound[pairs[1]] & (prices <= np.quantile(prices, 0.7))
        links = coo_array((np.ones(good.sum()), (pairs[0][good], pairs[1][good])), (count, count))
        _, patch = connected_components(links, directed=False)
        core = [put for put in found.puts if patch[put.piece] == np.bincount(patch).argmax()]
        size = (found.width, found.height)
        if abs(size[0] - size[1]) <= 2 and self._rng.random() < 0.25:
            size = size[::-1]
        dx, dy = self._rng.choice([-2, -1, -1, 0, 0, 0, 0, 1, 1, 2], 2).tolist()
        moved = [put._replace(x=put.x + dx, y=put.y + dy) for put in core]
        return size, [
            put
            for put in moved
            if all(0 <= x < size[0] and 0 <= y < size[1] for x, y in put.cells(self._sides))
        ]
