"""The unbounded table: where a tile fits, and what laying it does to the dragons.

A *site* is a pair of empty cells beside the tiles, and its *wants* are the labels that its
neighbors ask for. A *laying* is a tile at a place, with all that follows from it in any game.
Each table is built from the one before, so no move traces a dragon from its start.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.snap.components.dragons import Dragon
from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import (
    Cell,
    Face,
    LaidTile,
    Placement,
    Tile,
    color_of,
    faces_at,
    opposite,
)

Site = tuple[int, int, int]
"""The top-left cell, and the rotation 0 or 90."""
Wants = frozenset[tuple[int, str]]
"""Connections of a site, each with the label that it needs."""

_SIDES = 6
# For each direction: the sites that have a connection facing that way from the cell 0,0.
_SITES_FACING = {
    step: [
        (-x, -y, rotation, connection)
        for rotation in (0, 90)
        for connection, ((x, y), (u, v)) in enumerate(faces_at(_SIDES, 0, 0, rotation))
        if (u - x, v - y) == step
    ]
    for step in ((0, -1), (1, 0), (0, 1), (-1, 0))
}


class Laying(NamedTuple):
    laid: LaidTile
    neighbors: tuple[Tile, ...]
    """The other tile of each Snap."""
    colored_snaps: int
    dragons: tuple[Dragon, ...]
    """Those that its Snaps lengthen, as they are once it is down."""

    @property
    def tile(self) -> Tile:
        return self.laid.tile

    @property
    def at(self) -> Placement:
        return self.laid.at

    def completed(self, *, heads_only: bool = False) -> list[Dragon]:
        return [dragon for dragon in self.dragons if dragon.complete(heads_only=heads_only)]


@dataclass(frozen=True)
class Table:
    """The tiles that are down. The other fields follow from them, and are never changed."""

    laid: tuple[LaidTile, ...] = ()
    covered: Mapping[Cell, Tile] = field(default_factory=dict, compare=False, repr=False)
    shown: Mapping[Face, str] = field(default_factory=dict, compare=False, repr=False)
    """The label of each connection that faces an empty cell."""
    growing: Mapping[Face, Dragon] = field(default_factory=dict, compare=False, repr=False)
    """The dragon at each of those connections that is colored."""
    closed: tuple[Dragon, ...] = field(default=(), compare=False, repr=False)
    tiger_beside: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """By name: for each tile that has a Snap with a tiger, one such tiger."""
    sites: Mapping[Site, Wants] = field(default_factory=dict, compare=False, repr=False)

    def fits(self, tile: Tile) -> Iterator[Placement]:
        """Each place where the tile may be laid, from left to right."""
        if not self.laid:
            yield opening(tile)
        upright, turned = offers(tile.edges)
        places = [site for site, wants in self.sites.items() if wants <= upright]
        places += [(x, y, r + 180) for (x, y, r), wants in self.sites.items() if wants <= turned]
        for place in sorted(places):
            yield Placement(tile.name, *place)

    def check_empty(self, laid: LaidTile) -> None:
        """Rulebook, "What's a Snap?": tiles interlock side by side, so none lies on another."""
        for x, y in laid.cells:
            if other := self.covered.get((x, y)):
                raise IllegalMoveError(
                    "snap.overlap", f"{laid.at.tile} overlaps {other.name} at {x},{y}"
                )

    def check_touch(self, laid: LaidTile) -> None:
        """Rulebook, "Game Play Overview": a new tile joins one that is down.

        Rulings: two blanks make a Snap too, and the first tile lies at 0,0.
        """
        tile, at = laid
        if not self.laid:
            if at != opening(tile):
                raise IllegalMoveError("snap.touch", "the first tile goes at 0,0 with rotation 0")
        elif not any(facing in self.covered for _, facing in laid.faces):
            reason = f"{at.tile} at {at.x},{at.y} makes no Snap: it lies against no other tile"
            raise IllegalMoveError("snap.touch", reason)

    def check_colors(self, laid: LaidTile) -> None:
        """Rulebook, "What's a Snap?": the colors agree on every side that touches."""
        name = laid.at.tile
        for (own, facing), label in laid.shown:
            theirs = self.shown.get((facing, own))
            if theirs is not None and theirs != opposite(label):
                reason = (
                    f"{name}'s {label_words(label)} edge meets {self.covered[facing].name}'s "
                    f"{label_words(theirs)} edge at {own[0]},{own[1]}"
                )
                raise IllegalMoveError("snap.color", reason)

    def laying(self, laid: LaidTile) -> Laying:
        """What follows from laying a tile on empty cells where its colors match."""
        faces = laid.faces
        neighbors, snaps, dragons = [], 0, list[Dragon]()
        for connection, (own, facing) in enumerate(faces):
            if facing in self.covered:
                neighbors.append(self.covered[facing])
                if theirs := self.growing.get((facing, own)):
                    ends = {face for dragon in dragons for face in dragon.open_faces}
                    if (own, facing) not in ends:
                        dragons.append(_piece(laid.tile, connection, faces))
                    if (facing, own) not in ends:
                        dragons.append(theirs)
                    dragons = _joined(dragons, own, facing)
                    snaps += 1
        return Laying(laid, tuple(neighbors), snaps, tuple(dragons))

    def after(self, laying: Laying) -> "Table":
        tile, laid = laying.tile, laying.laid
        cells = laid.cells
        covered = {**self.covered, **dict.fromkeys(cells, tile)}
        shown, growing, sites = {**self.shown}, {**self.growing}, {**self.sites}
        for cell in cells:
            for site in sites_over(cell):
                sites.pop(site, None)
        faces = laid.faces
        for label, (own, facing) in zip(tile.edges, faces, strict=True):
            if facing in covered:
                del shown[facing, own]
                growing.pop((facing, own), None)
            else:
                shown[own, facing] = label
                _add_want(sites, covered, (facing, own), opposite(label))
        pieces = [_piece(tile, segment.connections[0], faces) for segment in tile.segments]
        begun = [piece for piece in pieces if all(face in shown for face in piece.open_faces)]
        growing |= {face: each for each in (*begun, *laying.dragons) for face in each.open_faces}
        closed = self.closed + tuple(dragon for dragon in laying.dragons if dragon.closed)
        pairs = [pair for other in laying.neighbors for pair in ((tile, other), (other, tile))]
        tigers = {one.name: other.name for one, other in pairs if other.tiger}
        tiger_beside = {**self.tiger_beside, **tigers}
        return Table((*self.laid, laid), covered, shown, growing, closed, tiger_beside, sites)

    def complete_dragons(self, *, heads_only: bool = False) -> list[Dragon]:
        return [dragon for dragon in self.closed if dragon.complete(heads_only=heads_only)]


def opening(tile: Tile) -> Placement:
    """Where the first tile of a game lies."""
    return Placement(tile.name, 0, 0, 0)


def table_with(first: Tile) -> Table:
    return Table().after(Table().laying(LaidTile(first, opening(first))))


@lru_cache(maxsize=4096)
def offers(edges: tuple[str, ...]) -> tuple[Wants, Wants]:
    """What a tile shows on a site: as the site lies, and turned by half."""
    return frozenset(enumerate(edges)), frozenset(enumerate(edges[3:] + edges[:3]))


def sites_over(cell: Cell) -> tuple[Site, ...]:
    """The four sites that would cover a cell."""
    x, y = cell
    return (x, y, 0), (x - 1, y, 0), (x, y, 90), (x, y - 1, 90)


def _add_want(
    sites: dict[Site, Wants], covered: Mapping[Cell, Tile], face: Face, label: str
) -> None:
    (x, y), (u, v) = face
    for dx, dy, rotation, connection in _SITES_FACING[u - x, v - y]:
        left, top = x + dx, y + dy
        second = (left, top + 1) if rotation else (left + 1, top)
        if (left, top) not in covered and second not in covered:
            site = left, top, rotation
            sites[site] = sites.get(site, frozenset()) | {(connection, label)}


def _piece(tile: Tile, connection: int, faces: list[Face]) -> Dragon:
    """The segment at a connection, as a dragon that is joined to nothing yet."""
    segment = next(each for each in tile.segments if connection in each.connections)
    ends = tuple(faces[index] for index in segment.connections)
    color = color_of(tile.edges[connection])
    return Dragon(color, frozenset((tile.name,)), 0, segment.heads, segment.tails, ends)


def _joined(dragons: list[Dragon], one: Cell, other: Cell) -> list[Dragon]:
    """The dragons after the Snap between two cells: it joins two of them, or loops one."""
    ends = (one, other), (other, one)
    apart, tiles, length, heads, tails = [], frozenset[str](), 1, 0, 0
    open_faces: list[Face] = []
    for dragon in dragons:
        if ends[0] in dragon.open_faces or ends[1] in dragon.open_faces:
            color = dragon.color
            tiles |= dragon.tiles
            length += dragon.length
            heads += dragon.heads
            tails += dragon.tails
            open_faces += [face for face in dragon.open_faces if face not in ends]
        else:
            apart.append(dragon)
    return [*apart, Dragon(color, tiles, length, heads, tails, tuple(open_faces))]
