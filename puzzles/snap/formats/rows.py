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
from tabletop.puzzles.snap.formats import notations, piece_lists, preamble, strays
from tabletop.puzzles.snap.formats.edge_order import CLOCKWISE
from tabletop.puzzles.snap.formats.frames import Size
from tabletop.puzzles.snap.formats.headers import Header, headings_of, with_number_heading
from tabletop.puzzles.snap.formats.listings import listed_lines
from tabletop.puzzles.snap.formats.order_remarks import take_order_in_comment
from tabletop.puzzles.snap.formats.ornaments import without_ornaments
from tabletop.puzzles.snap.formats.places import parse_size
from tabletop.puzzles.snap.formats.reading import Overrides
from tabletop.puzzles.snap.formats.size_lines import with_plain_size
from tabletop.puzzles.snap.formats.spreadsheets import (
    copies_in,
    implied_header,
    is_blank_row,
    tile_of_row,
    with_tiles_in_rows,
)
from tabletop.puzzles.snap.formats.tile_file import TileFile, refuse_misspelled_setting
from tabletop.puzzles.snap.formats.top_lines import take_header, take_titles
from tabletop.puzzles.text import Document, Line
from tabletop.puzzles.titles import MOST_TITLES, is_prose, skipped_note
from tabletop.puzzles.typed_json import with_prose_as_comments

_LONGEST_ROW = 2_000
_NUMBERED = re.compile(r"#\d")
_LAST_NUMBER = re.compile(r" #\d+$")


def parse_tile_file(document: Document, overrides: Overrides) -> TileFile:
    """What a file says. `overrides` only help to tell what its first lines are."""
    if document.text.lstrip().startswith("<?xml"):
        raise InputError("this is XML, not a tile set with one tile a line")
    file, document = TileFile(), with_prose_as_comments(document)
    lines, file.notes = listed_lines(document) or (with_number_heading(document).lines("\t;,"), [])
    rows = [line for line in without_ornaments(lines) if not file.take_setting(line)]
    rows = with_tiles_in_rows(_without_numbered_comments(file, rows))
    _check_limits(rows)
    if strays.is_end_mark(rows):
        file.notes.append(skipped_note(rows.pop(), "the end of the list"))
    rows, notes = with_plain_size(rows)
    file.notes += notes
    header, rows = take_header(file, rows, has_order=bool(overrides.edge_order))
    file.is_piece_list = not (header and "name" in header.roles) and piece_lists.is_piece_list(rows)
    is_one_order = header is not None and len(header.roles) == len(header.edge_order or "")
    plain = notations.rewritten(rows) if header is None or is_one_order else None
    if plain:
        header, rows = None, plain.rows
        file.is_piece_list, file.shape = plain.is_piece_list, plain.shape
        file.notes.append(plain.note)
        _check_limits(rows)
    numbers, rows = take_titles(file, rows, has_header=header is not None)
    if plain and plain.names_its_sides:
        file.header_order = CLOCKWISE
    header = header and _with_real_copies(file, header, rows, overrides)
    _take_tiles(file, rows, header)
    is_named_list = not (header or file.is_piece_list or _has_spares(file, overrides))
    if is_named_list and strays.counts_the_columns(file.tiles, _stated_size(file, overrides)):
        del file.tiles[0]
        file.notes.append(skipped_note(file.lines.pop(0), "a header, and not as a tile"))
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


def _with_real_copies(
    file: TileFile, header: Header, rows: list[Line], overrides: Overrides
) -> Header:
    """A column of copies means something else if it has no numbers, or the rows fill the size."""
    if "copies" not in header.roles:
        return header
    column = header.roles.index("copies")
    cells = {cell for row in rows for cell in headings_of(row)[column : column + 1] if cell}
    area = len(rows) * (2 if len(header.edge_columns) == 6 else 1)
    size = None if _has_spares(file, overrides) else _stated_size(file, overrides)
    is_full = size is not None and math.prod(size) == area and cells != {"1"}
    if any(cell[0].isdigit() for cell in cells) and not is_full:
        return header
    file.notes.append(f"The column {quoted(header.words[column])} is not read.")
    return replace(header, roles=tuple("unread" if r == "copies" else r for r in header.roles))


def _has_spares(file: TileFile, overrides: Overrides) -> bool:
    return bool(overrides.spare or file.setting("spare"))


def _stated_size(file: TileFile, overrides: Overrides) -> Size | None:
    if not overrides.size and (stated := file.setting("size")):
        with suppress(InputError):
            return parse_size(stated[1])
    return overrides.size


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
    if len(file.tiles) > len(rows):
        file.notes.append(f"With their copies, the {len(rows)} rows make {len(file.tiles)} tiles.")
    if header:
        _note_blank_rows(file, [row for row in rows if is_blank_row(row, header)])


def _tile_of(file: TileFile, line: Line, header: Header | None, number: int) -> Tile:
    refuse_misspelled_setting(line)
    try:
        by_column = header and line.width > 1 and not line.text.endswith(piece_lists.PIN)
        if file.is_piece_list and not by_column:
            return piece_lists.piece_of(line, number)
        return tile_of_row(line, header, number)
    except InputError as error:
        key = (line.setting() or [""])[0]
        if key.replace("-", "").isalpha() and len(key) > 2:
            raise InputError(unknown("setting", key, SETTINGS)) from None
        raise InputError(error.cause + _cure(line, is_piece=file.is_piece_list)) from None


def _cure(line: Line, *, is_piece: bool) -> str:
    """What to do about a line that is no tile, if its look gives a clue."""
    last = line.cells[-1]
    if len(line.cells) == 2 and last.isdigit() and len(last) < 4:
        return "; a spreadsheet may have dropped its leading zeros"
    is_remark = (is_prose(line) and line.text.split()[-1][1:].islower()) or "=" in line.text
    return "; if it is no tile, put # before it" * (is_piece or is_remark)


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
    size = _stated_size(file, overrides)
    if _has_spares(file, overrides) or file.pinned:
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
