"""The hobby's piece lists: four values a line with no names, perhaps under a size."""

import math
import re
from collections.abc import Sequence

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.tile_lines import build_tile, is_lone_label, words_of
from tabletop.puzzles.snap.tiles import Tile
from tabletop.puzzles.text import Line

PIN = "@"

_HEADER = re.compile(r"(\d{1,2})(?:[ ,;x×]+(\d{1,2}))?", re.IGNORECASE)


def is_piece_list(lines: Sequence[Line]) -> bool:
    """Whether most lines are four values, and not a name with its edges."""
    rows = [values_of(line) for line in lines if not is_size_header(line)]
    inner = {value for row in rows for value in row[1:] if not value[0].isdigit()}
    pieces = sum(
        len(row) == 4 and (all(map(is_lone_label, row)) or row[0] in inner) for row in rows
    )
    return 2 * pieces > len(rows)


def is_size_header(line: Line) -> bool:
    return bool(_HEADER.fullmatch(line.text))


def size_of_header(line: Line, pieces: int) -> tuple[int, int] | None:
    """The board of `W H` or `N`. A lone number may also count the pieces."""
    found = _HEADER.fullmatch(line.text)
    assert found is not None
    first = int(found[1])
    if found[2]:
        return first, int(found[2])
    return None if first == pieces and math.isqrt(pieces) != first else (first, first)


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
