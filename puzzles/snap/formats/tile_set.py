"""A puzzle from a tile set or piece list, with the options that override its settings."""

import os
from dataclasses import replace
from importlib.resources import files

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snap.formats import places
from tabletop.puzzles.snap.formats.bucas import is_address, parse_address
from tabletop.puzzles.snap.formats.layouts import (
    Stated,
    only_layout,
    read_file_or_address,
    stated_layouts,
)
from tabletop.puzzles.snap.formats.reading import Overrides, Reading, Remark
from tabletop.puzzles.snap.formats.rows import parse_tile_file
from tabletop.puzzles.snap.formats.settings import Reader
from tabletop.puzzles.snap.formats.tile_file import TileFile
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.text import Document, FilePath, as_document

__all__ = [
    "Overrides",
    "Reading",
    "Remark",
    "built_in_set",
    "parse_puzzle",
    "puzzle_text",
    "read_puzzle",
    "read_puzzle_and_layouts",
]


def read_puzzle(
    path: FilePath,
    overrides: Overrides | None = None,
    *,
    lenient: bool = False,
    partial: bool = False,
) -> Reading:
    """Read a tile set or piece list: text, CSV, JSON, a workbook, or an e2.bucas.name address.

    The path `-` is standard input. With `lenient`, segments that disagree with their edges are
    warnings instead of errors. With `partial`, so is having too few tiles for the stated size.
    """
    return parse_puzzle(read_file_or_address(path), overrides, lenient=lenient, partial=partial)


def parse_puzzle(
    text: str | bytes | Document,
    overrides: Overrides | None = None,
    *,
    lenient: bool = False,
    partial: bool = False,
    source: str = "",
) -> Reading:
    """The same as `read_puzzle`, from a file's text or bytes. Errors call the file `source`.

    It opens no file, unless the caller puts a path in `overrides.given`.
    """
    return _read(as_document(text, source), overrides or Overrides(), lenient, partial, None)[0]


def read_puzzle_and_layouts(
    path: FilePath, layout_path: FilePath, overrides: Overrides | None = None
) -> tuple[Reading, list[Layout]]:
    """A puzzle and the layouts in a file. The first gives its size to a set that states none."""
    document, listed = read_file_or_address(path), read_file_or_address(layout_path)
    return _read(document, overrides or Overrides(), False, False, listed)


def built_in_set() -> Puzzle:
    """The project's own 36 tiles, for those who have not typed in theirs."""
    data = files("tabletop.puzzles.snap") / "data" / "dragons.tiles"
    return parse_puzzle(data.read_text(encoding="utf-8")).puzzle


def puzzle_text(puzzle: Puzzle) -> str:
    """The tile set that reads back as this puzzle."""
    settings = (f"{key}: {value}" for key, value in setting_pairs(puzzle))
    return "\n".join([*settings, *map(tile_line, puzzle.tiles)]) + "\n"


def setting_pairs(puzzle: Puzzle) -> list[tuple[str, str]]:
    plain = all(len(label.rstrip("+-")) == 1 for tile in puzzle.tiles for label in tile.edges)
    settings = {
        "size": f"{puzzle.width}x{puzzle.height}",
        "match": None if puzzle.match == "same" and plain else puzzle.match,
        "border": puzzle.border,
        "rotate": None if puzzle.rotate else "no",
        "whole-dragons": "yes" if puzzle.whole_dragons else None,
        "spare": "yes" if puzzle.spare else None,
    }
    return [
        *((key, value) for key, value in settings.items() if value),
        *(("given", places.placement_text(placement)) for placement in puzzle.given),
        *(("forbid", places.join_text(join)) for join in puzzle.forbidden),
        *(("join", places.join_text(join)) for join in puzzle.joins),
        *(("rim", places.edge_text(edge)) for edge in puzzle.rim),
    ]


def tile_file_in(document: Document, overrides: Overrides) -> TileFile:
    """What a document says of its tiles: an address's, or those of a workbook's right sheet."""
    try:
        if is_address(document.text):
            document = Document(parse_address(document.text).tile_set_text(), document.source)
        file, notes = document.parsed(
            lambda sheet: _tile_file_of_sheet(sheet, overrides), lambda file: len(file.tiles) > 1
        )
    except InputError as error:
        raise error.within(document.source) from None
    file.notes += notes
    return file


def _tile_file_of_sheet(sheet: Document, overrides: Overrides) -> TileFile:
    try:
        return parse_tile_file(sheet, overrides)
    except InputError as error:
        raise error.within(sheet.source) from None


def _read(
    document: Document, overrides: Overrides, lenient: bool, partial: bool, listed: Document | None
) -> tuple[Reading, list[Layout]]:
    file = tile_file_in(document, overrides)
    names = places.Names(file.tiles)
    given = _given(overrides, names)
    others = stated_layouts(listed, names) if listed else []
    sizes = [stated.size for stated in [*([given] if given else []), *others]]
    try:
        reader = Reader(file, overrides, lenient=lenient, partial=partial)
        for size in sizes:
            reader.offer_size(size)
        reading = reader.reading(sizes)
    except InputError as error:
        raise error.within(document.source) from None
    if given:
        try:
            reading = _with_given(reading, given.on(reading.puzzle))
        except InputError as error:
            raise error.within(given.source) from None
    return reading, [stated.on(reading.puzzle) for stated in others]


def _given(overrides: Overrides, names: places.Names) -> Stated | None:
    given = overrides.given
    if given is None:
        return None
    if isinstance(given, Layout):
        return Stated((given.width, given.height), given.placements)
    if isinstance(given, (bytes, str, os.PathLike)):
        document = as_document(given) if isinstance(given, bytes) else read_file_or_address(given)
        return only_layout(stated_layouts(document, names), document.source)
    return Stated(None, tuple(given))


def _with_given(reading: Reading, layout: Layout) -> Reading:
    laid = {placement.tile for placement in layout.placements}
    kept = tuple(placement for placement in reading.pinned if placement.tile not in laid)
    puzzle = replace(reading.puzzle, given=kept + layout.placements)
    pinned = tuple(placement for placement in reading.pinned if placement in puzzle.given)
    return replace(reading, puzzle=puzzle, pinned=pinned)
