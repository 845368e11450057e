"""Sorting the lines of a tile file into settings, titles, a header and tiles."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap import piece_lists
from tabletop.puzzles.snap.tile_lines import SETTINGS, follows_edges, words_of
from tabletop.puzzles.snap.tile_tables import Header, header_of, tile_of_row
from tabletop.puzzles.snap.tiles import BLANK, SHAPES, Tile
from tabletop.puzzles.text import Document, Line

_REPEATABLE = ("given", "forbid")
_TITLE_KEYS = ("title", "name", "puzzle", "author", "source", "date", "note")
_MOST_TITLES = 10
_LONGEST_ROW = 2_000
_ROWS_TO_SAMPLE = 40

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
    lines = document.lines("\t;,")
    rows = [line for line in lines if not _take_setting(file, line)]
    if len(rows) > MAX_TILES + 2 * _MOST_TITLES:
        check_limit(len(rows), MAX_TILES, "tiles")
    for line in rows:
        with line.blamed():
            check_limit(len(line.text), _LONGEST_ROW, "characters in a row")
    header, rows = _take_header(file, rows)
    file.is_piece_list = not (header and "name" in header.roles) and piece_lists.is_piece_list(rows)
    rows = _without_titles(file, rows, header, lines)
    size_row = rows.pop(0) if rows and piece_lists.is_size_header(rows[0]) else None
    for number, line in enumerate(rows, 1):
        with line.blamed():
            file.tiles.append(_tile_of(file, line, header, number))
        if file.is_piece_list and line.text.endswith(piece_lists.PIN):
            file.pinned.append(number - 1)
    if not rows:
        raise InputError("there are no tiles; a tile is a line such as A1 R.GY.R")
    file.lines = rows
    if size_row and (size := piece_lists.size_of_header(size_row, len(rows))):
        file.settings.setdefault("size", [(size_row, f"{size[0]}x{size[1]}")])
    _check_one_set(file)
    return file


def _take_setting(file: TileFile, line: Line) -> bool:
    first, _, rest = line.text.partition(" ")
    key, value = line.setting() or ("", "")
    if key not in SETTINGS:
        key, value = first.casefold(), rest  # A spreadsheet has the key in a cell of its own.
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
                if not _is_prose(title, _vocabulary(below)):
                    raise title.error(f"this looks like a tile, but the header is on {line.place}")
                file.notes.append(_title_note(title))
            if below and words_of(below[-1].text.casefold())[:1] in (["total"], ["sum"]):
                file.notes.append(f"The total on {below.pop().place} is not read.")
            file.header_order = header.edge_order
            if header.unread:
                file.notes.append(f"Columns not read: {', '.join(map(quoted, header.unread))}.")
            return header, below
    return None, rows


def _without_titles(
    file: TileFile, rows: list[Line], header: Header | None, lines: list[Line]
) -> list[Line]:
    """Prose at the very top is a title. It is always noted, in case it was meant as a tile."""
    count = 0
    while header is None and count < min(len(rows) - 1, _MOST_TITLES):
        line, rest = rows[count], rows[count + 1 :]
        key = (line.setting() or [""])[0]
        if line is not lines[count] or (key and key not in _TITLE_KEYS):
            break
        if not (key or _is_title(file, line, rest)):
            break
        file.notes.append(_title_note(line))
        count += 1
    return rows[count:]


def _is_title(file: TileFile, line: Line, rest: list[Line]) -> bool:
    if file.is_piece_list:
        known = {value for row in rest[:_ROWS_TO_SAMPLE] for value in piece_lists.values_of(row)}
        values = piece_lists.values_of(line)
        return line.text[0].isalpha() and not known.intersection(values[:2])
    if not re.match(r"\D\D+( |$)", line.text) or not _is_prose(line, _vocabulary(rest)):
        return False
    with suppress(InputError):
        tile, last = tile_of_row(line, None, 0), tile_of_row(rest[-1], None, 0)
        words = "".join(tile.edges).istitle() or all(e.istitle() and e[1:] for e in tile.edges)
        return words or len(tile.edges) != len(last.edges)
    return True


def _vocabulary(rows: Sequence[Line]) -> set[str]:
    """The labels of the rows that read as tiles."""
    labels = {BLANK}
    for row in rows[:_ROWS_TO_SAMPLE]:
        with suppress(InputError):
            labels.update(tile_of_row(row, None, 0).edges)
    return labels


def _is_prose(line: Line, labels: set[str]) -> bool:
    """Whether a line has nothing that looks like edges with these labels."""
    words = words_of(line.text)[1:]
    letters = set("".join(label for label in labels if len(label.rstrip("+-")) == 1))
    packed = any(len(word) > 2 and set(word) <= letters and not word.isdigit() for word in words)
    like_tile = [word in labels or follows_edges(word) for word in words]
    mostly = 2 * sum(like_tile) > len(words) and not (len(words) == 1 and words[0].isdigit())
    return not (packed or mostly or "[" in line.text or line.text.casefold().endswith(" tiger"))


def _title_note(line: Line) -> str:
    return f"{line.place.capitalize()}, {quoted(line.text)}, is read as a title."


def _tile_of(file: TileFile, line: Line, header: Header | None, number: int) -> Tile:
    _refuse_misspelled_setting(line)
    try:
        if file.is_piece_list:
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
    close = key and difflib.get_close_matches(key[:40], SETTINGS, cutoff=0.7)
    if close or (key and value.casefold() in ("true", "none")):
        raise line.error(unknown("setting", key, SETTINGS))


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
