"""What a person can say about an assembly. Names and labels are those that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.solver.dragon.photo.answer import Point


@dataclass(frozen=True)
class MoveTile:
    """A tile's four corners, in its photo's pixels and in order round the tile."""

    tile: str
    corners: Sequence[Point]


@dataclass(frozen=True)
class AddTile:
    """A tile that was missed: the index of its photo, and its four corners there."""

    photo: int
    corners: Sequence[Point]


@dataclass(frozen=True)
class RemoveTile:
    """Something that was taken for a tile and is none."""

    tile: str


@dataclass(frozen=True)
class SetLabel:
    """What a connection (counted from 0) shows. For half-pictures, a new label is a new group."""

    tile: str
    connection: int
    label: str


@dataclass(frozen=True)
class MergeGroups:
    """Two groups of half-pictures that are one. The first's label stays."""

    first: str
    second: str


@dataclass(frozen=True)
class PairGroups:
    """Two halves that complete each other; the same label twice for one that meets itself."""

    first: str
    second: str


Correction = MoveTile | AddTile | RemoveTile | SetLabel | MergeGroups | PairGroups
