"""Ways of writing tiles that no single line gives away, so that the whole file must decide.

Each notation cuts every row into tiles, and is taken only if the cut holds together: the same
words recur in all columns, which names and titles never do.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tabletop.puzzles.snap.components.tile_lines import (
    bracketed_line,
    count_edges,
    follows_edges,
    is_lone_label,
    label_of_words,
    packed_labels,
    words_of,
)
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES
from tabletop.puzzles.snap.formats.edge_order import CLOCKWISE, named_edge_order
from tabletop.puzzles.snap.formats.ornaments import with_cells
from tabletop.puzzles.text import Line
from tabletop.puzzles.titles import MOST_TITLES, is_prose

_PACKED = re.compile(r"(?:[^\W_][+-]?|\.[+-]?)+")
_NAME_FIRST = re.compile(r'((?:[^\W\d]{3,} )?[^\s:\["]+):? ((?:[^\s\["@]+ ){3}[^\s\["@]+)')
_JOINED = re.compile(r"(?:(.+?):? )?(\w+([-/:])\w+\3\w+\3\w+)")
_MARKED = re.compile(r"(?:[-*•]|(\w+) (?:->|=>|→|=|-|:)) \[?([\w ,+.-]+)\]?")
_BY_SIDE = re.compile(r"(?:(\w+):? )?" + ",? ".join([r"([^\W\d]{2,}) ([\w+-]+)"] * 4))
_BY_INITIAL = re.compile(r"(?:(\w+):? )?" + ",? ".join([r"([A-Za-z])(\d+)"] * 4))


class Cut(NamedTuple):
    """One tile's part of a row."""

    labels: Sequence[str]
    name: str = ""
    after: Sequence[str] = ()


Table = list[list[Cut]]


@dataclass(frozen=True)
class Rewritten:
    """Rows in the plain notation, under whatever stood above them."""

    rows: list[Line]
    is_piece_list: bool
    note: str
    shape: tuple[int, int] | None
    """The tiles across and down, if the rows could be those of the board."""
    names_its_sides: bool = False


def rewritten(rows: list[Line]) -> Rewritten | None:
    """The rows in the plain notation, if they are in another one."""
    for cut, holds, note in _NOTATIONS:
        start = len(rows)
        table: Table = []
        while start and (tiles := cut(rows[start - 1]) or _tiger(rows[start - 1])):
            table.append(tiles)
            start -= 1
        table.reverse()
        while table[1:] and start < MOST_TITLES and is_prose(rows[start]) and _is_stranger(*table):
            del table[0]
            start += 1
        real = [row for row in table if row[0].labels]
        if start <= min(MOST_TITLES, len(real) + 1) and real and holds(real):
            return replace(_in_plain_lines(rows, table, note), names_its_sides=cut is _cut_by_side)
    return None


def _is_stranger(row: list[Cut], *others: list[Cut]) -> bool:
    """Whether a row has next to nothing in common with the others, as a title would."""
    known = {label.casefold() for tiles in others for tile in tiles for label in tile.labels}
    labels = [label.casefold() for tile in row for label in tile.labels]
    return bool(labels and known) and sum(label in known for label in labels) < 2


def _in_plain_lines(rows: list[Line], table: Table, note: str) -> Rewritten:
    plain = rows[: -len(table)]
    are_pieces = all(len(t.labels) == 4 and not t.name for tiles in table for t in tiles)
    cuts = [(row, t) for row, tiles in zip(rows[len(plain) :], table, strict=True) for t in tiles]
    for number, (row, tile) in enumerate(cuts, 1):
        named = bracketed_line(tile.name or str(number), tile.labels, tile.after)
        text = " ".join(tile.labels) if are_pieces else named if tile.labels else row.text
        plain.append(with_cells(row, [text]))
    across = {len(tiles) for tiles in table}
    is_board = are_pieces and len(across) == 1 and min(*across, len(table)) > 1
    return Rewritten(plain, are_pieces, note, (across.pop(), len(table)) if is_board else None)


def _tiger(row: Line) -> list[Cut]:
    return [Cut(())] * (row.text.casefold().endswith(" tiger") and len(row.text.split()) < 4)


def _parts(row: Line) -> list[str]:
    """A row's cells, also in a file that is not seen as a table."""
    cells = row.cells if len(row.cells) > 1 else re.split("[,;]", row.text)
    return [] if re.search(r'[\["]', row.text) else [cell.strip() for cell in cells]


def _recur(first: Sequence[str], others: Sequence[str]) -> bool:
    """Whether at least half of some words or letters are among the others too."""
    known = set(map(str.casefold, others))
    return 2 * sum(item.casefold() in known for item in first) >= len(first)


def _cut_packed(row: Line) -> list[Cut]:
    """`8681 1676 7182`"""
    words = words_of(row.text.replace("|", " "))
    tiles = [Cut(packed_labels(word)) for word in words if _PACKED.fullmatch(word)]
    sides = {len(tile.labels) for tile in tiles}
    return tiles if len(tiles) == len(words) and sides in ({4}, {6}) else []


def _are_all_tiles(table: Table) -> bool:
    """Whether the first word of a row is like the others, and no name, and no word is a label."""
    words = [["".join(tile.labels) for tile in row] for row in table]
    first, others = [row[0] for row in words], [word for row in words for word in row[1:]]
    if any(len(row) < 2 for row in words[:-1]) or len(first + others) < 4 or not others:
        return False
    if all(len(row) == 2 and sorted(row[0].lower()) == sorted(row[1].lower()) for row in words):
        return False  # Each tile is named after its edges.
    uses = Counter(word.casefold().rstrip("+-") for word in first + others)
    if len(words[0]) > 3 and 2 * len(uses) <= uses.total():
        return False
    if "".join(first + others).isdigit():
        numbers = list(map(int, first))
        steps = {after - before for before, after in pairwise(numbers)}
        are_segments = all(map(_could_be_segments, others[:40])) and len(words[0]) == 2
        return not (len(words[0]) == 2 and steps and steps <= {1, 10, 100}) and not are_segments
    letters = set("".join(others))
    strays = sum(letter not in letters for letter in "".join(first))
    like_words = all(word.isalpha() and word.istitle() for word in others)
    return 2 * strays < len("".join(first)) and not like_words and not _segments_follow(words)


def _could_be_segments(word: str) -> bool:
    return sorted(word) == list("123456"[: len(word)])


def _segments_follow(words: list[list[str]]) -> bool:
    return all(follows_edges(row[-1]) for row in words)


def _cut_in_fours(row: Line) -> list[Cut]:
    """`0 0 1 2  0 1 2 1`, or `0 0 1 2, 0 1 2 1`"""
    words = words_of(row.text.replace("|", " "))
    if len(words) < 8 or len(words) % 4 or not all(map(is_lone_label, words)) or "[" in row.text:
        return []
    return [Cut(words[start : start + 4]) for start in range(0, len(words), 4)]


def _columns_are_alike(table: Table) -> bool:
    rows = [[label for tile in row for label in tile.labels] for row in table]
    odd, even = ([label for row in rows for label in row[start::2]] for start in (0, 1))
    # With a picture and its half for each edge, every second column has only two values.
    in_pairs = min(len(set(odd)), len(set(even))) == 2 < len(set(odd + even))
    firsts, others = [row[0] for row in rows], [label for row in rows for label in row[1:]]
    return not in_pairs and _recur(odd, even) and _recur(firsts, others)


def _cut_phrases(row: Line) -> list[Cut]:
    """`1: red head, blue tail, red tail, green head`"""
    parts = _parts(row)
    name = parts.pop(0).removesuffix(":") if len(parts) - 1 in SHAPES else ""
    if len(parts) not in SHAPES:
        return []
    if not name and ":" in parts[0]:
        name, _, parts[0] = parts[0].rpartition(":")
    elif not name and len(words := parts[0].split()) > (most := len(parts[1].split())) > 1:
        name, parts[0] = " ".join(words[:-most]), " ".join(words[-most:])
    if any(len(part.split()) > 3 for part in parts) or re.search(r"\b\d+[ht]\b", " ".join(parts)):
        return []
    return [Cut([label_of_words(part) or BLANK for part in parts], name.strip())]


def _have_phrases(table: Table) -> bool:
    inner = [label for (tile,) in table for label in tile.labels[1:-1]]
    same_shape = len({(len(tile.labels), bool(tile.name)) for (tile,) in table}) == 1
    return same_shape and any("_" in label for label in inner) and _words_recur(table)


def _cut_words(row: Line) -> list[Cut]:
    """`A1 red blank green yellow blank red`"""
    words = words_of(row.text)
    count = count_edges(words)
    sides = next((sides for sides in (6, 4) if count in (sides, sides + 1)), 0)
    if not sides or re.search(r'[\["@]', row.text) or len(row.cells) > 1:
        return []
    name = "".join(words[: count - sides]).removesuffix(":")
    return [Cut(words[count - sides : count], name, words[count:])]


def _have_words(table: Table) -> bool:
    labels = [label for (tile,) in table for label in tile.labels]
    is_piece_list = all(len(tile.labels) == 4 and not tile.name for (tile,) in table)
    same_shape = len({(len(tile.labels), bool(tile.name)) for (tile,) in table}) == 1
    has_words = not all(map(is_lone_label, labels))
    return same_shape and has_words and not is_piece_list and _words_recur(table)


def _words_recur(table: Table) -> bool:
    def column(part: slice) -> list[str]:
        labels = (label for (tile,) in table for label in tile.labels[part])
        return [word for label in labels for word in re.findall(r"[^\W_]+|\.", label)]

    ends = ((slice(1), slice(1, None)), (slice(-1, None), slice(-1)))
    return all(_recur(column(end), column(rest)) for end, rest in ends)


def _cut_in_pairs(row: Line) -> list[Cut]:
    """`cat head dog tail owl head cat tail`"""
    words = words_of(row.text)
    if len(words) not in (8, 9) or re.search(r'[\["]', row.text):
        return []
    labels = list(map(label_of_words, map("{} {}".format, words[-8::2], words[-7::2])))
    return [Cut(labels, "".join(words[:-8]).removesuffix(":"))]


def _have_two_halves(table: Table) -> bool:
    pairs = [label.split("_") for (tile,) in table for label in tile.labels]
    firsts, lasts = ({pair[end].casefold() for pair in pairs} for end in (0, -1))
    is_binary = 2 in (len(firsts), len(lasts)) and len(firsts | lasts) > 2
    return len(table) > 3 and is_binary and _words_recur(table)


def _cut_after_name(row: Line) -> list[Cut]:
    """`Piece 7: 0, 0, 1, 2`, where the name is not a cell or a word of its own."""
    found = _NAME_FIRST.fullmatch(row.text)
    if not found or not (len(row.cells) == 4 or (len(row.cells) == 1 and " " in found[1])):
        return []
    labels = words_of(found[2])
    return [Cut(labels, found[1])] * (len(labels) == 4 and all(map(is_lone_label, labels)))


def _names_differ(table: Table) -> bool:
    return len({tile.name for (tile,) in table}) == len(table) > 1 and _words_recur(table)


def _cut_joined(row: Line) -> list[Cut]:
    """`A 1-2-3-4`"""
    found = _JOINED.fullmatch(row.text)
    return [Cut(found[2].split(found[3]), found[1] or "")] if found else []


def _cut_numbered_last(row: Line) -> list[Cut]:
    """`0 0 1 2 7`, where 7 is the tile's number."""
    *labels, name = words_of(row.text) or [""]
    fits = len(labels) == 4 and name.isdecimal() and all(map(is_lone_label, labels))
    return [Cut(labels, name)] * (fits and "[" not in row.text)


def _are_numbered_last(table: Table) -> bool:
    numbers, firsts = [t.name for (t,) in table], [t.labels[0] for (t,) in table]
    counts = any(numbers == [str(first + n) for n in range(len(table))] for first in (0, 1))
    return len(table) > 3 and counts and len(set(firsts)) < len(firsts)


def _cut_marked(row: Line) -> list[Cut]:
    """`- 0 0 1 2` in a list of bullets, or `7 -> 0 0 1 2`"""
    if not (found := _MARKED.fullmatch(row.text)):
        return []
    words = words_of(found[2])
    labels = packed_labels(words[0]) if len(words) == 1 and not found[1] else words
    return [Cut(labels, found[1] or "")] * (len(labels) == 4)


def _cut_by_side(row: Line) -> list[Cut]:
    """`T2 B7 L9 R7`, or `top red bottom blue left red right green`"""
    if not (found := _BY_SIDE.fullmatch(row.text) or _BY_INITIAL.fullmatch(row.text)):
        return []
    name, *parts = found.groups()
    order = named_edge_order(" ".join(parts[::2]))
    labels = dict(zip(order or "", parts[1::2], strict=False))
    return [Cut([labels[side] for side in CLOCKWISE], name or "")] if order else []


def _are_several(table: Table) -> bool:
    return len(table) > 3


_SEVERAL = "Each line holds several tiles, which are numbered from left to right."
_NOTATIONS: tuple[tuple[Callable[[Line], list[Cut]], Callable[[Table], bool], str], ...] = (
    (_cut_by_side, _are_several, "Each value is read as that of the side named before it."),
    (_cut_phrases, _have_phrases, "The words between two commas are read as one label."),
    (_cut_packed, _are_all_tiles, _SEVERAL),
    (_cut_in_fours, _columns_are_alike, _SEVERAL),
    (_cut_in_pairs, _have_two_halves, "Each two words are read as one label."),
    (_cut_after_name, _names_differ, "What comes before a tile's four values is its name."),
    (_cut_words, _have_words, "Each word after a tile's name is read as one label."),
    (_cut_joined, lambda _table: True, "The marks between a tile's values are no part of them."),
    (_cut_numbered_last, _are_numbered_last, "The last number of a line is its tile's name."),
    (_cut_marked, _are_several, "The mark before a tile's values is no part of them."),
)
