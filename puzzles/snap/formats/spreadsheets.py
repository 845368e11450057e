"""Tiles from the rows of a spreadsheet, with or without a header."""

import re
from collections.abc import Sequence

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.sheets import without_comment
from tabletop.puzzles.snap.components.tile_lines import (
    build_tile,
    count_edges,
    follows_edges,
    is_lone_label,
    is_packed,
    label_of_words,
    named_tile,
    tile_as_typed,
    words_of,
)
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES, Tile
from tabletop.puzzles.snap.formats.edge_order import order_of
from tabletop.puzzles.snap.formats.headers import Header, cells_of, headings_of
from tabletop.puzzles.text import Line, parse_integer, parse_yes_no


def with_tiles_in_rows(rows: list[Line]) -> list[Line]:
    """A table that has a tile in each column, and ends with a row for each side, turned over."""
    table = [headings_of(row) or [""] for row in rows[-5:]]
    sides = [cells[0].removesuffix(":") for cells in table[-4:]]
    width = max(map(len, table), default=0)
    if not (order_of(sides) and all(len(side) > 1 for side in sides)) or width < 5 or rows[7:]:
        return rows
    has_names = len(table) == 5 and len(table[0]) == width
    table = [["name", *table[0][1:]], *table[1:]] if has_names else table[-4:]
    columns = [tuple(c[i] if i < len(c) else "" for c in table) for i in range(width)]
    return rows[: -len(table)] + [
        Line(" ".join(filter(None, cells)), cells, rows[0].source, f"column {number}", len(cells))
        for number, cells in enumerate(columns, 1)
    ]


def copies_in(line: Line, header: Header | None) -> int:
    """How many tiles a row stands for."""
    typed = dict(zip(header.roles, headings_of(line), strict=False)) if header else {}
    copies = parse_integer(typed.get("copies") or "1", "the copies")
    if copies < 1:
        raise InputError("a tile needs at least one copy; leave it out to have none")
    check_limit(copies, MAX_TILES, "tiles")
    return copies


def implied_header(rows: Sequence[Line]) -> Header | None:
    """The columns of a table that has a name, then one edge in each, with blanks left empty."""
    sides = max(len(row.cells) for row in rows) - 1
    labels = [cell for row in rows for cell in row.cells[1:] if cell.casefold() != "tiger"]
    if sides not in SHAPES or "" not in labels or not all(row.cells[0] for row in rows):
        return None
    if any(label and (follows_edges(label) or not is_lone_label(label)) for label in labels):
        return None
    columns = ("name", *"123456"[:sides])
    return Header(columns, columns)


def tile_of_row(line: Line, header: Header | None, number: int) -> Tile:
    """The tile of a line or a row. Under a header with no names, it is named by `number`."""
    cells = cells_of(line)
    if header and len(cells) == 1 and _has_a_word_for_each_column(line, header):
        cells = words_of(line.text)
    if header and (len(cells) > 1 or is_blank_row(line, header)):
        cells = line.saved[: len(cells)] if len(line.cells) > 1 and line.saved else cells
        return _under_header(cells, max(len(cells), line.width), header, number)
    while len(cells) > 1 and not cells[0]:
        cells = cells[1:]
    name, *rest = cells
    words = words_of(" ".join(rest))
    only_between_segments = " " in name and len(words) < 4 and all(map(follows_edges, words))
    if not words or "[" in name or (only_between_segments and len(words[0]) < 4):
        return tile_as_typed(line.text)
    first = next(cell for cell in rest if cell)
    if "[" in first or " " in first or is_packed(words) or len(words) == 1:
        return named_tile(name, " ".join(rest))
    spread = [word for cell in rest for word in words_of(cell) or [BLANK]]
    count = count_edges(spread)
    return build_tile(name, spread[:count], spread[count:])


def is_blank_row(line: Line, header: Header) -> bool:
    """Whether a row has a name, and an empty cell for each edge."""
    columns = header.edge_columns
    is_name = len(words_of(line.text)) < 3 and not re.search(r"[.\[]| tiger", line.text.casefold())
    return bool(columns) and is_name and len(line.cells) <= min(columns) < max(columns) < line.width


def _has_a_word_for_each_column(line: Line, header: Header) -> bool:
    words = words_of(line.text)
    if len(words) != len(header.roles) or re.search(r'[\["]', line.text):
        return False
    return bool(header.edge_columns) and all(is_lone_label(words[i]) for i in header.edge_columns)


def _under_header(cells: Sequence[str], width: int, header: Header, number: int) -> Tile:
    def column(*roles: str) -> list[str]:
        return [cell for cell, role in zip(padded, header.roles, strict=False) if role in roles]

    padded = [*cells, *[""] * (len(header.roles) - len(cells))]
    names = column("name") or [padded[0] if not header.roles[0] else str(number)]
    padded = [without_comment(cell) if " #" in cell else cell for cell in padded]
    after = " ".join([*column("segments"), *padded[len(header.roles) :]])
    if any(_says_tiger(cell) for cell in column("tiger")):
        after += " tiger"
    if len(header.edge_columns) not in SHAPES:
        return named_tile(names[0], " ".join([*column("edges"), after]))
    labels = [label_of_words(" ".join(column(role))) for role in header.edge_roles]
    if "tiger" in map(str.casefold, labels) and sum(map(bool, labels)) == 1:
        labels, after = [""] * len(labels), after + " tiger"
    elif all(cells) and "tiger" not in after:
        # A row that just stops has lost an edge; one that has blanks leaves cells empty for them.
        labels = [e for e, index in zip(labels, header.edge_columns, strict=True) if index < width]
    return build_tile(names[0], [label or BLANK for label in labels], words_of(after))


def _says_tiger(cell: str) -> bool:
    return cell.casefold() in ("tiger", "x") or (bool(cell) and parse_yes_no(cell, "tiger"))
