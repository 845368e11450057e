"""Beam search for the cheapest rectangle, always filling the first empty cell."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snap.components.tiles import Cell, Face, faces_at
from tabletop.solver.dragon.photo.geometry import Array

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Put(NamedTuple):
    """A piece by its index, with its top-left cell and its clockwise rotation."""

    piece: int
    x: int
    y: int
    rotation: int

    def faces(self, sides: int) -> list[Face]:
        return faces_at(sides, self.x, self.y, self.rotation)

    def cells(self, sides: int) -> set[Cell]:
        return {own for own, _ in self.faces(sides)}


@dataclass(frozen=True)
class Arrangement:
    width: int
    height: int
    puts: tuple[Put, ...]
    mates: Array
    """For each connection, the one that it meets. On the rim it is the number of connections."""
    cost: float


def arrangement_of(width: int, height: int, puts: Iterable[Put], costs: Array) -> Arrangement:
    """`costs` is square, with a last row and column for the rim."""
    laid, rim = tuple(puts), len(costs) - 1
    sides = rim // len(laid)
    at = {face: put.piece * sides + c for put in laid for c, face in enumerate(put.faces(sides))}
    mates = np.full(rim, rim)
    for (own, facing), edge in at.items():
        mates[edge] = at.get((facing, own), rim)
    # A seam is counted from both of its sides, and the rim from one.
    cost = (costs[np.arange(rim), mates] * np.where(mates == rim, 1, 0.5)).sum()
    return Arrangement(width, height, laid, mates, float(cost))


class _Shape(NamedTuple):
    """The rotations of a tile that cover the same cells."""

    cells: list[Cell]
    rotations: tuple[int, ...]
    codes: Array
    """What each choice of piece and rotation writes in each of those cells."""
    neighbors: list[tuple[Cell, Array]]
    """Each cell beside the tile, and the cost of every choice by the code in that cell."""


class Beam:
    """A cell's code names its piece, rotation and half. The two codes after those are special."""

    def __init__(self, costs: Array, sides: int) -> None:
        self._costs, self._sides = costs, sides
        rim = len(costs) - 1
        self._count = rim // sides
        self._rim, self._empty = 8 * self._count, 8 * self._count + 1
        pieces = np.arange(self._count)
        shown = np.full((self._empty + 1, 4), rim)
        for turn in range(4):
            for connection, (own, facing) in enumerate(faces_at(sides, 0, 0, 90 * turn)):
                code = 8 * pieces + 2 * turn + sum(own)
                shown[code, _direction(own, facing)] = pieces * sides + connection
        # Each seam is credited its usual cost, so that boards with more seams compare fairly.
        usual = float(np.median(np.sort(costs[:-1, :-1], axis=1)[:, :2])) + 0.5
        credit = np.where(np.arange(rim + 1) == rim, 0, usual)[:, None]
        self._shapes = []
        for rotations in [(0, 90, 180, 270)] if sides == 4 else [(0, 180), (90, 270)]:
            faces = faces_at(sides, 0, 0, rotations[0])
            cells = sorted({own for own, _ in faces})
            first = np.concatenate([8 * pieces + 2 * (rotation // 90) for rotation in rotations])
            neighbors = []
            for own, facing in faces:
                mine = shown[first + sum(own), _direction(own, facing)]
                table = (costs - credit)[shown[:, _direction(facing, own)]][:, mine]
                table[self._empty] = 0
                neighbors.append((facing, table.astype(np.float32)))
            codes = first[:, None] + np.arange(len(cells))
            self._shapes.append(_Shape(cells, rotations, codes.astype(np.int16), neighbors))
        self.work = 0

    def fill(
        self,
        size: tuple[int, int],
        breadth: int,
        checkpoint: Callable[[], None],
        kept: Iterable[Put] = (),
        most: int = 1,
    ) -> list[Arrangement]:
        """The cheapest ways found to lay the pieces that are not `kept`, up to `most` of them."""
        width, height = size
        stride = width + 2
        grid = np.full((height + 3, stride), self._rim, np.int16)
        grid[1 : height + 1, 1:-1] = self._empty
        taken = np.zeros((1, self._count), np.float32)
        for put in kept:
            taken[0, put.piece] = np.inf
            for half, (x, y) in enumerate(sorted(put.cells(self._sides))):
                grid[y + 1, x + 1] = 8 * put.piece + 2 * (put.rotation // 90) + half
        boards, costs = grid.reshape(1, -1), np.zeros(1, np.float32)
        for _ in range(int((taken == 0).sum())):
            checkpoint()
            boards, taken, costs = self._step(boards, taken, costs, stride, breadth)
            if not len(boards):
                return []
        return [self._arrangement(board.reshape(-1, stride), size) for board in boards[:most]]

    def _step(
        self, boards: Array, taken: Array, costs: Array, stride: int, breadth: int
    ) -> tuple[Array, Array, Array]:
        rows, first = np.arange(len(boards)), (boards == self._empty).argmax(1)
        totals = []
        for shape in self._shapes:
            x, y = shape.cells[-1]
            fits = boards[rows, first + y * stride + x] == self._empty
            total = np.tile(taken + np.where(fits, costs, np.inf)[:, None], len(shape.rotations))
            for (x, y), table in shape.neighbors:
                beside = boards[rows, first + y * stride + x]
                if (beside != self._empty).any():
                    total += table[beside]
            totals.append(total)
        options = np.hstack(totals)
        self.work += len(boards)
        flat = options.ravel()
        # The cheapest child of each board bounds the cut, which spares partitioning all children.
        lowest = options.min(1)
        bound = np.partition(lowest, breadth - 1)[breadth - 1] if len(lowest) >= breadth else 1e30
        best = np.flatnonzero(flat <= min(bound, 1e30))
        if len(best) > breadth:
            best = best[np.argpartition(flat[best], breadth - 1)[:breadth]]
        best = best[np.argsort(flat[best], kind="stable")]
        parent, choice = np.divmod(best, options.shape[1])
        boards, taken, rows = boards[parent], taken[parent], np.arange(len(best))
        taken[rows, choice % self._count] = np.inf
        which, choice = np.divmod(choice, len(self._shapes[0].codes))
        for index, shape in enumerate(self._shapes):
            own = rows[which == index]
            for half, (x, y) in enumerate(shape.cells):
                boards[own, first[parent[own]] + y * stride + x] = shape.codes[choice[own], half]
        return boards, taken, flat[best]

    def _arrangement(self, grid: Array, size: tuple[int, int]) -> Arrangement:
        puts = [
            Put(code // 8, x - 1, y - 1, code % 8 // 2 * 90)
            for y, row in enumerate(grid.tolist())
            for x, code in enumerate(row)
            if code < self._rim and code % 2 == 0
        ]
        return arrangement_of(*size, puts, self._costs)


def _direction(own: Cell, facing: Cell) -> int:
    return _STEPS.index((facing[0] - own[0], facing[1] - own[1]))
