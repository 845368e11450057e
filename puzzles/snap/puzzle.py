"""A Dragon King puzzle: tiles, a rectangle, and the options that narrow it down."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tabletop.puzzles.snap.tiles import Placement, Tile, is_signed, opposite

Match = Literal["same", "case", "halves", "negated"]


@dataclass(frozen=True)
class Join:
    """Two connections that meet, each a tile's name and a connection counted from 0."""

    first: tuple[str, int]
    second: tuple[str, int]


@dataclass(frozen=True)
class Layout:
    """Tiles laid on a rectangle; all of them, or only some."""

    width: int
    height: int
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class Puzzle:
    """Tiles of one shape that must fill a rectangle. Labels `a`, `b` match if `mate(a) == b`."""

    tiles: tuple[Tile, ...]
    width: int
    height: int
    given: tuple[Placement, ...] = ()
    forbidden: tuple[Join, ...] = ()
    border: str | None = None
    rotate: bool = True
    whole_dragons: bool = False
    match: Match = "same"

    @property
    def sides(self) -> int:
        """Connections on each tile: 6 for dominoes, 4 for squares."""
        return len(self.tiles[0].edges)

    @cached_property
    def tile_named(self) -> dict[str, Tile]:
        return {tile.name: tile for tile in self.tiles}

    def mate(self, label: str) -> str:
        """The one label that may face `label`. No tile need show it."""
        if is_signed(label) or self.match == "same":
            return opposite(label)
        if self.match == "case":
            return label.swapcase()
        if self.match == "negated":
            return label if label == "0" else label[1:] if label[0] == "-" else "-" + label
        return label if not _is_half(label) else self._other_half.get(label, label + "?")

    @cached_property
    def _other_half(self) -> dict[str, str]:
        by_stem: dict[str, set[str]] = {}
        for tile in self.tiles:
            for label in filter(_is_half, tile.edges):
                by_stem.setdefault(label[:-1], set()).add(label)
        pairs = [sorted(halves) for halves in by_stem.values() if len(halves) == 2]
        return dict(pairs) | {b: a for a, b in pairs}


def _is_half(label: str) -> bool:
    return len(label) > 1 and not label.isdigit() and not is_signed(label)
