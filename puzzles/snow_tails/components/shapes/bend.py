"""The shape of a bend, from its lanes and links alone.

The lanes are parallel bands that run straight, fan round a pivot, and run straight again. The five
that enter end at the outer bank, and the five that leave begin at the inner bank. A place is given
as `across`, in lanes from the outside, and `along`, the distance on the outermost lane that leaves.

The lines between a lane's spaces are found by Gauss-Seidel relaxation: spaces of one lane tend to
be equally long, and each drift tends to cross at the front corner of the space that it leaves. The
banks are smooth curves through the ends of the lanes, and they clip the spaces there.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

from tabletop.puzzles.snow_tails.components.pieces import LANES, Piece, exit_lane
from tabletop.puzzles.snow_tails.components.shapes.shape import ROW_LENGTH, Cell, Point, Pose, Shape

_MOST_LANES = 15
_INNER_ARC = 4.5
_LAST_STRAIGHT = 1.5 * ROW_LENGTH
_SWEEPS = 150
_PULL_OF_A_DRIFT = 0.5
_SHORTEST = 1.2
_SAMPLE_LENGTH = 0.5
_SMOOTHING = 3.0
_NOTHING = 1e-6

Lanes = list[list[str]]
"""The ids of each lane's spaces in order, from the outermost lane to the innermost."""
Bank = Callable[[float], float]
"""How far across it is at each distance along."""


def bend_shape(piece: Piece) -> Shape | None:
    """None for a piece that is not built like a bend, or that places its own spaces."""
    turn = piece.exit.turn if piece.exit else 0
    lanes = _lanes(piece, turn)
    if lanes is None:
        return None
    fan = _Fan.around(piece, lanes, turn)
    cuts = _cuts(piece, lanes, fan)
    shift = len(lanes) - LANES
    outer = _bank(fan, 0, [lane[-1] for lane in cuts[:shift]])
    inner = _bank(fan, LANES, [lane[0] for lane in cuts[LANES:]])
    stations = _stations(fan, cuts, outer, inner)
    cells, barriers = {}, []
    for lane, ids in enumerate(lanes):
        stretches = pairwise([0, *cuts[lane][1:-1], fan.length])
        for space_id, (back, front) in zip(ids, stretches, strict=True):
            within = [along for along in stations if back <= along <= front]
            if (cell := _cell(fan, lane, within, outer, inner)) is None:
                return None
            cells[space_id] = cell
            if space_id != ids[-1] and piece.spaces[space_id].forward is None:
                barriers.append((fan.pose(lane, front).point, fan.pose(lane + 1, front).point))
    return Shape(cells, fan.pose(shift + LANES / 2, fan.length), tuple(barriers))


def _lanes(piece: Piece, turn: float) -> Lanes | None:
    spaces, end = piece.spaces, piece.exit
    if end is None or not 1 <= abs(turn) <= 180:
        return None
    if {(end.x, end.y), *((space.x, space.y) for space in spaces.values())} != {(None, None)}:
        return None
    outside_first = 1 if turn > 0 else -1
    numbers = sorted({space.lane for space in spaces.values()})[::outside_first]
    in_order = sorted(spaces, key=lambda space_id: spaces[space_id].level)
    lanes = [[each for each in in_order if spaces[each].lane == number] for number in numbers]
    enters = [lane[0] for lane in lanes[:LANES]][::outside_first]
    leaves = [exit_lane(spaces[lane[-1]].forward or "") for lane in lanes[-LANES:]][::outside_first]
    fits = tuple(enters) == piece.entry and leaves == list(range(LANES))
    return lanes if fits and len(lanes) <= _MOST_LANES else None


@dataclass(frozen=True)
class _Fan:
    """The curve that the lanes follow."""

    turn: float
    pivot: float
    """How far across the pivot is."""
    radius: float
    """Of the lane on which `along` is measured."""
    begins: float
    ends: float

    @classmethod
    def around(cls, piece: Piece, lanes: Lanes, turn: float) -> "_Fan":
        """It is long enough for a row for each step, by the outermost lane that leaves."""
        measured = len(lanes) - LANES
        steps = dict.fromkeys(piece.entry, 0)
        for space_id, space in sorted(piece.spaces.items(), key=lambda item: item[1].level):
            for link in space.links:
                steps[link] = min(steps.get(link, len(piece.spaces)), steps.get(space_id, 0) + 1)
        rows = steps.get(lanes[measured][0], 0) + len(lanes[measured]) + 0.5
        pivot = len(lanes) + _INNER_ARC / math.radians(abs(turn))
        radius = pivot - measured - 0.5
        arc = radius * math.radians(abs(turn))
        begins = max(0, rows * ROW_LENGTH - arc - _LAST_STRAIGHT)
        return cls(turn, pivot, radius, begins, begins + arc)

    @property
    def length(self) -> float:
        return self.ends + _LAST_STRAIGHT

    def pose(self, across: float, along: float) -> Pose:
        angle = (min(max(along, self.begins), self.ends) - self.begins) / self.radius
        pivot = Pose((self.pivot - LANES / 2, min(along, self.begins)), math.degrees(angle))
        x, y = pivot.place((across - self.pivot, max(0, along - self.ends)))
        return Pose((x, y), pivot.heading) if self.turn > 0 else Pose((-x, y), -pivot.heading)

    def on_lane(self, lane: int, along: float) -> float:
        """The distance that a sled covers in a lane, which is shorter on the inside."""
        fanned = min(max(along, self.begins), self.ends) - self.begins
        return along + fanned * (self._stretch(lane) - 1)

    def along(self, lane: int, distance: float) -> float:
        """The inverse of `on_lane`."""
        fanned = min(max(distance, self.begins), self.on_lane(lane, self.ends)) - self.begins
        return distance + fanned * (1 / self._stretch(lane) - 1)

    def _stretch(self, lane: int) -> float:
        return (self.pivot - lane - 0.5) / self.radius


def _cuts(piece: Piece, lanes: Lanes, fan: _Fan) -> list[list[float]]:
    """For each lane, how far along each of its spaces begins, and where the last one ends."""
    places = {each: (lane, row) for lane, ids in enumerate(lanes) for row, each in enumerate(ids)}
    meets: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for space_id, (lane, row) in places.items():
        space = piece.spaces[space_id]
        for target in (places[link] for link in (space.left, space.right) if link in places):
            meets.setdefault((lane, row + 1), []).append(target)
            meets.setdefault(target, []).append((lane, row + 1))
    cuts = [[fan.length * row / len(ids) for row in range(len(ids) + 1)] for ids in lanes]
    for _ in range(_SWEEPS):
        for lane, own in enumerate(cuts):
            last = len(own) - 1
            for row in range(lane < LANES, last + (lane < len(lanes) - LANES)):
                behind = fan.on_lane(lane, own[row - 1]) if row else None
                ahead = fan.on_lane(lane, own[row + 1]) if row < last else None
                drifts = [fan.on_lane(lane, cuts[i][j]) for i, j in meets.get((lane, row), ())]
                own[row] = fan.along(lane, _balance(behind, ahead, drifts))
    return cuts


def _balance(behind: float | None, ahead: float | None, drifts: Sequence[float]) -> float:
    """Where a line across a lane is best put, between its neighbors in that lane."""
    wishes = [] if behind is None else [behind + ROW_LENGTH]
    wishes += [] if ahead is None else [ahead - ROW_LENGTH]
    weight = len(wishes) + _PULL_OF_A_DRIFT * len(drifts)
    best = (sum(wishes) + _PULL_OF_A_DRIFT * sum(drifts)) / weight
    if behind is None or ahead is None:  # A lane ends in a wedge, which needs a whole row.
        return min(best, wishes[0]) if behind is None else max(best, wishes[0])
    least, most = behind + _SHORTEST, ahead - _SHORTEST
    return min(max(best, least), most) if least < most else (least + most) / 2


def _bank(fan: _Fan, first_lane: int, lane_ends: Sequence[float]) -> Bank:
    """A moving average of the staircase that the ends of these lanes make."""

    def ramp(lane: int, end: float, along: float) -> float:
        """It rises smoothly from 0 to 1 about the lane's end, and within the piece."""
        middle, length = fan.on_lane(lane, end), fan.on_lane(lane, fan.length)
        reach = max(_NOTHING, min(_SMOOTHING, middle, length - middle))
        share = min(max((fan.on_lane(lane, along) - middle) / reach, -1), 1)
        return (1 + math.sin(share * math.pi / 2)) / 2

    @cache
    def across(along: float) -> float:
        return first_lane + sum(ramp(*end, along) for end in enumerate(lane_ends, first_lane))

    return across


def _stations(fan: _Fan, cuts: list[list[float]], outer: Bank, inner: Bank) -> list[float]:
    """Where outlines have their corners. Neighbors share them, and so meet exactly."""
    samples = math.ceil(fan.length / _SAMPLE_LENGTH)
    found = {fan.length * sample / samples for sample in range(samples)} | {fan.length}
    found.update(cut for lane in cuts for cut in lane[1:-1])
    for bank in (outer, inner):
        for edge in range(round(bank(0)) + 1, round(bank(fan.length))):
            low, high = 0.0, fan.length
            while high - low > _NOTHING / 100:
                middle = (low + high) / 2
                low, high = (middle, high) if bank(middle) < edge else (low, middle)
            found.add(high)
    return sorted(found)


def _cell(fan: _Fan, lane: int, stations: list[float], outer: Bank, inner: Bank) -> Cell | None:
    """The part of a stretch of a lane that is between the banks; None if there is none."""
    spans = [(along, max(lane, outer(along)), min(lane + 1, inner(along))) for along in stations]
    open_at = [index for index, (_, low, high) in enumerate(spans) if high - low > _NOTHING]
    if len(open_at) < 2:
        return None
    spans = spans[max(0, open_at[0] - 1) : open_at[-1] + 2]
    outline: list[Point] = [fan.pose(low, along).point for along, low, _ in spans]
    outline += [fan.pose(high, along).point for along, _, high in reversed(spans)]
    slices = [tuple(map(fmean, zip(*pair, strict=True))) for pair in pairwise(spans)]
    # Wide slices count more, so that the middle of a wedge is where a marker fits.
    weights = [
        (high - low) ** 2 * (after[0] - before[0])
        for (_, low, high), (before, after) in zip(slices, pairwise(spans), strict=True)
    ]
    along, low, high = (fmean(column, weights) for column in zip(*slices, strict=True))
    return Cell(fan.pose((low + high) / 2, along), tuple(outline))
