"""What the records of the table games hold, and the tiles that their set-ups give."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal, cast

import msgspec
from msgspec import Meta

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.game import Value
from tabletop.puzzles.limits import MAX_COORDINATE, MAX_LINE_LENGTH, MAX_NAME_LENGTH, check_limit
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tile_lines import parse_tile
from tabletop.puzzles.snap.components.tiles import BLANK, Placement, Tile, color_of, segment_fault

if TYPE_CHECKING:
    from tabletop.puzzles.snap.rules.puzzle import Puzzle

MAX_TABLE_TILES = 500

_LETTERS = {name.upper(): letter for letter, name in COLOR_NAMES.items()}

Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Rotation = Literal[0, 90, 180, 270]
TileLine = Annotated[str, Meta(max_length=MAX_LINE_LENGTH)]


class TableMove(Value, frozen=True):
    """A tile with its top-left cell and clockwise rotation, perhaps with a gift; or a pass."""

    tile: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    rotation: Rotation | None = None
    give_to: int | None = None
    passes: bool = msgspec.field(default=False, name="pass")

    def __post_init__(self) -> None:
        place = self.tile, self.x, self.y, self.rotation
        if self.passes:
            if place != (None,) * 4 or self.give_to is not None:
                raise InputError("a pass has no other field")
        elif None in place:
            missing = ("tile", "x", "y", "rotation")[place.index(None)]
            raise InputError(
                f"`{missing}` is missing: a move has tile, x, y and rotation, or passes"
            )

    @classmethod
    def laying(cls, at: Placement, give_to: int | None = None) -> "TableMove":
        """The move that lays a tile there."""
        return cls(at.tile, at.x, at.y, cast("Rotation", at.rotation), give_to)

    @property
    def placement(self) -> Placement | None:
        """None for a pass."""
        if self.tile is None or self.x is None or self.y is None or self.rotation is None:
            return None
        return Placement(self.tile, self.x, self.y, self.rotation)


PASS = TableMove(passes=True)


class TableSetup(Value, frozen=True):
    """The shuffled tiles as tile lines, top first."""

    tiles: tuple[TileLine, ...]


class ParadeSetup(TableSetup, frozen=True):
    """The shuffled tiles as tile lines, top first, and each player's color."""

    colors: tuple[str, ...]


def tiles_of(setup: TableSetup, *, at_least: int) -> tuple[Tile, ...]:
    """The tiles of a set-up, for a game whose deal takes `at_least` of them."""
    check_limit(len(setup.tiles), MAX_TABLE_TILES, "tiles in a table game")
    tiles: dict[str, Tile] = {}
    for index, line in enumerate(setup.tiles):
        try:
            tile = _table_tile(line)
            if tile.name in tiles:
                raise InputError(f"two tiles are named {quoted(tile.name)}")
        except InputError as error:
            raise InputError(error.cause, place=f"setup.tiles[{index}]") from None
        tiles[tile.name] = tile
    if len(tiles) < at_least:
        raise InputError(f"too few tiles: the deal takes {at_least}, and there are {len(tiles)}")
    return tuple(tiles.values())


def for_the_table(tiles: Sequence[Tile]) -> tuple[Tile, ...]:
    """The tiles with their colors as letters. A set that only the puzzles can use is refused."""
    check_limit(len(tiles), MAX_TABLE_TILES, "tiles in a table game")
    return tuple(map(_checked, tiles))


def table_tiles_of(puzzle: "Puzzle") -> tuple[Tile, ...]:
    """The same for a puzzle's tiles. Its size and its other settings play no part."""
    tiles = for_the_table(puzzle.tiles)
    if puzzle.match != "same":
        raise InputError(f"the table games match like with like, not by 'match: {puzzle.match}'")
    return tiles


def _checked(typed: Tile) -> Tile:
    tile = replace(typed, edges=tuple(map(_in_letters, typed.edges)))
    if len(tile.edges) != 6:
        raise InputError(f"tile {quoted(tile.name)} is a square; the table games need dominoes")
    for color in map(color_of, tile.edges):
        if color != BLANK and color not in COLOR_NAMES:
            cause = f"tile {quoted(tile.name)} shows {quoted(color)}, not a color such as R, Y or G"
            raise InputError(cause)
    if fault := segment_fault(tile, required=True):
        raise InputError(fault)
    return tile


def _in_letters(label: str) -> str:
    """`red+` as `R+`."""
    color = color_of(label)
    return _LETTERS.get(color.upper(), color) + label[len(color) :]


def parse_colors(words: Sequence[str]) -> tuple[str, ...]:
    """Different colors, as letters, from their letters or names."""
    colors = tuple(_LETTERS.get(word.upper(), word.upper()) for word in map(str.strip, words))
    for index, color in enumerate(colors):
        if color not in COLOR_NAMES:
            raise InputError(f"{quoted(words[index])} is not a color such as R, Y or G")
        if color in colors[:index]:
            raise InputError(f"two players are {COLOR_NAMES[color]}; each needs their own color")
    return colors


@lru_cache(maxsize=MAX_TABLE_TILES)
def _table_tile(line: str) -> Tile:
    return _checked(parse_tile(line))
