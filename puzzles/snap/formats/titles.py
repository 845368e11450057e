"""Telling a title at the top of a tile file from a tile, a mistyped tile or a header."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tile_lines import follows_edges, words_of
from tabletop.puzzles.snap.components.tiles import BLANK
from tabletop.puzzles.snap.formats.edge_order import named_edge_order
from tabletop.puzzles.snap.formats.headers import cells_of, headings_of
from tabletop.puzzles.snap.formats.piece_lists import form_of, values_of
from tabletop.puzzles.snap.formats.spreadsheets import tile_of_row
from tabletop.puzzles.text import Line

_ROWS_TO_SAMPLE = 40
_WORDS_AND_YEAR = re.compile(r"[^\W\d]{3}[^\d\[]* (19|20)\d\d")
_WORD_OF_A_TITLE = re.compile(
    r"\b(my|our|the|of|by|for|from|and|with|in|puzzles?|games?|sets?|lists?|tiles|pieces|cards"
    r"|squares|dragons?|eternity|tetravex|macmahon|snap|board|example|test)\b|[!?']",
    re.IGNORECASE,
)


def could_be_header(line: Line, rows: Sequence[Line]) -> bool:
    """Whether a line has a word of its own over each column of edges, and is no plain title."""
    if not rows or "[" in line.text or line.setting():
        return False
    words, below = headings_of(line), [headings_of(row) for row in rows[-_ROWS_TO_SAMPLE:]]
    width = max(map(len, below))
    filled = [word for word in words[len(words) > 4 :] if word]
    if width < 4 or len(filled) < 4 or len(set(filled)) < len(filled):
        return False
    if len(words) > 4 and not words[0] and all(row[0] for row in below if row):
        return True
    if any(is_number(word) for word in filled):
        return False
    known = {stem for row in below for cell in row[len(row) > 4 :] for stem in stems_of(cell)}
    familiar = sum(not known.isdisjoint(stems_of(word)) for word in filled)
    if named_edge_order(" ".join(filled)):
        return familiar < 3
    if len(cells_of(line)) > 1:
        return not familiar and (len(rows) > 2 or not _like_labels(filled, below))
    cases = {(word.islower(), word.isupper()) for word in filled}
    is_title = len(cases) > 1 or _WORD_OF_A_TITLE.search(line.text)
    is_new = not familiar and (len(rows) > 2 or not _like_labels(filled, below))
    return len(words) in (width, width - 1) and is_new and not is_title


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d+(\.0+)?", word))


def stems_of(label: str) -> set[str]:
    """What a label shares with those that it could meet."""
    plain = label.casefold().strip("+-'")
    return {plain, *([plain[:-1] + "*", "*" + plain[1:]] if len(plain) > 1 else [])}


def _like_labels(words: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    forms = {form_of(cell) for row in below for cell in row[len(row) > 4 :]}
    return all(form_of(word) in forms for word in words)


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
    if _WORDS_AND_YEAR.fullmatch(line.text) and len(line.cells) == 1 and len(tiles) > 2:
        ends = [word for row in tiles[:_ROWS_TO_SAMPLE] for word in words_of(row.text)[1:]]
        if not any(re.fullmatch(r"\d{4}", word) for word in ends):
            return True
    if not re.match(r"\D\D+( |$)", line.text) or not is_prose(line, tiles):
        return False
    with suppress(InputError):
        tile, last = tile_of_row(line, None, 0), tile_of_row(tiles[-1], None, 0)
        run = "".join(tile.edges)
        words = (run.istitle() and run.isalpha()) or all(e.istitle() and e[1:] for e in tile.edges)
        is_stranger = run.isalpha() and run.islower() and len(set(run)) > 2 and len(tiles) > 2
        if is_stranger and set(map(str.casefold, _labels_of(tiles))).isdisjoint(tile.edges):
            return True
        return words or len(tile.edges) != len(last.edges)
    return True


def reads_like_last(line: Line, tiles: Sequence[Line]) -> bool:
    """Whether a line reads as a tile of the same shape as the last one."""
    with suppress(InputError):
        return len(tile_of_row(line, None, 0).edges) == len(tile_of_row(tiles[-1], None, 0).edges)
    return False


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
