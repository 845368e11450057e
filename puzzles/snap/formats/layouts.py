"""Layout files: JSON, lines of `A1 0 0 90`, an address, or a list of several layouts."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tiles import Placement, check_placement
from tabletop.puzzles.snap.formats.bucas import Address, is_address, parse_address
from tabletop.puzzles.snap.formats.frames import Size
from tabletop.puzzles.snap.formats.layout_lines import placements_in
from tabletop.puzzles.snap.formats.places import Names, parse_placement, parse_size, placement_text
from tabletop.puzzles.snap.rules.puzzle import LAYOUT_FORMAT, Layout, Puzzle, check_board
from tabletop.puzzles.text import Document, FilePath, as_document, read_document
from tabletop.puzzles.typed_json import check_format, convert, parse_json, with_prose_as_comments

__all__ = [
    "Names",
    "layout_text",
    "parse_layout",
    "parse_layouts",
    "parse_placement",
    "parse_size",
    "placement_text",
    "read_layout",
]

T = TypeVar("T")

_COMMENT_LINE = re.compile(r"^\ufeff?[ \t]*+(?:#|//|```).*", re.MULTILINE)
_JSON = re.compile(r"[\ufeff\s]*+(?:\[\s*+)?\{")


class _LayoutJson(msgspec.Struct):
    """Other fields are what a solver said about the layout."""

    placements: list[dict[str, Any]]
    width: int | None = None
    height: int | None = None


class _PlacementJson(msgspec.Struct, forbid_unknown_fields=True):
    tile: str | int
    x: int
    y: int
    rotation: int = 0


@dataclass(frozen=True)
class Stated:
    """What a file says of one layout. The size is known before the puzzle that it may settle."""

    size: Size | None
    placements: tuple[Placement, ...] | Address
    source: str = ""

    def on(self, puzzle: Puzzle, size: Size | None = None) -> Layout:
        """The layout on a rectangle, which by default is the puzzle's."""
        placements = self.placements
        if isinstance(placements, Address):
            try:
                placements = placements.layout(puzzle).placements
            except InputError as error:
                raise error.within(self.source) from None
        return Layout(*(size or (puzzle.width, puzzle.height)), placements)


def read_layout(path: FilePath, puzzle: Puzzle) -> Layout:
    """A layout of a puzzle's tiles, from a file or an address. With no size it has the puzzle's."""
    return parse_layout(read_file_or_address(path), puzzle)


def parse_layout(text: str | bytes | Document, puzzle: Puzzle, *, source: str = "") -> Layout:
    """The layout in a file's text or bytes. Whether it is legal is for `check_layout` to say."""
    document = as_document(text, source)
    return only_layout(parse_layouts(document, puzzle), document.source)


def parse_layouts(
    text: str | bytes | Document, puzzle: Puzzle, *, source: str = ""
) -> list[Layout]:
    """The same for a file that may list several, one a line, as a count writes them."""
    listed = stated_layouts(as_document(text, source), Names(puzzle.tiles))
    return [stated.on(puzzle, stated.size) for stated in listed]


def read_file_or_address(path: FilePath) -> Document:
    """An address stands for itself, and is never fetched."""
    if isinstance(path, str) and is_address(path) and not os.path.exists(path):  # noqa: PTH110
        return Document(path, "the address")
    return read_document(path)


def only_layout(listed: Sequence[T], source: str) -> T:
    if len(listed) != 1:
        raise InputError(f"this file lists {len(listed):,} layouts; keep one line", source)
    return listed[0]


def stated_layouts(document: Document, names: Names) -> list[Stated]:
    """One layout, or one for each line of a file whose lines are all whole layouts."""
    lines = [
        (n, line.strip()) for n, line in enumerate(document.text.split("\n"), 1) if line.strip()
    ]
    if len(lines) < 2 or not all(_is_whole_layout(line) for _, line in lines):
        stated, _ = document.parsed(
            lambda sheet: _stated(sheet, names), lambda stated: bool(stated.placements)
        )
        return [stated]
    places = (f"{document.source}, line {number}".removeprefix(", ") for number, _ in lines)
    return [_stated(Document(line, at), names) for (_, line), at in zip(lines, places, strict=True)]


def layout_text(layout: Layout) -> str:
    """A layout as text lines, which are easier to edit than JSON."""
    lines = [f"size: {layout.width}x{layout.height}", *map(placement_text, layout.placements)]
    return "\n".join(lines) + "\n"


def _is_whole_layout(line: str) -> bool:
    if line.startswith("{"):
        return '"placements"' in line
    return "bucas" in line and is_address(line)


def _stated(document: Document, names: Names) -> Stated:
    try:
        if is_address(document.text):
            address = parse_address(document.text)
            return Stated((address.width, address.height), address, document.source)
        bare = _COMMENT_LINE.sub("", with_prose_as_comments(document).text)
        if _JSON.match(bare):
            size, placements = _from_json(Document(bare, document.source), names)
        else:
            size, placements = placements_in(document, names)
    except InputError as error:
        raise error.within(document.source) from None
    return Stated(size, tuple(placements), document.source)


def _from_json(document: Document, names: Names) -> tuple[Size | None, list[Placement]]:
    # Deleting the last line of a saved layout leaves a comma behind.
    body, bracket, end = document.text.rpartition("]")
    if "".join(end.split()) == "}" and body.rstrip().endswith(","):
        document = Document(body.rstrip()[:-1] + bracket + end, document.source)
    value = parse_json(document)
    value = {"placements": value} if isinstance(value, list) else value
    if "moves" in value:
        raise InputError("this is a game's record, which `tabletop game check` reads")
    if "format" in value:
        check_format(value, LAYOUT_FORMAT)
    typed = convert(value, _LayoutJson)
    check_limit(len(typed.placements), MAX_TILES, "placements")
    placements = []
    for index, fields in enumerate(typed.placements):
        place = f"placements[{index}]"
        at = convert(fields, _PlacementJson, place=place)
        try:
            placements.append(Placement(names(str(at.tile)), at.x, at.y, at.rotation))
            check_placement(placements[-1])
        except InputError as error:
            raise error.within("", place) from None
    if typed.width is None or typed.height is None:
        return None, placements
    check_board(typed.width, typed.height)
    return (typed.width, typed.height), placements
