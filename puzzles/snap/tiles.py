"""Tiles, and where their cells and connections lie once they are placed.

A *connection* is one unit of a tile's outline, counted clockwise from 0 here and from 1 in files.
Its *label* is what it shows. A *face* is a connection on the table: its cell and the one it faces.
"""

from dataclasses import dataclass

Cell = tuple[int, int]
Face = tuple[Cell, Cell]

BLANK = "."
ROTATIONS = (0, 90, 180, 270)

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
