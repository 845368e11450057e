"""The hobby's piece lists: four values a line with no names, perhaps under a size."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tile_lines import build_tile, is_lone_label, words_of
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.formats.preamble import is_preamble
from tabletop.puzzles.text import Line

PIN = "@"


def is_piece_list(lines: Sequence[Line]) -> bool:
    """Whether most lines are four values, and not a name with its edges."""
    rows = [[] if _has_blanks(line) else values_of(line) for line in lines if not is_preamble(line)]
    inner = {value for row in rows for value in row[1:]}
    words = {value for value in inner if not value[0].isdigit()}
    pieces = [
        row for row in rows if len(row) == 4 and (all(map(is_lone_label, row)) or row[0] in words)
    ]
    # Names all differ, and are unlike the labels beside them: `A1 R G Y` lacks an edge.
    names = {row[0] for row in pieces if row[0][0].isalpha()}
    forms = {form_of(value) for value in inner}
    named = len(names) == len(pieces) > 1 and forms.isdisjoint(map(form_of, names))
    return 2 * len(pieces) > len(rows) and not named


def _has_blanks(line: Line) -> bool:
    """Whether a row has empty cells for blank edges, and not just to space out numbers."""
    cells = list(dropwhile(lambda cell: not cell, line.cells))
    return "" in cells and any(cell[:1].isalpha() for cell in cells)


def form_of(value: str) -> str:
    """A value's kind: `R+` and `g-` are alike, as are 7 and 12, but not `A1` or `red`."""
    letters = re.sub(r"[^\W\d]", "a", value.strip("+-"))
    return re.sub(r"\d+", "9", re.sub("aa+", "aa", letters))


def values_of(line: Line) -> list[str]:
    text = line.text.removesuffix(PIN)
    if "[" in text and not text.startswith("["):
        return []
    words = words_of(text.strip("[]() "))
    return list(words[0]) if len(words) == 1 and re.fullmatch(r"[\w.]{4}", words[0]) else words


def piece_of(line: Line, number: int) -> Tile:
    values = values_of(line)
    if len(values) != 4:
        short = len(values) == 1 and values[0].isdigit() and len(values[0]) < 4
        hint = "; a spreadsheet may have dropped its leading zeros" if short else ""
        raise InputError(f"a piece has four values, and {quoted(line.text)} does not{hint}")
    return build_tile(str(number), values, [])
