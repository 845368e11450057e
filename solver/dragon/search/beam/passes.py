"""Pass after pass of the beam, each with its own noise and steered by what the others saw."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.search.beam.one_pass import BeamPass, Terrain
from tabletop.solver.dragon.search.beam.shapes import Shapes, build_shapes
from tabletop.solver.dragon.search.beam.steering import LAST_TILES, Pilot
from tabletop.solver.dragon.search.beam.tables import BeamTables, encode_pieces

# Tuned on hard sets of 36 tiles, by the completions that a second of search can expect.
_FIRST_WIDTH, _NARROWEST, _FLOOR = 256, 128, 22
_FAST_GROWTH, _SLOW_GROWTH, _WIDE = 2, 1.1, 100_000
"""Past that width, many passes that differ find more than a few wider ones."""
_PEAK, _RISE, _FALL = 15, 1.13, 1.04
"""With so many tiles left, a level has the full width. It rises to that, and falls after it."""
_GRAPHS = ((0, 2, 40), (2_000, 4, 400), (60_000, 6, 2_000))
"""From which width on each graph pays for itself, its slack, and its most shapes a level."""
_MOST_SHAPES = 150_000
_SMALL_BOARD, _BAND, _LAST_BAND = 120, 4, 8


class Beam:
    """A resumable search for one layout. Beams of different `lane` take different ways."""

    def __init__(
        self, puzzle: Puzzle, seed: int, lane: int, memory: int, is_tight: bool = False
    ) -> None:
        self._puzzle, self._mirrored, self._memory = puzzle, (seed + lane) % 2, memory
        self._is_tight = is_tight
        self._random = np.random.default_rng([seed % 2**64, lane])
        self._terrains: dict[tuple[int, int], Terrain | None] = {}
        self._pass: BeamPass | None = None
        self._fullest: tuple[Placement, ...] = ()

    def fullest(self) -> Layout:
        """The fullest layout so far."""
        if self._pass and len(self._pass.sizes) > len(self._fullest):
            self._fullest = self._pass.placements(self._puzzle.width)
        return Layout(self._puzzle.width, self._puzzle.height, self._fullest)

    def steps(self) -> Iterator[int]:
        """Search a level at a time, giving the work done. Ends when solved, or out of ideas."""
        tables = encode_pieces(self._puzzle)
        if tables is None:
            return
        tiles = self._puzzle.tiles_needed
        pilot = Pilot(tables, self._random)
        width, least_graph, number = float(_FIRST_WIDTH), 0, 0
        while least_graph < len(_GRAPHS):
            graph = max(least_graph, sum(width >= start for start, _, _ in _GRAPHS) - 1)
            terrain = self._terrain(tables, graph, (number + self._mirrored) % 2)
            if terrain is None:
                return
            while terrain.bytes_needed(_widths(width, tiles)) > self._memory and width > 2:
                width /= _FAST_GROWTH
            widths = _widths(width, tiles)
            one_pass = self._pass = BeamPass(terrain, widths, pilot.steer())
            while len(one_pass.sizes) < tiles and (count := one_pass.step()):
                if len(one_pass.sizes) == tiles - LAST_TILES:
                    pilot.learn(one_pass.chances_unlaid())
                yield count
            if len(self.fullest().placements) == tiles:
                return
            if all(size < room for size, room in zip(one_pass.sizes, widths, strict=False)):
                least_graph = graph + 1  # Nothing was cut, so a wider pass would find no more.
            width *= _FAST_GROWTH if width < _WIDE or self._is_tight else _SLOW_GROWTH
            number += 1
            self._pass = None
            del one_pass

    def _terrain(self, tables: BeamTables, graph: int, mirrored: int) -> Terrain | None:
        if (graph, mirrored) not in self._terrains:
            puzzle = self._puzzle
            fixed = tuple((at.x, at.y, at.rotation % 180 > 0) for at in puzzle.given)
            is_common = not fixed and puzzle.width * puzzle.height <= _SMALL_BOARD
            shapes = (_remembered_shapes if is_common else _shapes)(
                puzzle.width, puzzle.height, fixed, puzzle.rotate, graph, mirrored
            )
            self._terrains[graph, mirrored] = shapes and Terrain.of(tables, shapes)
        return self._terrains[graph, mirrored]


def _shapes(
    width: int,
    height: int,
    fixed: tuple[tuple[int, int, bool], ...],
    turning: bool,
    graph: int,
    mirrored: int,
) -> Shapes | None:
    order, (_, slack, most) = _fill_order(width, height), _GRAPHS[graph]
    most = min(most, _MOST_SHAPES // (width * height // 2))
    rank = order[:, ::-1] if mirrored else order
    return build_shapes(rank, list(fixed), turning=turning, slack=slack, most=most)


_remembered_shapes = lru_cache(maxsize=2 * len(_GRAPHS))(_shapes)
"""Shapes do not depend on the tiles, so a process that solves many sets builds them once."""


def _fill_order(width: int, height: int) -> NDArray[Any]:
    """A growing square on a small board. A large one goes in bands, and ends in a corner."""
    y, x = np.indices((height, width))
    order: NDArray[Any]
    if width > height:
        order = _fill_order(height, width).T
    elif width * height <= _SMALL_BOARD or width <= _LAST_BAND:
        shell = np.maximum(x, y)
        order = 2 * height * shell + np.where(y < shell, y, height + x)
    else:
        band = np.where(y < height - _LAST_BAND, y // _BAND, height)
        order = (band * width + x) * height + y
    return order


def _widths(width: float, tiles: int) -> list[int]:
    floor = min(width, max(_NARROWEST, width / _FLOOR))
    tapered = (
        width * min(_RISE ** (_PEAK - left), _FALL ** min(0, left - _PEAK))
        for left in range(tiles, 0, -1)
    )
    return [math.ceil(max(floor, level)) for level in tapered]
