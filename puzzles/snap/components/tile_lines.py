"""One tile as a line of text: its name, its edges clockwise, then its segments."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    SHAPES,
    Segment,
    Tile,
    check_tile,
    segment_fault,
)
from tabletop.puzzles.text import as_typed

SETTINGS = ("size", "border", "rotate", "match", "edge-order", "whole-dragons", "given", "forbid")
"""The words that start a line which is not a tile."""
SETTINGS_OR_NAMES = ("join", "rim", "spare")
"""These start a setting only before a value of their own kind, since tiles are so named too."""

_TIGER = "tiger"
_QUOTED_NAME = re.compile(r'"((?:[^"]|"")*)"(.*)')
_PLAIN_NAME = re.compile(r"\w[\w.+/-]*")
_SHORT_LABEL = re.compile(r"[^\s+-][+-]?|[+-]")
_PACKABLE_LABEL = re.compile(r"[\w.][+-]?")
_SEGMENT = re.compile(r"([0-9]+)([ht]*)", re.IGNORECASE)
_SEGMENTS = re.compile(r"[0-9][0-9ht]*", re.IGNORECASE)
_LONE_LABEL = re.compile(r"\.[+-]?|[^.]{1,3}|[+-]?\d+(\.0+)?|\w+[+-]|\w+/\w")
_NOT_IN_A_LABEL = re.compile(r"[\[\]\s,;#]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")
_GAPS = re.compile(r"[\s,;]+")


def parse_tile(text: str) -> Tile:
    """The tile of a line such as `A1 R.GY.R 16 3h 4t`. Labels come back in upper case."""
    tile = tile_as_typed(text)
    tile = replace(tile, edges=tuple(label.upper() for label in tile.edges))
    if fault := segment_fault(tile):
        raise InputError(fault)
    return tile


def tile_line(tile: Tile) -> str:
    """The line that reads back as this tile."""
    name = written_name(tile.name)
    if name == tile.name and tile.tiger and tile.edges == (BLANK,) * 6:
        return f"{name} {_TIGER}"
    packed = "".join(tile.edges)
    packs = all(map(_PACKABLE_LABEL.fullmatch, tile.edges)) and not packed.isdigit()
    edges = packed if packs and name == tile.name else f"[{' '.join(tile.edges)}]"
    return " ".join([name, edges, *map(segment_text, tile.segments), *[_TIGER] * tile.tiger])


def segment_text(segment: Segment) -> str:
    numbers = "".join(str(connection + 1) for connection in segment.connections)
    return numbers + "h" * segment.heads + "t" * segment.tails


def bracketed_line(name: str, labels: Sequence[str], after: Sequence[str] = ()) -> str:
    """A tile's line in the one form that cannot be read in any other way."""
    return " ".join(['"' + name.replace('"', '""') + '"', f"[{' '.join(labels)}]", *after])


def written_name(name: str) -> str:
    """A name as files have it: in quotes unless it is one plain word."""
    plain = _PLAIN_NAME.fullmatch(name) and name.casefold() not in SETTINGS + SETTINGS_OR_NAMES
    return name if plain else '"' + name.replace('"', '""') + '"'


def without_quotes(name: str) -> str:
    found = _QUOTED_NAME.fullmatch(name)
    return found[1].replace('""', '"') if found and not found[2] else name


def tile_as_typed(text: str) -> Tile:
    """A line's tile with its labels' case kept, and its segments not yet held to its edges."""
    text = " ".join(as_typed(text).split())
    if found := _QUOTED_NAME.fullmatch(text):
        return named_tile(found[1].replace('""', '"'), found[2])
    if "[" in text:
        name, bracket, rest = text.partition("[")
    else:
        words = words_of(text)
        start = _where_edges_start(words)
        name, bracket, rest = " ".join(words[:start]), "", " ".join(words[start:])
    return named_tile(name.strip(" ,;:"), bracket + rest)


def named_tile(name: str, text: str) -> Tile:
    """A tile from its name, and the text of its edges and segments."""
    text = text.strip(" ,;:")
    if text.startswith("["):
        inside, bracket, rest = text[1:].partition("]")
        if not bracket:
            raise InputError(f"the edges of tile {quoted(name)} have no closing ]")
        return build_tile(name, words_of(inside), words_of(rest))
    words = words_of(text)
    if not words:
        raise InputError(f"{quoted(name)} has no edges; a tile is a name, then its edges")
    if words[0].casefold() == _TIGER:
        return build_tile(name, [BLANK] * 6, words)
    if count := _spaced_edges(words):
        return build_tile(name, words[:count], words[count:])
    return build_tile(name, _SHORT_LABEL.findall(words[0]), words[1:])


def build_tile(name: str, labels: Sequence[str], after: Sequence[str]) -> Tile:
    """A tile from its labels and the words after them: segments, or `tiger`."""
    check_tile(Tile(name, tuple(labels)))
    for label in labels:
        check_label(label)
    words = [word for word in after if word.casefold() != _TIGER]
    segments = tuple(segment for word in words for segment in _segments(word, name))
    tile = Tile(name, tuple(labels), segments, tiger=len(words) < len(after))
    check_tile(tile)
    return tile


def check_label(label: str) -> None:
    if found := _NOT_IN_A_LABEL.search(label):
        raise InputError(f"a label is one word with no {quoted(found[0])}, unlike {quoted(label)}")
    if _DATE.fullmatch(label):
        raise InputError(
            f"the label {quoted(label)} is a date; format a spreadsheet's cells as text, "
            "and type it again"
        )


def label_of_words(text: str) -> str:
    """One label for an edge that is described in several words: `red head` is `red_head`."""
    return re.sub(r"_(?=[+-]$)", "", "_".join(text.split()))


def packed_labels(word: str) -> list[str]:
    """The labels that are run together in a word such as `R+.G-Y`."""
    return _SHORT_LABEL.findall(word)


def words_of(text: str) -> list[str]:
    return [word for word in _GAPS.split(text) if word]


def is_lone_label(word: str) -> bool:
    """Whether a word is plainly one label, and not several run together."""
    return bool(_LONE_LABEL.fullmatch(word))


def count_edges(words: Sequence[str]) -> int:
    """How many of these words are labels, one each. The rest are segments or `tiger`."""
    count = len(words)
    while count and follows_edges(words[count - 1]):
        count -= 1
    if count > 3 and not any(word[:1].isdigit() for word in words[:count]):
        return count
    # Labels that are numbers look like segments.
    return next((sides for sides in (6, 4) if count <= sides == len(words)), max(count, len(words)))


def is_packed(words: Sequence[str]) -> bool:
    """Whether the first word is all the edges, and the others are segments."""
    several = len(_SHORT_LABEL.findall(words[0])) > 3 and "/" not in words[0]
    return several and all(map(follows_edges, words[1:]))


def follows_edges(word: str) -> bool:
    """Whether a word could be segments, or is `tiger`."""
    return word.casefold() == _TIGER or (len(word) > 1 and bool(_SEGMENTS.fullmatch(word)))


def _spaced_edges(words: Sequence[str]) -> int:
    """The number of labels when they are written apart, as in `R . G Y . R`; else 0."""
    count = count_edges(words)
    if count < 2 or is_packed(words):
        return 0
    return count if all(map(is_lone_label, words[:count])) else 0


def _where_edges_start(words: Sequence[str]) -> int:
    """A name may have spaces, so the edges are the later word that looks most like edges."""
    if len(words) < 3 or _spaced_edges(words[1:]) in SHAPES:
        return 1
    best = max(range(1, len(words)), key=lambda index: _likeness_to_edges(words[index]))
    return best if _likeness_to_edges(words[best])[1] or len(words[best]) > 3 else 1


def _likeness_to_edges(word: str) -> tuple[int, bool]:
    labels = _SHORT_LABEL.findall(word)
    fits = len(labels) in SHAPES
    if len(labels) < 3:
        return 0, False
    if _SEGMENTS.fullmatch(word):
        return 1, fits
    if word.casefold() == _TIGER:
        return 2, True
    if BLANK in word[:-1]:
        return 4, fits
    return (2 if word.isalpha() and (word.islower() or word.istitle()) else 3), fits


def _segments(word: str, name: str) -> list[Segment]:
    if not _SEGMENTS.fullmatch(word):
        raise InputError(
            f"{quoted(word)} after the edges of tile {quoted(name)} is not a segment such as 16, "
            "3h or 4t; labels that are words go in [brackets], and a comment starts with '# '"
        )
    return [
        Segment(
            tuple(int(digit) - 1 for digit in digits),
            heads=ends.lower().count("h"),
            tails=ends.lower().count("t"),
        )
        for digits, ends in _SEGMENT.findall(word)
    ]
