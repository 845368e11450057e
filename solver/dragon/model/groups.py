"""Tiles that share their variables because nothing tells them apart.

The search has a grouping of its own, so that a mistake in one cannot mislead both engines.
"""

from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Puzzle


@dataclass(frozen=True)
class Group:
    """Tiles that can stand in for each other. Variables speak of the first."""

    tiles: tuple[Tile, ...]
    offsets: tuple[int, ...]
    """For each tile, the extra rotation that makes it look like the first."""
    rotations: tuple[int, ...]
    """The rotations of the first tile that have variables."""

    def placement(self, copy: int, at: Placement) -> Placement:
        """That tile of the group, laid to look as the first does at `at`."""
        return Placement(
            self.tiles[copy].name, at.x, at.y, (at.rotation + self.offsets[copy]) % 360
        )


def each_alone(puzzle: Puzzle) -> list[Group]:
    """A group for each tile that is not given, so that no symmetry is broken."""
    given = {at.tile for at in puzzle.given}
    rotations = ROTATIONS if puzzle.rotate else (0,)
    return [Group((tile,), (0,), rotations) for tile in puzzle.tiles if tile.name not in given]


def look_alikes(puzzle: Puzzle) -> list[Group]:
    """The tiles that are not given, grouped by their looks. One that a rule names stays alone."""
    pairs = (*puzzle.forbidden, *puzzle.joins)
    named = {name for join in pairs for name, _ in (join.first, join.second)}
    named |= {name for name, _ in puzzle.rim}
    groups: list[Group] = []
    wearer: dict[object, tuple[int, int]] = {}
    for alone in each_alone(puzzle):
        (tile,) = alone.tiles
        if tile.name in named:
            groups.append(alone)
        elif known := wearer.get(_look(puzzle, tile, 0)):
            index, rotation = known
            group = groups[index]
            offsets = (*group.offsets, -rotation % 360)
            groups[index] = Group((*group.tiles, tile), offsets, group.rotations)
        else:
            looks = {_look(puzzle, tile, turn): turn for turn in reversed(alone.rotations)}
            wearer |= {look: (len(groups), turn) for look, turn in looks.items()}
            groups.append(Group((tile,), (0,), tuple(sorted(looks.values()))))
    return groups


def _look(puzzle: Puzzle, tile: Tile, rotation: int) -> object:
    """All that the rules can see of a turned tile."""
    faces = tile.faces(0, 0, rotation)
    segments = frozenset(
        (frozenset(faces[c] for c in segment.connections), segment.heads, segment.tails)
        for segment in tile.segments
        if puzzle.whole_dragons
    )
    return frozenset(zip(faces, tile.edges, strict=True)), segments
