"""Which tiles are interchangeable and which turns look alike: the symmetry that engines break."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Face, Placement, Tile, faces_at
from tabletop.puzzles.snap.rules.puzzle import Puzzle

Look = tuple[Any, ...]


@dataclass(frozen=True)
class Kind:
    """Free tiles that can stand in for each other."""

    tiles: tuple[Tile, ...]
    offsets: tuple[int, ...]
    """For each tile, the extra rotation that makes it look like the first."""
    rotations: tuple[int, ...]
    """The allowed rotations of the first tile, less those that look like an earlier one."""

    def placement(self, copy: int, x: int, y: int, rotation: int) -> Placement:
        """That copy, laid to look as the first tile does with `rotation`."""
        return Placement(self.tiles[copy].name, x, y, (rotation + self.offsets[copy]) % 360)


def look_of(tile: Tile, rotation: int, with_segments: bool) -> Look:
    """All that can be seen of a turned tile. Equal looks make equal layouts."""
    faces, order = _faces_in_order(len(tile.edges), rotation)
    segments = tile.segments if with_segments else ()
    return (
        tuple([(faces[side], tile.edges[side]) for side in order]),
        tuple(
            sorted(
                (tuple(sorted(faces[c] for c in s.connections)), s.heads, s.tails) for s in segments
            )
        ),
    )


@cache
def _faces_in_order(sides: int, rotation: int) -> tuple[list[Face], list[int]]:
    faces = faces_at(sides, 0, 0, rotation)
    return faces, sorted(range(sides), key=faces.__getitem__)


def named_tiles(puzzle: Puzzle) -> set[str]:
    """The tiles that `forbidden`, `joins` or `rim` tell apart from any that look like them."""
    ends = [end for join in (*puzzle.forbidden, *puzzle.joins) for end in (join.first, join.second)]
    return {name for name, _ in (*ends, *puzzle.rim)}


def kinds_of(puzzle: Puzzle) -> list[Kind]:
    """The tiles that are not given, grouped. One that a join or `rim` names stands alone."""
    given = {placement.tile for placement in puzzle.given}
    named = named_tiles(puzzle)
    allowed = ROTATIONS if puzzle.rotate else (0,)
    groups: dict[object, list[tuple[Tile, list[Look]]]] = {}
    for tile in puzzle.tiles:
        if tile.name in given:
            continue
        looks: list[Look] = [
            (tile.name, turn) if tile.name in named else look_of(tile, turn, puzzle.whole_dragons)
            for turn in allowed
        ]
        groups.setdefault(min(looks), []).append((tile, looks))
    kinds = []
    for members in groups.values():
        first = members[0][1]
        kinds.append(
            Kind(
                tuple(tile for tile, _ in members),
                tuple(allowed[looks.index(first[0])] for _, looks in members),
                tuple(turn for i, turn in enumerate(allowed) if first.index(first[i]) == i),
            )
        )
    return kinds
