"""A Dragon King puzzle: tiles, a rectangle, and the options that narrow it down."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_BOARD_SIDE, MAX_LABELS, MAX_TILES, check_limit
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal
from tabletop.puzzles.snap.components.tile_lines import segment_text
from tabletop.puzzles.snap.components.tiles import (
    SHAPES,
    LaidTile,
    Placement,
    Tile,
    check_placement,
    check_tile,
    is_signed,
    opposite,
    segment_fault,
)
from tabletop.puzzles.words import counted

if TYPE_CHECKING:
    from rich.text import Text

Match = Literal["same", "case", "halves", "negated"]
Connection = tuple[str, int]
"""A tile's name, and one of its connections counted from 0."""

LAYOUT_FORMAT = "tabletop.layout/1"
_NONZERO_NUMBER = re.compile(r"-?[1-9]\d*")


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

    def to_json(self) -> dict[str, Any]:
        """The JSON object that `read_layout` reads."""
        board = {"format": LAYOUT_FORMAT, "width": self.width, "height": self.height}
        return board | {"placements": [at.to_json() for at in self.placements]}

    def __repr__(self) -> str:
        return f"<Layout of {counted(len(self.placements), 'tile')} on {self.width}x{self.height}>"


@dataclass(frozen=True)
class Puzzle(Drawable):
    """Tiles of one shape that must fill a rectangle. Labels `a`, `b` match if `mate(a) == b`.

    One that makes no sense raises `InputError`. Givens that clash only make it impossible.
    """

    tiles: tuple[Tile, ...]
    width: int
    height: int
    given: tuple[Placement, ...] = ()
    forbidden: tuple[Join, ...] = ()
    border: str | None = None
    rotate: bool = True
    whole_dragons: bool = False
    match: Match = "same"
    joins: tuple[Join, ...] = ()
    """Edges that must meet."""
    rim: tuple[tuple[str, int], ...] = ()
    """Edges that must lie on the rim, each a tile's name and a connection counted from 0."""
    spare: bool = False
    """Whether tiles may be left out. One that a given, a join or `rim` names may not."""

    def __post_init__(self) -> None:
        check_set(self.tiles)
        check_size(self.width, self.height, self.tiles, spare=self.spare)
        if self.match not in get_args(Match):
            raise InputError(unknown("match", self.match, get_args(Match)))
        if self.border == "":
            raise InputError("the border needs a label")
        if self.whole_dragons:
            for tile in self.tiles:
                if fault := segment_fault(tile, required=True):
                    raise InputError(fault)
        for placement in self.given:
            check_given(placement, self.tile_named)
        for name, count in Counter(placement.tile for placement in self.given).items():
            if count > 1:
                raise InputError(f"tile {quoted(name)} is given {count} times")
        for join in (*self.forbidden, *self.joins):
            check_join(join, self.tile_named)
        for connection in self.rim:
            check_connection(connection, self.tile_named)

    @property
    def sides(self) -> int:
        """Connections on each tile: 6 for dominoes, 4 for squares."""
        return len(self.tiles[0].edges)

    @property
    def tiles_needed(self) -> int:
        """How many tiles fill the rectangle: all of them, unless some are spare."""
        return self.width * self.height // (1 if self.sides == 4 else 2)

    @property
    def join_count(self) -> int:
        """How many pairs of edges meet in a full layout."""
        return self.tiles_needed * self.sides // 2 - self.width - self.height

    @cached_property
    def required_tiles(self) -> frozenset[str]:
        """The names of the tiles that every layout uses."""
        if self.tiles_needed == len(self.tiles):
            return frozenset(self.tile_named)
        joined = (end for join in self.joins for end in (join.first, join.second))
        return frozenset((*(at.tile for at in self.given), *(n for n, _ in (*joined, *self.rim))))

    @cached_property
    def tile_named(self) -> dict[str, Tile]:
        return {tile.name: tile for tile in self.tiles}

    @property
    def given_layout(self) -> Layout:
        """The rectangle with only the given tiles on it."""
        return Layout(self.width, self.height, self.given)

    def in_words(self) -> str:
        """Such as "36 tiles on 9x8", or with spare tiles "36 of 40 tiles on 9x8"."""
        some = f"{self.tiles_needed} of " if self.tiles_needed < len(self.tiles) else ""
        return f"{some}{counted(len(self.tiles), 'tile')} on {self.width}x{self.height}"

    def __repr__(self) -> str:
        return f"<Puzzle of {self.in_words()}>"

    def to_json(self) -> dict[str, Any]:
        """The rectangle, the rules and the tiles, as `dragon show` prints them."""
        tiles = [
            {
                "name": tile.name,
                "edges": list(tile.edges),
                "segments": [segment_text(segment) for segment in tile.segments],
                "tiger": tile.tiger,
            }
            for tile in self.tiles
        ]
        rules = {"border": self.border, "rotate": self.rotate, "match": self.match}
        return {"width": self.width, "height": self.height} | rules | {"tiles": tiles}

    def to_svg(
        self,
        layout: Layout | Sequence[Layout] | None = None,
        *,
        title: str = "",
        marks: Mapping[Placement, str] | None = None,
        first: int | None = None,
        annotated: bool = False,
    ) -> str:
        """A layout as SVG text, or without one a sheet of the tiles with their edges numbered.

        A mark is a short tag before a tile's name. `first` lays only that many of the placements.
        With `annotated`, unseen shapes carry `data-tile`, `data-edge` (from 1) and `data-join`.
        Several layouts make one sheet, to which these options do not apply.
        """
        from tabletop.puzzles.snap.pictures.sheet import layouts_sheet
        from tabletop.puzzles.snap.pictures.svg import layout_drawing, proof_sheet

        if layout is None:
            return proof_sheet(self, title=title, annotated=annotated).to_text()
        if not isinstance(layout, Layout):
            return layouts_sheet(self, layout).to_text()
        if first is not None and first < 0:
            raise InputError(f"a picture shows 0 tiles or more, not {first}")
        shown = Layout(layout.width, layout.height, layout.placements[:first])
        return layout_drawing(self, shown, marks, title=title, annotated=annotated).to_text()

    def tile_to_svg(self, name: str, rotation: int = 0, *, annotated: bool = False) -> str:
        """One loose tile as SVG text, in the colors that it has in this set."""
        from tabletop.puzzles.snap.pictures.svg import tile_drawing

        if name not in self.tile_named:
            raise InputError(unknown("tile", name, self.tile_named))
        check_placement(at := Placement(name, 0, 0, rotation))
        return tile_drawing(self, at, annotated=annotated).to_text()

    def to_terminal(
        self,
        layout: Layout | None = None,
        terminal: Terminal = ANY_TERMINAL,
        *,
        marks: Mapping[Placement, str] | None = None,
        key: bool = True,
    ) -> "Text":
        """The same picture as styled text. With `key`, lines on how to read it follow."""
        from tabletop.puzzles.snap.pictures.terminal import puzzle_picture

        return puzzle_picture(self, layout, marks, terminal, key=key)

    def lay(self, at: Placement) -> LaidTile:
        """The tile that a placement names, at that place."""
        return LaidTile(self.tile_named[at.tile], at)

    def mate(self, label: str) -> str:
        """The one label that may face `label`. No tile need show it."""
        if is_signed(label) or self.match == "same":
            return opposite(label)
        if self.match == "case":
            swapped = label.swapcase()
            return self._other_case.get(label, swapped if swapped.swapcase() == label else label)
        if self.match == "negated":
            if not _NONZERO_NUMBER.fullmatch(label):
                return label
            return label[1:] if label[0] == "-" else "-" + label
        return self._other_half.get(label, label + "?" if _is_half(label) else label)

    @cached_property
    def _other_case(self) -> dict[str, str]:
        """`Cat` meets `cat`, when the set spells it in just those two ways."""
        pairs = case_pairs(label for tile in self.tiles for label in tile.edges)
        return dict(pairs) | {b: a for a, b in pairs}

    @cached_property
    def _other_half(self) -> dict[str, str]:
        groups = halves_by_stem(label for tile in self.tiles for label in tile.edges)
        pairs = [(halves[0], halves[1]) for halves in groups if len(halves) > 1]
        lone = {half: half + "?" for halves in groups for half in halves}
        return lone | dict(pairs) | {b: a for a, b in pairs}


def case_pairs(labels: Iterable[str]) -> list[tuple[str, str]]:
    """The labels that are spelled in exactly two letter cases, the capital first."""
    spellings: dict[str, list[str]] = {}
    for label in sorted(set(labels)):
        spellings.setdefault(label.casefold(), []).append(label)
    return [(group[0], group[1]) for group in spellings.values() if len(group) == 2]


def halves_by_stem(labels: Iterable[str]) -> list[list[str]]:
    """Groups of labels that differ only in their last character, the commonest first.

    Numbers, such as 11 and 12, are halves only in a set that has no others.
    """
    every = Counter(labels)
    halves = list(filter(_is_half, every)) or [n for n in every if n.isdigit() and len(n) > 1]
    by_stem: dict[str, list[str]] = {}
    for label in sorted(halves, key=lambda label: (-every[label], label)):
        by_stem.setdefault(label[:-1], []).append(label)
    return list(by_stem.values())


def cells_covered(tiles: tuple[Tile, ...]) -> int:
    return len(tiles) * len(tiles[0].cells(0, 0, 0))


def check_set(tiles: tuple[Tile, ...]) -> None:
    """Refuse tiles that are not one set: well formed, of one shape, each with its own name."""
    if not tiles:
        raise InputError("there are no tiles")
    check_limit(len(tiles), MAX_TILES, "tiles")
    names: set[str] = set()
    for tile in tiles:
        check_tile(tile)
        if len(tile.edges) != len(tiles[0].edges):
            raise InputError(f"{quoted(tile.name)} and {quoted(tiles[0].name)} differ in shape")
        if tile.name in names:
            raise InputError(f"two tiles are named {quoted(tile.name)}")
        names.add(tile.name)
    check_limit(len({label for tile in tiles for label in tile.edges}), MAX_LABELS, "labels")


def check_board(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise InputError(f"a size must be at least 1x1, not {width}x{height}")
    check_limit(max(width, height), MAX_BOARD_SIDE, "cells on a side")


def check_size(width: int, height: int, tiles: tuple[Tile, ...], *, spare: bool = False) -> None:
    """Refuse a rectangle that the tiles cannot fill, with `spare` by leaving some out."""
    check_board(width, height)
    if spare and width * height < cells_covered(tiles):
        if width * height % cells_covered(tiles[:1]):
            raise InputError(
                f"{width}x{height} has {width * height} cells, but dominoes cover an even number"
            )
    elif width * height != cells_covered(tiles):
        count = f"{len(tiles)} {SHAPES[len(tiles[0].edges)]} tile"
        cover = f"{count} covers" if len(tiles) == 1 else f"{count}s cover"
        raise InputError(
            f"{width}x{height} has {width * height} cells, but {cover} {cells_covered(tiles)}"
        )


def check_given(placement: Placement, tile_named: dict[str, Tile]) -> None:
    if placement.tile not in tile_named:
        raise InputError(unknown("given tile", placement.tile, tile_named))
    check_placement(placement)


def check_connection(connection: Connection, tile_named: dict[str, Tile]) -> None:
    name, number = connection
    if name not in tile_named:
        raise InputError(unknown("tile", name, tile_named))
    sides = len(tile_named[name].edges)
    if not 0 <= number < sides:
        raise InputError(
            f"tile {quoted(name)} has no connection {number + 1}; they run from 1 to {sides}"
        )


def check_join(join: Join, tile_named: dict[str, Tile]) -> None:
    check_connection(join.first, tile_named)
    check_connection(join.second, tile_named)
    if join.first[0] == join.second[0]:
        raise InputError(f"a join is between two tiles, but both are {quoted(join.first[0])}")


def _is_half(label: str) -> bool:
    return len(label) > 1 and not label.isdigit() and not is_signed(label)
