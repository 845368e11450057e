"""A course as it lies on a table, and what would keep it from being laid there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal

import msgspec

from tabletop.puzzles.snow_tails.components.pieces import Piece, built_in
from tabletop.puzzles.snow_tails.components.sections import Section
from tabletop.puzzles.snow_tails.components.shapes.bend import bend_shape
from tabletop.puzzles.snow_tails.components.shapes.placed import placed_shape
from tabletop.puzzles.snow_tails.components.shapes.shape import Point, Pose, Shape

ROWS_PAST_THE_LINE = 3
"""How much of the finish is laid."""

_IN_THE_BOX = {"straights": 8, "corners": 4, "U-turns": 2}
_TOO_CLOSE = 0.95


@dataclass(frozen=True)
class CourseWarning:
    """Something that keeps a course off a real table. As text, it is a sentence."""

    kind: Literal["crossing", "shortage"]
    pieces: tuple[int, ...]
    """The indexes of two pieces that overlap, or of those that the box lacks."""
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class LaidPiece:
    shape: Shape
    entry: Pose
    """On the table, in the axes of the start."""


def lay_out(sections: Sequence[Section]) -> list[LaidPiece]:
    """Each piece begins where the last one ends."""
    printed = {section.name: section.printed for section in sections}
    shapes = {name: _shape_of(msgspec.json.encode(piece)) for name, piece in printed.items()}
    laid, entry = [], Pose((0, 0), 0)
    for section in sections:
        laid.append(LaidPiece(shapes[section.name], entry))
        end = shapes[section.name].exit
        entry = Pose(entry.place(end.point), entry.heading + end.heading)
    return laid


def layout_warnings(sections: Sequence[Section]) -> Iterator[CourseWarning]:
    if crossing := _first_crossing(sections):
        under, over = (f"piece {index} ({sections[index].name})" for index in crossing)
        yield CourseWarning(
            "crossing", crossing, f"The course crosses itself: {over} lies on {under}."
        )
    for kind, supply in _IN_THE_BOX.items():
        uses = [index for index, each in enumerate(sections) if _box_piece(each.name) == kind]
        if len(uses) > supply:
            message = f"The course needs {len(uses)} {kind}, and the box has {supply}."
            yield CourseWarning("shortage", tuple(uses[supply:]), message)


@lru_cache(maxsize=32)
def _shape_of(encoded: bytes) -> Shape:
    piece = msgspec.json.decode(encoded, type=Piece)
    return bend_shape(piece) or placed_shape(piece)


def _box_piece(name: str) -> str | None:
    """The kind of cardboard that a piece is printed on. Obstacles are printed on straights."""
    if name in ("start", "finish") or name not in built_in().pieces:
        return None
    if name.startswith("corner"):
        return "corners"
    return "U-turns" if name.startswith("u-turn") else "straights"


def _first_crossing(sections: Sequence[Section]) -> tuple[int, int] | None:
    """The first two pieces, not neighbors, that have spaces less than a lane's width apart."""
    squares: dict[tuple[int, int], list[tuple[int, Point]]] = {}
    for index, laid in enumerate(lay_out(sections)):
        spaces, is_finish = sections[index].piece.spaces, index == len(sections) - 1
        middles = [
            laid.entry.place(cell.middle.point)
            for space_id, cell in laid.shape.cells.items()
            if not is_finish or spaces[space_id].level < ROWS_PAST_THE_LINE
        ]
        for x, y in middles:
            for dx, dy in product((-1, 0, 1), repeat=2):
                for other, point in squares.get((math.floor(x) + dx, math.floor(y) + dy), ()):
                    if other < index - 1 and math.dist(point, (x, y)) < _TOO_CLOSE:
                        return other, index
        for x, y in middles:
            squares.setdefault((math.floor(x), math.floor(y)), []).append((index, (x, y)))
    return None
