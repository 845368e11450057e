"""Sorting the lines of a tile file into settings, titles, a header and tiles."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tile_lines import SETTINGS, words_of
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES, Tile
from tabletop.puzzles.snap.formats import piece_lists, titles
from tabletop.puzzles.snap.formats.edge_order import named_edge_order
from tabletop.puzzles.snap.formats.spreadsheets import (
    Header,
    header_of,
    implied_header,
    tile_of_row,
    with_number_heading,
)
from tabletop.puzzles.text import Document, Line, setting_key

_REPEATABLE = ("given", "forbid")
_TITLE_KEYS = ("title", "name", "puzzle", "author", "source", "date", "note")
_MOST_TITLES = 10
_LONGEST_ROW = 2_000
_BARE_SETTING = re.compile(
    f"({'|'.join(SETTINGS).replace('-', '[ _-]')})(?: (.*))?", re.IGNORECASE | re.ASCII
)
_NUMBERED = re.compile(r"#\d")
_LAST_NUMBER = re.compile(r" #\d+$")

Setting = tuple[Line, str]
"""A line, and the value that it gives."""


@dataclass
class TileFile:
    """What a file says, before any option or reading is applied."""

    tiles: list[Tile] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """Where each tile was typed."""
    settings: dict[str, list[Setting]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_piece_list: bool = False
    pinned: list[int] = field(default_factory=list)
    """The positions of the pieces marked `@`."""
    header_order: str | None = None
    """The order of a square's sides, when a header row names them."""

    def setting(self, key: str) -> Setting | None:
        return self.settings[key][0] if key in self.settings else None


def parse_tile_file(document: Document) -> TileFile:
    if document.is_json or document.text.lstrip().startswith("<?xml"):
        kind = "JSON" if document.is_json else "XML"
        raise InputError(f"this is {kind}, not a tile set with one tile a line")
    file = TileFile()
    lines = with_number_heading(document).lines("\t;,")
    rows = _without_numbered_comments(file, [row for row in lines if not _take_setting(file, row)])
    _check_limits(rows)
    header, rows = _take_header(file, rows)
    file.is_piece_list = not (header and "name" in header.roles) and piece_lists.is_piece_list(rows)
    if header is None:
        rows = _without_titles(file, rows, lines)
    size_row = rows.pop(0) if rows and piece_lists.is_size_header(rows[0]) else None
    _take_tiles(file, rows, header)
    if size_row and (size := piece_lists.size_of_header(size_row, len(rows))):
        file.settings.setdefault("size", [(size_row, f"{size[0]}x{size[1]}")])
    _check_one_set(file)
    return file


def _check_limits(rows: list[Line]) -> None:
    if len(rows) > MAX_TILES + 2 * _MOST_TITLES:
        check_limit(len(rows), MAX_TILES, "tiles")
    for line in rows:
        with line.blamed():
            check_limit(len(line.text), _LONGEST_ROW, "characters in a row")


def _without_numbered_comments(file: TileFile, rows: list[Line]) -> list[Line]:
    """The shared reader keeps `#2`, as part of a name. Unless the tiles are so named, it is not."""
    numbered = [row for row in rows if _NUMBERED.match(row.text)]
    if numbered and 2 * len(numbered) <= len(rows):
        file.notes += [_read_as(row, "a comment") for row in numbered[:_MOST_TITLES]]
        rows = [row for row in rows if not _NUMBERED.match(row.text)]
    return [_without_last_number(row) for row in rows]


def _without_last_number(row: Line) -> Line:
    text = _LAST_NUMBER.sub("", row.text)
    return row if len(row.cells) > 1 else replace(row, text=text, cells=(text,))


def _take_setting(file: TileFile, line: Line) -> bool:
    key, value = line.setting() or ("", "")
    # A spreadsheet has the key in a cell of its own, with no colon.
    if key not in SETTINGS and (bare := _BARE_SETTING.fullmatch(line.text)):
        key, value = setting_key(bare[1]), bare[2] or ""
    if key not in SETTINGS:
        return False
    earlier = file.settings.setdefault(key, [])
    if not value:
        raise line.error(f"{key} has no value")
    if earlier and key not in _REPEATABLE and earlier[0][1] != value:
        raise line.error(f"{key} is already set on {earlier[0][0].place}")
    earlier.append((line, value))
    return True


def _take_header(file: TileFile, rows: list[Line]) -> tuple[Header | None, list[Line]]:
    """The header row, and the rows under it. Whatever is above it is a title, or an error."""
    for index, line in enumerate(rows[:_MOST_TITLES]):
        if header := header_of(line):
            below = [row for row in rows[index + 1 :] if row.text != line.text]
            for title in rows[:index]:
                _refuse_misspelled_setting(title)
                if not titles.is_prose(title, below):
                    raise title.error(f"this looks like a tile, but the header is on {line.place}")
                file.notes.append(_read_as(title, "a title"))
            if below and words_of(below[-1].text.casefold())[:1] in (["total"], ["sum"]):
                file.notes.append(f"The total on {below.pop().place} is not read.")
            file.header_order = header.edge_order
            if header.unread:
                file.notes.append(f"Columns not read: {', '.join(map(quoted, header.unread))}.")
            return header, below
    return None, rows


def _without_titles(file: TileFile, rows: list[Line], lines: list[Line]) -> list[Line]:
    """Prose above all else is a title. It is always noted, in case it was meant as a tile."""
    settings = {line.place for found in file.settings.values() for line, _ in found}
    places = (line.place for line in lines[:_MOST_TITLES])
    top = set(takewhile(lambda place: place not in settings, places))
    is_title = titles.is_title_of_pieces if file.is_piece_list else titles.is_title_of_tiles
    while len(rows) > 1 and rows[0].place in top:
        line, rest = rows[0], rows[1:]
        key = (line.setting() or [""])[0]
        if not (key in _TITLE_KEYS if key else is_title(line, rest)):
            break
        if " " not in line.text and _is_near_a_setting(line.text):
            raise line.error(unknown("setting", line.text, SETTINGS))
        if order := named_edge_order(line.text):
            file.header_order = order
        else:
            file.notes.append(_read_as(line, "a title"))
        rows = rest
    return rows


def _read_as(line: Line, kind: str) -> str:
    return f"{line.place.capitalize()}, {quoted(line.text)}, is read as {kind}."


def _take_tiles(file: TileFile, rows: list[Line], header: Header | None) -> None:
    if not rows:
        raise InputError("there are no tiles; a tile is a line such as A1 R.GY.R")
    if not (header or file.is_piece_list):
        header = implied_header(rows)
    file.lines = rows
    for number, line in enumerate(rows, 1):
        with line.blamed():
            file.tiles.append(_tile_of(file, line, header, number))
        if file.is_piece_list and line.text.endswith(piece_lists.PIN):
            file.pinned.append(number - 1)


def _tile_of(file: TileFile, line: Line, header: Header | None, number: int) -> Tile:
    _refuse_misspelled_setting(line)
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


def _refuse_misspelled_setting(line: Line) -> None:
    """`rotat: true` would otherwise read as a square with edges t, r, u and e."""
    key, value = line.setting() or ("", "")
    if key and (_is_near_a_setting(key) or value.casefold() in ("true", "none")):
        raise line.error(unknown("setting", key, SETTINGS))


def _is_near_a_setting(word: str) -> bool:
    return bool(difflib.get_close_matches(word[:40].casefold(), SETTINGS, cutoff=0.7))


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
        if (first := first_lines.setdefault(tile.name, line)) is not line:
            raise line.error(f"the name {quoted(tile.name)} is already used on {first.place}")


def _is_bare_tiger(tile: Tile) -> bool:
    """`T1 tiger` has the shape of its set."""
    return tile.tiger and tile.edges == (BLANK,) * 6
