"""Tiles from the rows of a spreadsheet, with or without a header."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import (
    build_tile,
    count_edges,
    follows_edges,
    is_lone_label,
    is_packed,
    named_tile,
    tile_as_typed,
    words_of,
)
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES, Tile
from tabletop.puzzles.snap.formats.edge_order import CLOCKWISE
from tabletop.puzzles.text import Document, Line, parse_yes_no

_MOST_COLUMNS = 100
_MOST_HEADINGS_TO_TRY = 10
_NUMBER_HEADING = re.compile(r'^"?#"?(?=(([,;\t]).*)\n(.*))', re.MULTILINE)
_SIDES = {
    "T": "top|north|up|oben|haut|arriba|boven",
    "R": "right|east|rechts|droite|derecha",
    "B": "bottom|south|down|unten|bas|abajo|onder",
    "L": "left|west|links|gauche|izquierda",
}
_ROLES = {
    "name": r"(tile|piece|card) ?(name|id|no|number)?|name|id|no|nr|number",
    "edges": r"(edge|side|connection|colou?r|label)s?( clockwise)?",
    "segments": r"(seg|segment|dragon)s? ?\d?",
    "tiger": r"tiger",
    **{side: rf"({words})( edge| side)?" for side, words in _SIDES.items()},
    **{str(n): rf"(e|edge|c|connection|side) ?{n}" for n in range(1, 7)},
}
# These could as well be a tile's labels, so they count only beside a column of names.
_INITIALS = dict(zip("trblnesw123456", CLOCKWISE * 2 + "123456", strict=True))


@dataclass(frozen=True)
class Header:
    """A header row: its words, and the role of each column (empty for one that is not read)."""

    words: tuple[str, ...]
    roles: tuple[str, ...]

    @property
    def edge_order(self) -> str | None:
        """The order of a square's columns, when they are named by side."""
        order = "".join(role for role in self.roles if role in _SIDES)
        return order if sorted(order) == sorted(CLOCKWISE) else None

    @property
    def edge_columns(self) -> list[int]:
        """The columns that hold one edge each: by number, or else as they stand."""
        numbered = sorted((role, i) for i, role in enumerate(self.roles) if role.isdigit())
        sides = [i for i, role in enumerate(self.roles) if role in _SIDES]
        return sides if self.edge_order else [i for _, i in numbered]

    @property
    def unread(self) -> list[str]:
        """The columns that say nothing about a tile. Without one of names, the first holds them."""
        pairs = list(zip(self.words, self.roles, strict=True))["name" not in self.roles :]
        return [word for word, role in pairs if word and not role]


def header_of(line: Line) -> Header | None:
    """The header that a line is, if it is one."""
    words = cells_of(line) if len(cells_of(line)) > 1 else words_of(line.text)
    if len(words) > _MOST_COLUMNS or "[" in line.text:
        return None
    plain = [re.sub(r"[\W_]+", " ", word.casefold()).strip() for word in words]
    roles = [next((r for r, form in _ROLES.items() if re.fullmatch(form, w)), "") for w in plain]
    if "name" in roles:
        initials = [_INITIALS.get(word, "") for word in plain]
        if len(set(initials) - {""}) in SHAPES:
            roles = [role or initial for role, initial in zip(roles, initials, strict=True)]
    elif words and words[0] and not roles[0]:
        roles = ["" if role.isdigit() else role for role in roles]  # A tile with labels c1 to c4.
    header = Header(tuple(words), tuple(roles))
    if len(header.edge_columns) in SHAPES or ("edges" in roles and sum(map(bool, roles)) > 1):
        return header
    if "name" in roles and (edges := sum(role in _SIDES or role.isdigit() for role in roles)) > 2:
        raise line.error(f"this header names {edges} edges; a domino has 6 and a square 4")
    return None


def with_number_heading(document: Document) -> Document:
    """`#` starts no comment where it heads the first column of a table."""
    text = _NUMBER_HEADING.sub(_heading, document.text, count=_MOST_HEADINGS_TO_TRY)
    return Document(text, document.source)


def _heading(found: re.Match[str]) -> str:
    others, separator, next_row = found.groups()
    if others.count(separator) != next_row.count(separator):
        return found[0]
    cells = ("", *(cell.strip(' "\r') for cell in others[1:].split(separator)))
    with suppress(InputError):
        header = header_of(Line(" ".join(cells), cells, "", ""))
        if header:
            return '""' if "name" in header.roles else "name"
    return found[0]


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


def cells_of(line: Line) -> Sequence[str]:
    """A line's cells, also when settings outnumber the rows and the file is not seen as a table."""
    if len(line.cells) == 1 and not re.search(r'[\["]', line.text):
        for mark in ";,":
            if mark in line.text and " " not in line.text.split(mark)[0]:
                return [cell.strip() for cell in line.text.split(mark)]
    return line.cells


def tile_of_row(line: Line, header: Header | None, number: int) -> Tile:
    """The tile of a line or a row. Under a header with no names, it is named by `number`."""
    cells = cells_of(line)
    if header and len(cells) == 1 and _has_a_word_for_each_column(line, header):
        cells = words_of(line.text)
    if header and len(cells) > 1:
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
    after = " ".join([*column("segments"), *padded[len(header.roles) :]])
    if any(_says_tiger(cell) for cell in column("tiger")):
        after += " tiger"
    if len(header.edge_columns) not in SHAPES:
        return named_tile(names[0], " ".join([*column("edges"), after]))
    labels = [padded[index] for index in header.edge_columns]
    if "tiger" in map(str.casefold, labels) and sum(map(bool, labels)) == 1:
        labels, after = [""] * len(labels), after + " tiger"
    elif all(cells) and "tiger" not in after:
        # A row that just stops has lost an edge; one that has blanks leaves cells empty for them.
        labels = [padded[index] for index in header.edge_columns if index < width]
    return build_tile(names[0], [label or BLANK for label in labels], words_of(after))


def _says_tiger(cell: str) -> bool:
    return cell.casefold() in ("tiger", "x") or (bool(cell) and parse_yes_no(cell, "tiger"))
