"""Making a tile set as a publisher would: paint whole dragons on a rectangle, then cut it up."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    ROTATIONS,
    Face,
    Placement,
    Segment,
    Tile,
    faces_at,
)
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle, check_board

_LENGTH_WEIGHTS = {1: 15, 2: 23, 3: 23, 4: 16, 5: 11, 6: 7, 8: 5}
_BRANCH_CHANCE = 0.2
_RIM_CHANCE = 0.5
_FLIPS_PER_CELL = 40
_CELLS_PER_TIGER = 24


def cut_picture(
    width: int,
    height: int,
    rng: Random,
    *,
    squares: bool = False,
    colors: int = 3,
    tigers: int | None = None,
    knobs: bool = False,
    blank: float = 0.45,
) -> tuple[Puzzle, Layout]:
    """A shuffled set, and the layout that it was cut from, whose inner dragons are all complete.

    `tigers` is one tile in twelve for dominoes and none for squares, unless given. `blank` is the
    share of blank edges to aim at.
    """
    check_board(width, height)
    if not squares and width * height % 2:
        raise InputError(f"dominoes cannot fill {width}x{height}, an odd number of cells")
    count = width * height if squares else width * height // 2
    check_limit(count, MAX_TILES, "tiles")
    if tigers is None:
        tigers = 0 if squares else width * height // _CELLS_PER_TIGER
    if not 0 <= tigers <= count:
        raise InputError(f"tigers must be from 0 to {count}, the number of tiles, not {tigers}")
    if not 1 <= colors <= len(COLOR_NAMES):
        raise InputError(f"colors must be from 1 to {len(COLOR_NAMES)}, not {colors}")

    if squares:
        spots = [(x, y, rng.choice(ROTATIONS)) for y in range(height) for x in range(width)]
    else:
        spots = _domino_spots(width, height, rng)
    rng.shuffle(spots)
    pieces = [_Piece(spot, faces_at(4 if squares else 6, *spot)) for spot in spots]
    picture = _Picture(pieces, rng)
    picture.add_tigers(tigers)
    picture.add_dragons(list(COLOR_NAMES)[:colors], blank)
    if knobs:
        picture.add_knobs()

    pieces.sort(key=lambda piece: piece.tiger)
    names = [f"D{n + 1}" for n in range(count - tigers)] + [f"T{n + 1}" for n in range(tigers)]
    tiles = tuple(map(picture.cut_out, pieces, names))
    placements = (Placement(name, *piece.spot) for name, piece in zip(names, pieces, strict=True))
    return Puzzle(tiles, width, height), Layout(width, height, tuple(placements))


def _domino_spots(width: int, height: int, rng: Random) -> list[tuple[int, int, int]]:
    """A random tiling: parallel dominoes, stirred by turning pairs that lie side by side."""
    cells = [(x, y) for y in range(height) for x in range(width)]
    other = {(x, y): (x, y ^ 1) if width % 2 else (x ^ 1, y) for x, y in cells}
    for _ in range(_FLIPS_PER_CELL * len(cells)):
        x, y = rng.choice(cells)
        a, b, c, d = (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
        if other[a] == b and other.get(c) == d:
            other |= {a: c, c: a, b: d, d: b}
        elif other[a] == c and other.get(b) == d:
            other |= {a: b, b: a, c: d, d: c}
    return [
        (x, y, 90 * (other[x, y][0] == x) + rng.choice((0, 180)))
        for x, y in cells
        if (x, y) < other[x, y]
    ]


@dataclass(eq=False)
class _Piece:
    spot: tuple[int, int, int]
    faces: list[Face]
    tiger: bool = False
    parts: list["_Part"] = field(default_factory=list)


@dataclass(eq=False)
class _Part:
    """A segment that may still grow."""

    piece: _Piece
    connections: list[int]
    end: str = ""

    def would_cross(self, connection: int) -> bool:
        """Whether reaching that connection would cut through another segment of the tile."""
        low, high = sorted((self.connections[0], connection))
        return any(
            len({low < c < high for c in other.connections}) > 1
            for other in self.piece.parts
            if other is not self
        )


class _Picture:
    def __init__(self, pieces: list[_Piece], rng: Random) -> None:
        self._pieces = pieces
        self._rng = rng
        self._owner = {face: (piece, c) for piece in pieces for c, face in enumerate(piece.faces)}
        self._paint: dict[Face, str] = {}
        self._signs: dict[Face, str] = {}

    def add_tigers(self, count: int) -> None:
        """Keep tigers apart for as long as there is room."""
        for apart in (True, False):
            for piece in self._pieces:
                facing = (self._across(piece, c) for c in range(len(piece.faces)))
                crowded = any(other and other[0].tiger for other in facing)
                if count and not piece.tiger and not (apart and crowded):
                    piece.tiger = True
                    count -= 1

    def add_dragons(self, colors: list[str], blank: float) -> None:
        """Start dragons on the emptiest tiles, until none is bare and few enough edges are."""
        painted: Counter[str] = Counter()
        hosts = [piece for piece in self._pieces if not piece.tiger]
        for crowding in range(len(self._pieces[0].faces)):
            for piece in self._rng.sample(hosts, len(hosts)):
                if crowding and len(self._paint) >= (1 - blank) * len(self._owner):
                    return
                if len(piece.parts) <= crowding:
                    color = min(colors, key=lambda c: (painted[c], self._rng.random()))
                    painted[color] += self._add_dragon(piece, color)

    def add_knobs(self) -> None:
        for own, facing in self._owner:
            if (own, facing) not in self._signs:
                self._signs[own, facing], self._signs[facing, own] = self._rng.choice(("+-", "-+"))

    def cut_out(self, piece: _Piece, name: str) -> Tile:
        edges = (self._paint.get(face, BLANK) + self._signs.get(face, "") for face in piece.faces)
        segments = (
            Segment(tuple(sorted(part.connections)), part.end.count("h"), part.end.count("t"))
            for part in sorted(piece.parts, key=lambda part: min(part.connections))
        )
        return Tile(name, tuple(edges), tuple(segments), piece.tiger)

    def _add_dragon(self, start: _Piece, color: str) -> int:
        """Grow one dragon from a tile, if there is room, and give the connections painted."""
        (length,) = self._rng.choices(list(_LENGTH_WEIGHTS), list(_LENGTH_WEIGHTS.values()))
        parts = [_Part(start, [])]
        for _ in range(length):
            tips = [part for part in parts if len(part.connections) < 2]
            forks = [part for part in parts if len(part.connections) == 2]
            growing = forks if forks and self._rng.random() < _BRANCH_CHANCE else tips
            for part in reversed(growing):
                if ways := self._ways_on(part, parts):
                    self._extend(part, self._rng.choice(ways), color, parts)
                    break
        if parts[0].connections:
            start.parts.append(parts[0])
        tips = [part for part in parts if len(part.connections) == 1]
        self._rng.shuffle(tips)
        for index, tip in enumerate(tips):
            tip.end = "ht"[index] if index < 2 and len(tips) > 1 else self._rng.choice("ht")
        return sum(len(part.connections) for part in parts)

    def _ways_on(self, part: _Part, dragon: list[_Part]) -> list[int]:
        """Free connections to a tile that the dragon is not yet on, and now and then to the rim."""
        inward, outward = [], []
        for connection, face in enumerate(part.piece.faces):
            if face in self._paint or (part.connections and part.would_cross(connection)):
                continue
            across = self._across(part.piece, connection)
            if across is None:
                outward.append(connection)
            elif not across[0].tiger and all(other.piece is not across[0] for other in dragon):
                inward.append(connection)
        on_rim = sum(len(other.connections) for other in dragon) > 2 * (len(dragon) - 1)
        may_leave = not on_rim and (not inward or self._rng.random() < _RIM_CHANCE)
        return inward + outward if may_leave else inward

    def _extend(self, part: _Part, connection: int, color: str, dragon: list[_Part]) -> None:
        part.connections.append(connection)
        self._paint[part.piece.faces[connection]] = color
        if across := self._across(part.piece, connection):
            piece, entry = across
            self._paint[piece.faces[entry]] = color
            dragon.append(_Part(piece, [entry]))
            piece.parts.append(dragon[-1])

    def _across(self, piece: _Piece, connection: int) -> tuple[_Piece, int] | None:
        own, facing = piece.faces[connection]
        return self._owner.get((facing, own))
