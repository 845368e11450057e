"""Where a tile's dragons run, and where there is room left for its name.

Points are complex numbers on the unturned tile, whose cells are `CELL` wide.
"""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, product

from tabletop.puzzles.snap.components.tiles import Segment, Tile, is_signed

CELL = 100
BODY_WIDTH = 17
KNOB_DEPTH = 9

Curve = tuple[complex, complex, complex, complex]
"""A cubic Bézier curve."""
Disc = tuple[complex, float]

# The page draws the same tiles after each click.
_TILES_REMEMBERED = 512
_HEAD_LENGTH = 33
_ROOM = 2
_SMALLEST = (7, 0.0, 0.85)
# The length of a neck or tail, its bend in radians, and the size of a head: the finest first.
_POSES = [
    (length, side * bend, size)
    for length, size in ((34, 1.25), (20, 1.2), (10, 1.1), (8, 0.95), (7, 0.85))
    for bend in (0.45, 0.0, 0.9)
    for side in ((1, -1) if bend else (1,))
]


@dataclass(frozen=True)
class Port:
    """A connection: the middle of its edge, the way in from there, and its knob's reach."""

    middle: complex
    inward: complex
    bulge: float

    @property
    def point(self) -> complex:
        return self.middle - self.inward * self.bulge


@dataclass(frozen=True)
class End:
    """A head on its neck, or a tail."""

    is_head: bool
    curve: Curve
    heading: complex
    size: float

    def discs(self) -> list[Disc]:
        tip = self.curve[3]
        if not self.is_head:
            return [(point_on(self.curve, 0.4), 7), (tip, 5), (tip + self.heading * 8, 8)]
        reach = self.heading * self.size
        return [
            *((tip + reach * complex(1, 15 * side), 4 * self.size) for side in (-1, 1)),
            (tip + reach * 11, 13 * self.size),
            (tip + reach * 27, 8 * self.size),
            (tip + reach * 40, 1),
        ]


@dataclass
class Limb:
    """One segment as it is drawn."""

    label: str
    curves: list[Curve]
    ends: list[End] = field(default_factory=list)

    def body_discs(self) -> list[Disc]:
        return [
            (point_on(c, step / 8), BODY_WIDTH / 2 + 2) for c in self.curves for step in range(9)
        ]

    def discs(self) -> list[Disc]:
        return self.body_discs() + [disc for end in self.ends for disc in end.discs()]


def point_on(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def heading_on(curve: Curve, t: float) -> complex:
    step = point_on(curve, t + 0.01) - point_on(curve, t - 0.01)
    return step / abs(step) if step else 1


def tile_size(tile: Tile) -> complex:
    return complex(CELL * len(tile.cells(0, 0, 0)), CELL)


def ports_of(tile: Tile) -> list[Port]:
    ports = []
    for (own, facing), label in zip(tile.faces(0, 0, 0), tile.edges, strict=True):
        inward = complex(*own) - complex(*facing)
        bulge = {"+": KNOB_DEPTH, "-": -KNOB_DEPTH}[label[-1]] if is_signed(label) else 0
        ports.append(Port((complex(*own) + 0.5 + 0.5j - inward / 2) * CELL, inward, bulge))
    return ports


def hashable(tile: Tile) -> Tile:
    """The tile as the caches below need it, though a caller may have built it from lists."""
    segments = tuple(replace(each, connections=tuple(each.connections)) for each in tile.segments)
    return replace(tile, edges=tuple(tile.edges), segments=segments)


@lru_cache(_TILES_REMEMBERED)
def limbs_of(tile: Tile) -> list[Limb]:
    """Bodies first; then each head and tail, as large as the others leave room for."""
    ports, size = ports_of(tile), tile_size(tile)
    limbs = [
        Limb(tile.edges[segment.connections[0]], _body(segment, ports)) for segment in tile.segments
    ]
    wanted = []
    for limb, segment in zip(limbs, tile.segments, strict=True):
        roots = list(_roots(limb, ports[segment.connections[0]]))
        for index, is_head in enumerate([True] * segment.heads + [False] * segment.tails):
            limb.ends.append(_end(is_head, *roots[index % len(roots)], _SMALLEST))
            wanted.append((limb, index, roots))
    for limb, index, roots in sorted(wanted, key=lambda want: not want[0].ends[want[1]].is_head):
        is_head = limb.ends.pop(index).is_head
        taken = [disc for other in limbs for disc in other.discs()]
        if limb.curves:
            taken = [disc for disc in taken if abs(disc[0] - roots[0][0]) > BODY_WIDTH]
        poses = [_end(is_head, *root, pose) for pose, root in product(_POSES, roots)]
        fitting = next((end for end in poses if _clearance(end, taken, size) >= 0), None)
        limb.ends.insert(index, fitting or max(poses, key=lambda end: _clearance(end, taken, size)))
    return limbs


@lru_cache(2 * _TILES_REMEMBERED)
def roomiest_point(tile: Tile, reach: complex) -> complex:
    """The best middle for a badge that extends `reach` to either side."""
    size = tile_size(tile)
    taken = [disc for limb in limbs_of(tile) for disc in limb.discs()]
    taken += [(port.middle, 16) for port in ports_of(tile) if port.bulge]
    margin = complex(abs(reach.real) + 14, abs(reach.imag) + 14)

    def merit(point: complex) -> float:
        gaps = (abs(point + way * reach - at) - r for way in (-1, 0, 1) for at, r in taken)
        return min(16, min(gaps, default=16)) - abs(point - size / 2) / 40

    span = size - 2 * margin
    steps = 5 * len(tile.cells(0, 0, 0)) + 1, 4
    points = (
        margin + complex(span.real * i / steps[0], span.imag * j / steps[1])
        for i in range(steps[0] + 1)
        for j in range(steps[1] + 1)
    )
    return max(points, key=merit) if min(span.real, span.imag) > 0 else size / 2


def _body(segment: Segment, ports: Sequence[Port]) -> list[Curve]:
    """A spine between the two farthest connections, with a branch to each of the others."""
    own = [ports[connection] for connection in segment.connections]
    if len(own) == 1:
        start, step = own[0].point, own[0].inward * 12
        forks = segment.heads + segment.tails > 1
        return [(start, start + step, start + 2 * step, start + 3 * step)] if forks else []
    first, last = max(combinations(own, 2), key=lambda two: abs(two[0].middle - two[1].middle))
    # A bend keeps to its own side of the tile, so that another can pass it.
    pulls = {first.inward: 48.0, -first.inward: 0.42 * abs(first.middle - last.middle)}
    pull = pulls.get(last.inward, 32 if abs(first.middle - last.middle) < CELL else 42)
    spine = (
        first.point,
        first.middle + first.inward * pull,
        last.middle + last.inward * pull,
        last.point,
    )
    return [spine, *(_branch(port, spine) for port in own if port not in (first, last))]


def _branch(port: Port, spine: Curve) -> Curve:
    """It flows into the spine, toward the spine's middle."""
    ahead = port.middle + port.inward * CELL / 2
    nearest = min((n / 10 for n in range(2, 9)), key=lambda t: abs(point_on(spine, t) - ahead))
    way = 1 if nearest <= 0.5 else -1
    meeting = nearest + 0.15 * way
    end = point_on(spine, meeting)
    pull = 0.4 * abs(end - port.middle)
    return (
        port.point,
        port.middle + port.inward * pull,
        end - way * pull * heading_on(spine, meeting),
        end,
    )


def _roots(limb: Limb, port: Port) -> Iterator[tuple[complex, complex]]:
    """Where an end may start, and in which direction."""
    if not limb.curves:
        yield port.point, port.inward
        return
    middle, along = point_on(limb.curves[0], 0.5), heading_on(limb.curves[0], 0.5)
    if abs(limb.curves[0][3] - port.point) < CELL / 2:
        middle = limb.curves[0][3]
    for turn in (1.3, -1.3, 0.6, -0.6, 2.2, -2.2):
        yield middle, along * cmath.rect(1, turn)


def _end(is_head: bool, root: complex, way: complex, pose: tuple[float, float, float]) -> End:
    length, bend, size = pose
    if not is_head:
        length, bend = length + (_HEAD_LENGTH - 14) * size, 1.5 * bend
    heading = way * cmath.rect(1, bend)
    knee = root + way * length * 0.55
    tip = knee + heading * length * 0.45
    return End(is_head, (root, (root + knee) / 2, knee, tip), heading, size)


def _clearance(end: End, taken: Sequence[Disc], size: complex) -> float:
    """How far an end stays from the tile's outline and from all else; negative if it touches."""
    gaps = []
    for at, radius in end.discs():
        gaps.append(min(at.real, at.imag, size.real - at.real, size.imag - at.imag) - radius)
        gaps += [abs(at - other) - radius - reach - _ROOM for other, reach in taken]
    return min(gaps)
