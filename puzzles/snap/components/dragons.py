"""Following the dragons across tiles that have been laid."""

from collections.abc import Iterable
from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import Face, LaidTile, Placement, Tile, color_of

Part = tuple[int, int]
"""A segment on the table: its tile's position among those laid, and its own on the tile."""


@dataclass(frozen=True)
class Dragon:
    """A largest set of segments joined through Snaps."""

    color: str
    tiles: frozenset[str]
    """The names of the tiles that it lies on."""
    length: int
    """Its Snaps."""
    heads: int
    tails: int
    open_faces: tuple[Face, ...]
    """Its connections that face an empty cell."""

    @property
    def closed(self) -> bool:
        return not self.open_faces

    def complete(self, *, heads_only: bool = False) -> bool:
        """Whether it is closed, with a head and, unless `heads_only`, a tail."""
        return self.closed and self.heads > 0 and (heads_only or self.tails > 0)


def trace_dragons(laid: Iterable[tuple[Tile, Placement]]) -> list[Dragon]:
    """Every dragon on tiles that do not overlap, in the order of their first segments."""
    tiles = [LaidTile(*each) for each in laid]
    covered = {cell for each in tiles for cell in each.cells}
    faces_of: dict[Part, list[Face]] = {}
    for position, each in enumerate(tiles):
        faces = each.faces
        for index, segment in enumerate(each.tile.segments):
            faces_of[position, index] = [faces[connection] for connection in segment.connections]
    part_at = {face: part for part, faces in faces_of.items() for face in faces}

    dragons = []
    seen: set[Part] = set()
    for first in faces_of:
        if first in seen:
            continue
        seen.add(first)
        parts = [first]
        for part in parts:
            for own, facing in faces_of[part]:
                neighbor = part_at.get((facing, own))
                if neighbor is not None and neighbor not in seen:
                    seen.add(neighbor)
                    parts.append(neighbor)
        segments = [tiles[position].tile.segments[index] for position, index in parts]
        faces = [face for part in parts for face in faces_of[part]]
        dragons.append(
            Dragon(
                color=color_of(tiles[first[0]].tile.edges[segments[0].connections[0]]),
                tiles=frozenset(tiles[position].tile.name for position, _ in parts),
                length=sum((facing, own) in part_at for own, facing in faces) // 2,
                heads=sum(segment.heads for segment in segments),
                tails=sum(segment.tails for segment in segments),
                open_faces=tuple(face for face in faces if face[1] not in covered),
            )
        )
    return dragons
