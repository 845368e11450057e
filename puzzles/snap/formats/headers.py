"""What the header row of a tile table says of its columns."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import words_of
from tabletop.puzzles.snap.components.tiles import SHAPES
from tabletop.puzzles.snap.formats.edge_order import (
    CLOCKWISE,
    heading_words,
    is_side_word,
    order_of,
)
from tabletop.puzzles.text import Document, Line

_MOST_COLUMNS = 100
_MOST_HEADINGS_TO_TRY = 10
_NUMBER_HEADING = re.compile(r'^"?#"?(?=(([,;\t]).*)\n(.*))', re.MULTILINE)
_ROLES = {
    "name": r"(tile|piece|card) ?(name|id|no|number)?|name|id|no|nr|number",
    "edges": r"(edge|side|connection|colou?r|label)s?( clockwise)?",
    "segments": r"(seg|segment|dragon)s? ?\d?",
    "tiger": r"tiger",
    "copies": r"copies|qty|quantity",
}
_EDGE_STEMS = ("edge", "side", "connection", "color", "colour", "label")
_REMARKS = {"note", "notes", "comment", "comments"}
_ORDINALS = (
    "1 2 3 4 5 6",
    "0 1 2 3 4 5",
    "a b c d e f",
    "i ii iii iv v vi",
    "first second third fourth fifth sixth",
    "one two three four five six",
)
_PLACES = {word for ordinals in _ORDINALS for word in ordinals.split()}


@dataclass(frozen=True)
class Header:
    """A header row: its words, and the role of each column (empty for one that is not read).

    An edge's role is its side's initial, or its number from 1. Two columns may share a side.
    """

    words: tuple[str, ...]
    roles: tuple[str, ...]

    @property
    def edge_order(self) -> str | None:
        """The order of a square's columns, when they are named by side."""
        return "".join(dict.fromkeys(r for r in self.roles if r in tuple(CLOCKWISE))) or None

    @property
    def edge_roles(self) -> Sequence[str]:
        """The roles that hold one edge each: by number, or else as they stand."""
        return self.edge_order or sorted(filter(str.isdigit, self.roles))

    @property
    def edge_columns(self) -> list[int]:
        return list(map(self.roles.index, self.edge_roles))

    @property
    def unread(self) -> list[str]:
        """The columns that say nothing about a tile. Without one of names, the first holds them."""
        pairs = list(zip(self.words, self.roles, strict=True))["name" not in self.roles :]
        return [word for word, role in pairs if word and not role]


def header_of(line: Line, *, is_no_tile: bool = False) -> Header | None:
    """The header that a line is, if it is one.

    Headings such as `N` or `c1` could as well be a tile's labels. They count beside a column of
    names, or when the caller knows that the line `is_no_tile`.
    """
    words = headings_of(line)
    if len(words) > _MOST_COLUMNS or "[" in line.text:
        return None
    split = list(map(heading_words, words))
    roles = [
        next((role for role, form in _ROLES.items() if re.fullmatch(form, " ".join(parts))), "")
        for parts in split
    ]
    is_sure = is_no_tile or "name" in roles
    free = {column: parts for column, parts in enumerate(split) if not roles[column]}
    edges = dict(_sides(free, is_sure)) or _numbered(free, is_sure)
    roles = [edges.get(column, role) for column, role in enumerate(roles)]
    if edges or ("edges" in roles and sum(map(bool, roles)) > 1):
        return Header(tuple(words), tuple(roles))
    like_edges = sum(map(_names_an_edge, free.values()))
    if "name" in roles and like_edges > 2:
        cause = "a domino has 6 and a square 4" if like_edges not in SHAPES else "name each once"
        raise line.error(f"this header names {like_edges} edges; {cause}")
    return None


def headings_of(line: Line) -> Sequence[str]:
    """A line's cells, or else its words."""
    return cells_of(line) if len(cells_of(line)) > 1 else words_of(line.text)


def cells_of(line: Line) -> Sequence[str]:
    """A line's cells, also when settings outnumber the rows and the file is not seen as a table."""
    if len(line.cells) == 1 and not re.search(r'[\["]', line.text):
        for mark in ";,":
            if mark in line.text and " " not in line.text.split(mark)[0]:
                return [cell.strip() for cell in line.text.split(mark)]
    return line.cells


def with_number_heading(document: Document) -> Document:
    """`#` starts no comment where it heads the first column of a table."""
    text = _NUMBER_HEADING.sub(_heading, document.text, count=_MOST_HEADINGS_TO_TRY)
    return replace(document, text=text)


def _heading(found: re.Match[str]) -> str:
    others, separator, next_row = found.groups()
    if others.count(separator) != next_row.count(separator):
        return found[0]
    cells = ("", *(cell.strip(' "\r') for cell in others[1:].split(separator)))
    with suppress(InputError):
        header = header_of(Line(" ".join(cells), cells, "", ""), is_no_tile=True)
        if header:
            return '""' if "name" in header.roles else "name"
    return found[0]


def _names_an_edge(parts: list[str]) -> bool:
    numbered = len(parts) == 2 and parts[0] in (*_EDGE_STEMS, "e", "c") and parts[1].isdigit()
    return numbered or (len(parts) < 3 and any(map(is_side_word, parts)))


def _sides(free: dict[int, list[str]], is_sure: bool) -> Iterator[tuple[int, str]]:
    """The columns named by side: each four that differ in nothing else, such as `Top picture`."""
    groups: dict[tuple[tuple[str, ...], bool], dict[int, str]] = {}
    for column, parts in free.items():
        words = [part for part in parts if not part.isdigit()]
        sides = list(filter(is_side_word, words))
        initials = [word for word in words if word in tuple("trblneswudohgz")]
        if not sides and (is_sure or set(words) & set(_EDGE_STEMS)):
            sides = initials
        if sides and not _REMARKS.intersection(words):
            rest = (w for w in words if w not in (*sides, *initials, "edge", "side"))
            groups.setdefault((tuple(rest), len(sides[0]) > 1), {})[column] = sides[0]
    orders = [(group, order_of(list(group.values()))) for group in groups.values()]
    if is_sure and not any(order for _, order in orders):
        mixed = {c: side for (_, whole), g in groups.items() if whole for c, side in g.items()}
        orders = [(mixed, order_of(list(mixed.values())))]
    for group, order in orders:
        if order:
            yield from zip(group, order, strict=True)


def _numbered(free: dict[int, list[str]], is_sure: bool) -> dict[int, str]:
    """The columns that are counted off, such as `edge0` to `edge3` or `Side A` to `Side D`."""
    groups: dict[str, dict[int, str]] = {}
    for column, parts in free.items():
        words = [part for part in parts if part not in ("st", "nd", "rd", "th")]
        places = [word for word in words if word.isdigit()] or [w for w in words if w in _PLACES]
        if places:
            words.remove(places[-1])
            groups.setdefault(" ".join(words), {})[column] = places[-1]
    for stem, group in groups.items():
        starts_the_row = stem in ("e", "c") and (0 in group or not free.get(0))
        if len(group) in SHAPES and (is_sure or starts_the_row or stem in _EDGE_STEMS):
            for ordinals in _ORDINALS:
                counted = ordinals.split()[: len(group)]
                if sorted(group.values()) == sorted(counted):
                    return {c: str(counted.index(place) + 1) for c, place in group.items()}
    return {}
