"""A puzzle from a tile set or piece list, with the options that override its settings."""

from dataclasses import replace
from importlib.resources import files

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snap.formats import layouts
from tabletop.puzzles.snap.formats.rows import parse_tile_file
from tabletop.puzzles.snap.formats.settings import Overrides, Reader, Reading
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.text import Document, FilePath, read_document

__all__ = [
    "Overrides",
    "Reading",
    "built_in_set",
    "parse_puzzle",
    "puzzle_text",
    "read_puzzle",
    "read_puzzle_and_layout",
]


def read_puzzle(
    path: FilePath, overrides: Overrides | None = None, *, lenient: bool = False
) -> Reading:
    """Read a tile set (text, CSV or TSV) or a piece list. The path `-` is standard input.

    With `lenient`, segments that disagree with their edges are warnings instead of errors.
    """
    return parse_puzzle(read_document(path), overrides, lenient=lenient)


def parse_puzzle(
    text: str | Document, overrides: Overrides | None = None, *, lenient: bool = False
) -> Reading:
    """The same as `read_puzzle`, from the text itself."""
    document = Document(text) if isinstance(text, str) else text
    return _read(document, overrides or Overrides(), lenient, None)[0]


def read_puzzle_and_layout(
    path: FilePath, layout_path: FilePath, overrides: Overrides
) -> tuple[Reading, Layout]:
    """A puzzle and a layout of it, whose size serves when the set states none."""
    reading, layout = _read(read_document(path), overrides, False, read_document(layout_path))
    assert layout is not None
    return reading, layout


def built_in_set() -> Puzzle:
    """The project's own 36 tiles, for those who have not typed in theirs."""
    data = files("tabletop.puzzles.snap") / "data" / "dragons.tiles"
    return parse_puzzle(data.read_text(encoding="utf-8")).puzzle


def puzzle_text(puzzle: Puzzle) -> str:
    """The tile set that reads back as this puzzle."""
    plain = all(len(label.rstrip("+-")) == 1 for tile in puzzle.tiles for label in tile.edges)
    settings = {
        "size": f"{puzzle.width}x{puzzle.height}",
        "match": None if puzzle.match == "same" and plain else puzzle.match,
        "border": puzzle.border,
        "rotate": None if puzzle.rotate else "no",
        "whole-dragons": "yes" if puzzle.whole_dragons else None,
    }
    lines = [f"{key}: {value}" for key, value in settings.items() if value]
    lines += [f"given: {layouts.placement_text(placement)}" for placement in puzzle.given]
    lines += [f"forbid: {layouts.join_text(join)}" for join in puzzle.forbidden]
    return "\n".join([*lines, *map(tile_line, puzzle.tiles)]) + "\n"


def _read(
    document: Document, overrides: Overrides, lenient: bool, layout_file: Document | None
) -> tuple[Reading, Layout | None]:
    given_file = None if overrides.given is None else read_document(overrides.given)
    try:
        reader = Reader(parse_tile_file(document), overrides, lenient)
        given = reader.layout(given_file) if given_file else None
        layout = reader.layout(layout_file) if layout_file else None
        reading = reader.reading()
    except InputError as error:
        raise error.within(document.source) from None
    try:
        return (_with_given(reading, given) if given else reading), layout
    except InputError as error:
        raise error.within(given_file.source if given_file else "") from None


def _with_given(reading: Reading, layout: Layout) -> Reading:
    laid = {placement.tile for placement in layout.placements}
    kept = tuple(placement for placement in reading.pinned if placement.tile not in laid)
    puzzle = replace(reading.puzzle, given=kept + layout.placements)
    pinned = tuple(placement for placement in reading.pinned if placement in puzzle.given)
    return replace(reading, puzzle=puzzle, pinned=pinned)
