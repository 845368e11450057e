"""Sorting the lines of a tile file into settings, titles, a header and tiles."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tile_lines import SETTINGS
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES, Tile
from tabletop.puzzles.snap.formats import notations, piece_lists, preamble
from tabletop.puzzles.snap.formats.headers import Header, with_number_heading
from tabletop.puzzles.snap.formats.listings import listed_lines
from tabletop.puzzles.snap.formats.ornaments import without_ornaments
from tabletop.puzzles.snap.formats.places import parse_size
from tabletop.puzzles.snap.formats.reading import Overrides
from tabletop.puzzles.snap.formats.spreadsheets import (
    copies_in,
    implied_header,
    is_blank_row,
    tile_of_row,
    with_tiles_in_rows,
)
from tabletop.puzzles.snap.formats.tile_file import TileFile, refuse_misspelled_setting
from tabletop.puzzles.snap.formats.top_lines import take_header, take_order_in_comment, take_titles
from tabletop.puzzles.text import Document, Line
from tabletop.puzzles.titles import MOST_TITLES, skipped_note

_LONGEST_ROW = 2_000
_NUMBERED = re.compile(r"#\d")
_LAST_NUMBER = re.compile(r" #\d+$")


def parse_tile_file(document: Document, overrides: Overrides) -> TileFile:
    """What a file says. `overrides` only help to tell what its first lines are."""
    if document.text.lstrip().startswith("<?xml"):
        raise InputError("this is XML, not a tile set with one tile a line")
    file = TileFile()
    lines, file.notes = listed_lines(document) or (with_number_heading(document).lines("\t;,"), [])
    rows = [line for line in without_ornaments(lines) if not file.take_setting(line)]
    rows = with_tiles_in_rows(_without_numbered_comments(file, rows))
    _check_limits(rows)
    header, rows = take_header(file, rows, has_order=bool(overrides.edge_order))
    file.is_piece_list = not (header and "name" in header.roles) and piece_lists.is_piece_list(rows)
    is_one_order = header is not None and len(header.roles) == len(header.edge_order or "")
    if (header is None or is_one_order) and (plain := notations.rewritten(rows)):
        header, rows = None, plain.rows
        file.is_piece_list, file.shape = plain.is_piece_list, plain.shape
        file.notes.append(plain.note)
        _check_limits(rows)
    numbers, rows = take_titles(file, rows, has_header=header is not None)
    _take_tiles(file, rows, header)
    if numbers:
        _take_numbers(file, numbers)
    elif file.is_piece_list and header is None and not file.shape:
        _take_header_of_four(file, overrides)
    _check_one_set(file)
    if file.is_piece_list and _is_a_layout(file.tiles):
        raise InputError("this is a layout, which goes after the tile set")
    if file.header_order is None and len(file.tiles[0].edges) == 4:
        take_order_in_comment(file, document)
    return file


def _check_limits(rows: list[Line]) -> None:
    if len(rows) > MAX_TILES + 2 * MOST_TITLES:
        check_limit(len(rows), MAX_TILES, "tiles")
    for line in rows:
        with line.blamed():
            check_limit(len(line.text), _LONGEST_ROW, "characters in a row")


def _without_numbered_comments(file: TileFile, rows: list[Line]) -> list[Line]:
    """The shared reader keeps `#2`, as part of a name. Unless the tiles are so named, it is not."""
    numbered = [row for row in rows if _NUMBERED.match(row.text)]
    if numbered and 2 * len(numbered) <= len(rows):
        file.notes += [skipped_note(row, "a comment") for row in numbered[:MOST_TITLES]]
        rows = [row for row in rows if not _NUMBERED.match(row.text)]
    return [_without_last_number(row) for row in rows]


def _without_last_number(row: Line) -> Line:
    text = _LAST_NUMBER.sub("", row.text)
    return row if len(row.cells) > 1 else replace(row, text=text, cells=(text,))


def _take_tiles(file: TileFile, rows: list[Line], header: Header | None) -> None:
    if not rows:
        raise InputError("there are no tiles; a tile is a line such as A1 R.GY.R")
    if not (header or file.is_piece_list):
        header = implied_header(rows)
    for line in rows:
        with line.blamed():
            tile = _tile_of(file, line, header, len(file.tiles) + 1)
            copies = copies_in(line, header)
            check_limit(len(file.tiles) + copies - 1, MAX_TILES + MOST_TITLES, "tiles")
        if file.is_piece_list and line.text.endswith(piece_lists.PIN):
            file.pinned.append(len(file.tiles))
        file.tiles += [
            tile,
            *(replace(tile, name=f"{tile.name}#{n + 1}") for n in range(1, copies)),
        ]
        file.lines += [line] * copies
    if header:
        _note_blank_rows(file, [row for row in rows if is_blank_row(row, header)])


def _tile_of(file: TileFile, line: Line, header: Header | None, number: int) -> Tile:
    refuse_misspelled_setting(line)
    try:
        by_column = header and line.width > 1 and not line.text.endswith(piece_lists.PIN)
        if file.is_piece_list and not by_column:
            return piece_lists.piece_of(line, number)
        return tile_of_row(line, header, number)
    except InputError:
        key = (line.setting() or [""])[0]
        if key.replace("-", "").isalpha() and len(key) > 2:
            raise InputError(unknown("setting", key, SETTINGS)) from None
        raise


def _note_blank_rows(file: TileFile, rows: list[Line]) -> None:
    """In a set with no other blank, such a row is more likely a remark, or not yet filled in."""
    if rows and not any(BLANK in t.edges and set(t.edges) != {BLANK} for t in file.tiles):
        raise rows[0].error(
            f"{quoted(rows[0].text)} has no edges; for a blank tile, put '.' in each edge's cell"
        )
    file.notes += [
        skipped_note(row, "a tile that is blank all round") for row in rows[:MOST_TITLES]
    ]


def _take_numbers(file: TileFile, lines: list[Line]) -> None:
    line, size = preamble.size_stated(lines, [tile.edges for tile in file.tiles])
    if size:
        file.settings.setdefault("size", [(line, f"{size[0]}x{size[1]}")])
    if len(lines) > 1 or len(re.findall(r"(?<![.\d])\d", line.text)) > 2 or line.text == "0":
        said = " / ".join(line.text for line in lines)
        board = f"the size, {size[0]}x{size[1]}, and " if size else ""
        file.notes.append(
            f"The header {quoted(said)} is read as {board}counts that are not needed."
        )


def _take_header_of_four(file: TileFile, overrides: Overrides) -> None:
    size = overrides.size
    if not size and (stated := file.setting("size")):
        with suppress(InputError):
            size = parse_size(stated[1])
    if overrides.spare or file.setting("spare") or file.pinned:
        return
    line, edges = file.lines[0], [tile.edges for tile in file.tiles]
    is_header, size = preamble.first_piece_as_header(line, edges, math.prod(size) if size else None)
    if is_header:
        file.tiles = [replace(tile, name=str(n)) for n, tile in enumerate(file.tiles[1:], 1)]
        del file.lines[0]
        file.notes.append(skipped_note(line, "a header, and not as a piece"))
        if size:
            file.settings.setdefault("size", [(line, f"{size[0]}x{size[1]}")])


def _is_a_layout(pieces: list[Tile]) -> bool:
    """Whether the four values are a name, x, y and a rotation."""
    names, turns = ({piece.edges[column] for piece in pieces} for column in (0, 3))
    return len(names) == len(pieces) > 1 and {"0"} != turns <= {"0", "90", "180", "270"}


def _check_one_set(file: TileFile) -> None:
    shapes = Counter(len(tile.edges) for tile in file.tiles if not _is_bare_tiger(tile))
    sides = shapes.most_common(1)[0][0] if shapes else len(file.tiles[0].edges)
    first_lines: dict[str, Line] = {}
    for index, (tile, line) in enumerate(zip(file.tiles, file.lines, strict=True)):
        if _is_bare_tiger(tile):
            file.tiles[index] = replace(tile, edges=(BLANK,) * sides)
        elif len(tile.edges) != sides:
            raise line.error(
                f"tile {quoted(tile.name)} has {len(tile.edges)} edges, but this is a set of "
                f"{SHAPES[sides]} tiles, which have {sides}"
            )
        if first := first_lines.get(tile.name):
            raise line.error(f"the name {quoted(tile.name)} is already used on {first.place}")
        first_lines[tile.name] = line


def _is_bare_tiger(tile: Tile) -> bool:
    """`T1 tiger` has the shape of its set."""
    return tile.tiger and tile.edges == (BLANK,) * 6
