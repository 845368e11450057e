"""A first or last line that reads as a tile, though the set as a whole says that it is none."""

import math
import re
from collections.abc import Sequence

from tabletop.puzzles.snap.components.tile_lines import words_of
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.formats import frames
from tabletop.puzzles.snap.formats.frames import Edges, Size
from tabletop.puzzles.snap.formats.piece_lists import form_of
from tabletop.puzzles.snap.formats.titles import is_number, stems_of
from tabletop.puzzles.text import Line

_END = re.compile(r"(the )?end( of \w+)?\.?|eof|\(\d+ rows\)|-1( -1)*", re.IGNORECASE)
_COLUMNS = ("0 1 2 3", "1 2 3 4", "a b c d", "0 90 180 270", "12 3 6 9")
_HEADINGS = ("tile", "piece", "card", "name", "id", "index", "square")
_FEWEST_TILES = 4


def is_end_mark(rows: Sequence[Line]) -> bool:
    """Whether the last row only says that the list is over, as `END` or `-1` does."""
    if len(rows) <= _FEWEST_TILES:
        return False
    *others, last = rows
    if last.text == "0":
        # Among values that are run together, it may be 0000 without its leading zeros.
        return len(words_of(others[-1].text)) >= 4
    is_a_value = last.text.count("-1") > 1 and any(re.search(r"-\d", row.text) for row in others)
    return bool(_END.fullmatch(last.text)) and not is_a_value


def counts_the_columns(tiles: Sequence[Tile], size: Size | None) -> bool:
    """Whether the first named tile is a header such as `x 1 2 3 4`."""
    first, *rest = tiles
    if " ".join(first.edges).casefold() not in _COLUMNS or not _is_better(tiles, rest, size):
        return False
    forms = {_form_of_name(tile.name) for tile in rest}
    return len(forms) == 1 and _form_of_name(first.name) not in forms


def stray_end(tiles: Sequence[Tile], lines: Sequence[Line]) -> tuple[Line, Size] | None:
    """The line at an end of a set that is unlike the rest, and the board that the rest fill."""
    if len(tiles) <= _FEWEST_TILES or len(tiles[0].edges) != 4:
        return None
    for tile, line, rest in ((tiles[0], lines[0], tiles[1:]), (tiles[-1], lines[-1], tiles[:-1])):
        form, forms = form_of(tile.name), {form_of(other.name) for other in rest}
        # A name in a series, such as T10 after T9, is a tile's, whatever its labels are.
        is_series = len(forms) == 1 and forms != {"aa"}
        if is_series and form in forms and line.text.lstrip('"').startswith(tile.name):
            continue
        is_better, framed = _is_better(tiles, rest, None), frames.framed_size(_edges(rest))
        if is_better and (tile.name.casefold() in _HEADINGS or (framed and _is_odd(tile, rest))):
            return line, framed or frames.squarest(len(rest))
        # A tile that can meet only one other lies at the end of a single row, and nowhere else.
        needed = 2 if is_better and not frames.fills_only_a_row(len(tiles)) else 1
        if (is_better or (is_series and form not in forms)) and _is_new(tile, rest, needed):
            return line, framed or frames.squarest(len(rest))
    return None


def _is_better(tiles: Sequence[Tile], rest: Sequence[Tile], size: Size | None) -> bool:
    """Whether a set is likelier without one of its tiles."""
    if len(rest) < _FEWEST_TILES or frames.framed_size(_edges(tiles)):
        return False
    if size:
        return math.prod(size) == len(rest)
    is_whole = frames.is_square(len(rest)) or frames.framed_size(_edges(rest))
    return bool(is_whole) or frames.fills_only_a_row(len(tiles))


def _is_odd(tile: Tile, rest: Sequence[Tile]) -> bool:
    """Whether it is all zeros, or has a word where the others have only numbers."""
    are_numbers = all(is_number(label) for other in rest for label in other.edges)
    return set(tile.edges) == {"0"} or (are_numbers and not all(map(is_number, tile.edges)))


def _is_new(tile: Tile, rest: Sequence[Tile], needed: int) -> bool:
    """Whether fewer of its labels than `needed` are known, in a set whose labels do recur."""
    labels = {label for other in rest for label in other.edges}
    known = {stem for label in labels for stem in _kin(label)}
    familiar = sum(not known.isdisjoint(_kin(label)) for label in tile.edges)
    return familiar < needed and len(set(tile.edges)) > 1 and len(labels) <= 3 * len(rest)


def _kin(label: str) -> set[str]:
    """What a label shares with those that it could meet, under any way of matching."""
    words = re.split(r"[_/.:(]", label.casefold())
    return stems_of(label).union(words if len(words) > 1 else ())


def _form_of_name(name: str) -> tuple[str, bool]:
    return form_of(name), name.islower()


def _edges(tiles: Sequence[Tile]) -> Edges:
    return [tile.edges for tile in tiles]
