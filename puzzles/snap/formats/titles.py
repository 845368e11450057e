"""Telling a title at the top of a tile file from a tile, or from a tile with a typo."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import follows_edges, words_of
from tabletop.puzzles.snap.components.tiles import BLANK
from tabletop.puzzles.snap.formats.edge_order import named_edge_order
from tabletop.puzzles.snap.formats.piece_lists import form_of, values_of
from tabletop.puzzles.snap.formats.spreadsheets import tile_of_row
from tabletop.puzzles.text import Line

_ROWS_TO_SAMPLE = 40


def is_title_of_pieces(line: Line, pieces: Sequence[Line]) -> bool:
    """Whether a line is words that are not values like those of the pieces under it."""
    known = {value for row in pieces[:_ROWS_TO_SAMPLE] for value in values_of(row)}
    values = values_of(line)
    if named_edge_order(line.text):
        return len(known.intersection(values)) < 3
    if not line.text[0].isalpha() or known.intersection(values[:2]):
        return False
    if line.text.istitle() and " " not in line.text and not any(map(str.islower, known)):
        return True
    forms = set(map(form_of, known))
    return len(values) != 4 or sum(form_of(value) in forms for value in values) < 3


def is_title_of_tiles(line: Line, tiles: Sequence[Line]) -> bool:
    """Whether a line is prose, even if it has a word of four or six letters."""
    if not re.match(r"\D\D+( |$)", line.text) or not is_prose(line, tiles):
        return False
    with suppress(InputError):
        tile, last = tile_of_row(line, None, 0), tile_of_row(tiles[-1], None, 0)
        words = "".join(tile.edges).istitle() or all(e.istitle() and e[1:] for e in tile.edges)
        return words or len(tile.edges) != len(last.edges)
    return True


def is_prose(line: Line, tiles: Sequence[Line]) -> bool:
    """Whether a line has nothing that looks like the edges of these tiles."""
    labels = _labels_of(tiles)
    letters = set("".join(label for label in labels if len(label.rstrip("+-")) == 1).casefold())
    words = words_of(line.text)[1:]
    like_tile = [word in labels or follows_edges(word) for word in words]
    mostly = 2 * sum(like_tile) > len(words) and not (len(words) == 1 and words[0].isdigit())
    packed = any(_is_run_of(letters, word) for word in words)
    return not (packed or mostly or "[" in line.text or line.text.casefold().endswith(" tiger"))


def _is_run_of(letters: set[str], word: str) -> bool:
    """Whether a word is those labels run together, or one new label repeated."""
    run = word.casefold().partition("#")[0]
    repeated = len(set(run)) == 1 and run.isalpha() and run != "iii"
    return len(run) > 2 and not run.isdigit() and (set(run) <= letters or repeated)


def _labels_of(rows: Sequence[Line]) -> set[str]:
    """The labels of the rows that read as tiles."""
    labels = {BLANK}
    for row in rows[:_ROWS_TO_SAMPLE]:
        with suppress(InputError):
            labels.update(tile_of_row(row, None, 0).edges)
    return labels
