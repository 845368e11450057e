"""Tiles, and where their cells and connections lie once they are placed.

A *connection* is one unit of a tile's outline, counted clockwise from 0 here and from 1 in files.
Its *label* is what it shows. A *face* is a connection on the table: its cell and the one it faces.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_COORDINATE, MAX_NAME_LENGTH, check_limit

Cell = tuple[int, int]
Face = tuple[Cell, Cell]

BLANK = "."
ROTATIONS = (0, 90, 180, 270)
SHAPES = {4: "square", 6: "domino"}
MAX_ENDS = 9
"""Heads and tails on one segment."""

_SQUARE: tuple[Face, ...] = tuple(((0, 0), to) for to in ((0, -1), (1, 0), (0, 1), (-1, 0)))
_LYING: tuple[Face, ...] = (
    ((0, 0), (0, -1)),
    ((1, 0), (1, -1)),
    ((1, 0), (2, 0)),
    ((1, 0), (1, 1)),
    ((0, 0), (0, 1)),
    ((0, 0), (-1, 0)),
)
_UPRIGHT: tuple[Face, ...] = tuple(((-y, x), (-v, u)) for (x, y), (u, v) in _LYING)
_FACES = {
    4: {90 * turn: _SQUARE[turn:] + _SQUARE[:turn] for turn in range(4)},
    6: {0: _LYING, 90: _UPRIGHT, 180: _LYING[3:] + _LYING[:3], 270: _UPRIGHT[3:] + _UPRIGHT[:3]},
}


@dataclass(frozen=True)
class Segment:
    """A piece of dragon on one tile: the connections that it joins, its heads and its tails."""

    connections: tuple[int, ...]
    heads: int = 0
    tails: int = 0


@dataclass(frozen=True)
class Placement:
    """A tile by name, its top-left cell (y runs downward), and its clockwise rotation."""

    tile: str
    x: int
    y: int
    rotation: int = 0

    def to_json(self) -> dict[str, Any]:
        return {"tile": self.tile, "x": self.x, "y": self.y, "rotation": self.rotation}


@dataclass(frozen=True)
class Tile:
    """A domino (six edges) or a square (four), with its labels clockwise."""

    name: str
    edges: tuple[str, ...]
    segments: tuple[Segment, ...] = ()
    tiger: bool = False

    def faces(self, x: int, y: int, rotation: int) -> list[Face]:
        """The face of each connection when the tile's top-left cell is `x`, `y`."""
        return faces_at(len(self.edges), x, y, rotation)

    def cells(self, x: int, y: int, rotation: int) -> tuple[Cell, ...]:
        """The cells that the tile covers there."""
        if len(self.edges) == 4:
            return ((x, y),)
        return (x, y), ((x, y + 1) if rotation % 180 else (x + 1, y))


class LaidTile(NamedTuple):
    """A tile at its place."""

    tile: Tile
    at: Placement

    @property
    def faces(self) -> list[Face]:
        """The face of each connection."""
        tile, at = self
        return faces_at(len(tile.edges), at.x, at.y, at.rotation)

    @property
    def cells(self) -> tuple[Cell, ...]:
        tile, at = self
        return tile.cells(at.x, at.y, at.rotation)

    @property
    def shown(self) -> Iterator[tuple[Face, str]]:
        """Each face with its label."""
        return zip(self.faces, self.tile.edges, strict=True)


def faces_at(sides: int, x: int, y: int, rotation: int) -> list[Face]:
    """The faces of any tile with that many connections."""
    return [((x + a, y + b), (x + c, y + d)) for (a, b), (c, d) in _FACES[sides][rotation]]


def is_signed(label: str) -> bool:
    """Whether a label is a knob or a socket."""
    return len(label) > 1 and label[-1] in "+-"


def color_of(label: str) -> str:
    """A label without its knob or socket."""
    return label[:-1] if is_signed(label) else label


def opposite(label: str) -> str:
    """The socket for a knob, the knob for a socket, and any other label itself."""
    return label[:-1] + ("-" if label[-1] == "+" else "+") if is_signed(label) else label


def check_tile(tile: Tile) -> None:
    """Refuse a tile that is malformed, whatever its labels say."""
    check_limit(len(tile.name), MAX_NAME_LENGTH, "characters in a name")
    if not tile.name.strip():
        raise InputError("a tile needs a name")
    if len(tile.edges) not in SHAPES:
        raise InputError(
            f"tile {quoted(tile.name)} has {len(tile.edges)} edges; a domino has 6 and a square 4"
        )
    for label in tile.edges:
        check_limit(len(label), MAX_NAME_LENGTH, "characters in a label")
        if not label:
            raise InputError(f"tile {quoted(tile.name)} has an empty label; a blank is '.'")
    if tile.tiger and (tile.segments or any(color_of(label) != BLANK for label in tile.edges)):
        raise InputError(f"tiger {quoted(tile.name)} must be blank all round, with no segments")
    used: set[int] = set()
    for segment in tile.segments:
        _check_segment(tile, segment, used)


def segment_fault(tile: Tile, *, required: bool = False) -> str | None:
    """How a tile's segments disagree with its edges. Unless `required`, it may have none."""
    name = f"tile {quoted(tile.name)}"
    colors = [color_of(label) for label in tile.edges]
    for segment in tile.segments:
        first = segment.connections[0]
        for other in segment.connections:
            if colors[other] == BLANK:
                return f"{name} has a segment at connection {other + 1}, which is blank"
            if colors[other] != colors[first]:
                return (
                    f"{name} has a segment that joins two colors: {quoted(colors[first])} at "
                    f"connection {first + 1} and {quoted(colors[other])} at {other + 1}"
                )
    joined = {connection for segment in tile.segments for connection in segment.connections}
    bare = [c for c, color in enumerate(colors) if color != BLANK and c not in joined]
    if bare and tile.segments:
        return f"{name} is {quoted(colors[bare[0]])} at connection {bare[0] + 1}, in no segment"
    if bare and required:
        return f"{name} has no segments, and tracing dragons needs them"
    return None


def check_placement(placement: Placement) -> None:
    """Refuse a rotation that is no quarter turn, and a cell past the limit."""
    if placement.rotation not in ROTATIONS:
        raise InputError(f"a rotation is 0, 90, 180 or 270, not {placement.rotation}")
    check_limit(max(abs(placement.x), abs(placement.y)), MAX_COORDINATE, "cells from 0,0")


def _check_segment(tile: Tile, segment: Segment, used: set[int]) -> None:
    name = f"tile {quoted(tile.name)}"
    for connection in segment.connections:
        if not 0 <= connection < len(tile.edges):
            raise InputError(
                f"{name} has no connection {connection + 1}; they run from 1 to {len(tile.edges)}"
            )
        if connection in used:
            raise InputError(f"{name} has connection {connection + 1} twice in its segments")
        used.add(connection)
    if not segment.connections or min(segment.heads, segment.tails) < 0:
        raise InputError(f"{name} has a segment with no connection, or a negative count of ends")
    check_limit(segment.heads + segment.tails, MAX_ENDS, "heads and tails on one segment")
    if len(segment.connections) == 1 and not segment.heads + segment.tails:
        number = segment.connections[0] + 1
        raise InputError(
            f"{name} has a segment that stops with no head or tail; write {number}h or {number}t"
        )
