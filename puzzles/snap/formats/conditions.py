"""The givens, joins and rim edges that a tile file and its options put on a puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.formats import places
from tabletop.puzzles.snap.formats.reading import Overrides
from tabletop.puzzles.snap.formats.tile_file import TileFile
from tabletop.puzzles.snap.rules.puzzle import (
    Connection,
    Join,
    Puzzle,
    check_connection,
    check_given,
    check_join,
)
from tabletop.puzzles.text import Line

T = TypeVar("T")


def with_conditions(puzzle: Puzzle, file: TileFile, overrides: Overrides) -> Puzzle:
    return replace(
        puzzle,
        given=_given(file, puzzle),
        forbidden=_joins(file, "forbid", overrides.forbid, puzzle),
        joins=_joins(file, "join", overrides.join, puzzle),
        rim=_rim(file, overrides, puzzle),
    )


def _given(file: TileFile, puzzle: Puzzle) -> tuple[Placement, ...]:
    names = places.Names(puzzle.tiles)
    given = {
        puzzle.tiles[i].name: Placement(puzzle.tiles[i].name, i % puzzle.width, i // puzzle.width)
        for i in file.pinned
    }
    for line, text in file.settings.get("given", []):
        with line.blamed():
            placement = places.parse_placement(text, names)
            check_given(placement, puzzle.tile_named)
            if given.setdefault(placement.tile, placement) != placement:
                raise InputError(f"tile {quoted(placement.tile)} is given in two places")
    return tuple(given.values())


def _each(file: TileFile, key: str, options: Iterable[T | str]) -> Iterator[tuple[Line, T | str]]:
    """The file's values of a setting and then the caller's, whose source is the key."""
    yield from file.settings.get(key, [])
    yield from ((Line("", (), key, ""), option) for option in options)


def _joins(
    file: TileFile, key: str, options: Iterable[Join | str], puzzle: Puzzle
) -> tuple[Join, ...]:
    names = places.Names(puzzle.tiles)
    joins = []
    for line, value in _each(file, key, options):
        with line.blamed():
            joins.append(places.parse_join(value, names) if isinstance(value, str) else value)
            check_join(joins[-1], puzzle.tile_named)
    return tuple(dict.fromkeys(joins))


def _rim(file: TileFile, overrides: Overrides, puzzle: Puzzle) -> tuple[Connection, ...]:
    names = places.Names(puzzle.tiles)
    rim: list[Connection] = []
    for line, value in _each(file, "rim", overrides.rim):
        with line.blamed():
            for edge in places.parse_edges(value, names) if isinstance(value, str) else [value]:
                check_connection(edge, puzzle.tile_named)
                rim.append(edge)
    return tuple(dict.fromkeys(rim))
