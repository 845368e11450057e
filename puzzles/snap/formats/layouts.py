"""Layout files, as JSON or as lines of `A1 0 0 90`, and the sizes and joins that users type."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_NAME_LENGTH, MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tile_lines import without_quotes, words_of, written_name
from tabletop.puzzles.snap.components.tiles import Placement, Tile, check_placement
from tabletop.puzzles.snap.rules.puzzle import Join, Layout, Puzzle, check_board
from tabletop.puzzles.text import Document, FilePath, Line, as_typed, parse_integer, read_document
from tabletop.puzzles.typed_json import check_format, convert, parse_json

LAYOUT_FORMAT = "tabletop.layout/1"

Stated = tuple[tuple[int, int] | None, list[Placement]]
"""What a layout file says: its size, if any, and its placements."""

_SIZE = re.compile(r"(\d{1,9})\s*(?:[x×✕*, ]|by)\s*(\d{1,9})", re.IGNORECASE)
_SIZE_LINE = re.compile(r"size(?: ?[:=] ?| (?=\d+\D+\d+$))(.*)", re.IGNORECASE)
_JOIN = re.compile(r"(.+?) ?: ?(\d{1,3})[ ,;]+(.+?) ?: ?(\d{1,3})")
_GAP = re.compile(r"[\s,;]+")
_NUMBER = re.compile(r"[+-]?\d[\d.]*°?")
_COLUMNS = {
    **dict.fromkeys(("tile", "name", "id", "piece"), "tile"),
    **dict.fromkeys(("x", "column", "col"), "x"),
    **dict.fromkeys(("y", "row"), "y"),
    **dict.fromkeys(("rotation", "rot", "turn", "angle"), "rotation"),
}
_MOST_TITLES = 10
_USUAL_COLUMNS = ("tile", "x", "y", "rotation")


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


class Names:
    """Finds a set's tile from a name in any letter case."""

    def __init__(self, tiles: Iterable[Tile]) -> None:
        self._exact = {tile.name for tile in tiles}
        self._alike: dict[str, list[str]] = {}
        for name in self._exact:
            self._alike.setdefault(name.casefold(), []).append(name)

    def __call__(self, typed: str) -> str:
        """The set's spelling of a name, or the name as it is when the set lacks it."""
        check_limit(len(typed), MAX_NAME_LENGTH, "characters in a name")
        if typed in self._exact:
            return typed
        alike = self._alike.get(without_quotes(as_typed(typed).strip()).casefold(), [])
        return alike[0] if len(alike) == 1 else without_quotes(typed)

    def has(self, typed: str) -> bool:
        return typed.casefold() in self._alike


def read_layout(path: FilePath, puzzle: Puzzle) -> Layout:
    """A layout file of a puzzle's tiles. One that states no size has the puzzle's."""
    return parse_layout(read_document(path), puzzle)


def parse_layout(text: str | Document, puzzle: Puzzle) -> Layout:
    """The layout of JSON or of text lines. Whether it is legal is for `check_layout` to say."""
    document = Document(text) if isinstance(text, str) else text
    size, placements = parse_placements(document, Names(puzzle.tiles))
    return Layout(*(size or (puzzle.width, puzzle.height)), tuple(placements))


def parse_placements(document: Document, names: Names) -> Stated:
    try:
        return (_from_json if document.is_json else _from_lines)(document, names)
    except InputError as error:
        raise error.within(document.source) from None


def layout_fields(layout: Layout) -> dict[str, Any]:
    """A layout as the JSON object that `read_layout` reads."""
    return {
        "format": LAYOUT_FORMAT,
        "width": layout.width,
        "height": layout.height,
        "placements": [placement_fields(placement) for placement in layout.placements],
    }


def placement_fields(at: Placement) -> dict[str, Any]:
    return {"tile": at.tile, "x": at.x, "y": at.y, "rotation": at.rotation}


def layout_text(layout: Layout) -> str:
    """A layout as text lines, which are easier to edit than JSON."""
    lines = [f"size: {layout.width}x{layout.height}", *map(placement_text, layout.placements)]
    return "\n".join(lines) + "\n"


def placement_text(at: Placement) -> str:
    return f"{written_name(at.tile)} {at.x} {at.y} {at.rotation}"


def join_text(join: Join) -> str:
    return " ".join(f"{written_name(name)}:{c + 1}" for name, c in (join.first, join.second))


def parse_size(text: str) -> tuple[int, int]:
    found = _SIZE.fullmatch(" ".join(as_typed(text).split()))
    if not found:
        raise InputError(f"a size is width x height, such as 9x8, not {quoted(text)}")
    check_board(int(found[1]), int(found[2]))
    return int(found[1]), int(found[2])


def parse_join(text: str, names: Names) -> Join:
    """Two connections that may not meet, such as `A1:3,B2:6`."""
    check_limit(len(text), 3 * MAX_NAME_LENGTH, "characters in a join")
    found = _JOIN.fullmatch(" ".join(as_typed(text).split()))
    if not found:
        raise InputError(f"a join is two connections, such as A1:3,B2:6, not {quoted(text)}")
    return Join((names(found[1]), int(found[2]) - 1), (names(found[3]), int(found[4]) - 1))


def parse_placement(text: str, names: Names) -> Placement:
    """A tile's name, its x and y, and its rotation."""
    # From the right, since a name may hold spaces and commas.
    *numbers, name = (word[::-1] for word in _GAP.split(text[::-1], maxsplit=3))
    if len(numbers) < 3 or not name:
        raise InputError(_not_a_placement(text))
    return _placement(names(name.removesuffix(":")), *reversed(numbers))


def _placement(name: str, x: str, y: str, rotation: str) -> Placement:
    placement = Placement(
        name,
        parse_integer(x, "x"),
        parse_integer(y, "y"),
        parse_integer(rotation.removesuffix("°"), "the rotation"),
    )
    check_placement(placement)
    return placement


def _from_json(document: Document, names: Names) -> Stated:
    # Deleting the last line of a saved layout leaves a comma behind.
    body, bracket, end = document.text.rpartition("]")
    if "".join(end.split()) == "}" and body.rstrip().endswith(","):
        document = Document(body.rstrip()[:-1] + bracket + end, document.source)
    value = parse_json(document)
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


def _from_lines(document: Document, names: Names) -> Stated:
    lines = [line for line in document.lines("\t;,") if not _is_comment(line, names)]
    check_limit(len(lines), 2 * MAX_TILES, "lines of placements")
    size, columns = None, None
    placements: list[Placement] = []
    titles = next((index for index, line in enumerate(lines[:_MOST_TITLES]) if _columns(line)), 0)
    for index, line in enumerate(lines):
        key, value = line.setting() or ("", line.text)
        with line.blamed():
            if stated := _SIZE_LINE.fullmatch(line.text):
                size = parse_size(stated[1])
            elif header := _columns(line):
                columns = header
            elif placements or not _is_title(line, names, above_header=index < titles):
                placements.append(
                    _row(line, value if key == "given" else line.text, columns, names)
                )
    if lines and not (placements or size or columns):
        raise lines[0].error(_not_a_placement(lines[0].text))
    return size, placements


def _is_comment(line: Line, names: Names) -> bool:
    """`#3 0 0 90` is tile 3 commented out, unless the set has a tile of that name."""
    return bool(re.match(r"#\d", line.text)) and not _starts_with_a_tile(line, names)


def _starts_with_a_tile(line: Line, names: Names) -> bool:
    words = words_of(line.text)
    return any(names.has(" ".join(words[:count]).removesuffix(":")) for count in range(1, 6))


def _columns(line: Line) -> tuple[str, ...] | None:
    """What each column holds, if this is a header row."""
    cells = line.cells if len(line.cells) > 1 else words_of(line.text)
    columns = tuple(_COLUMNS.get(cell.casefold(), "") for cell in cells)
    return columns if all(columns.count(column) == 1 for column in _USUAL_COLUMNS) else None


def _is_title(line: Line, names: Names, *, above_header: bool) -> bool:
    """Whether a line before the first placement is prose, and not a placement gone wrong."""
    words = words_of(line.text)
    numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words[-3:])
    if above_header:
        return numbers < 3
    return (
        numbers < 2 and not _starts_with_a_tile(line, names) and not re.match(r"\S*\d", line.text)
    )


def _row(line: Line, text: str, columns: tuple[str, ...] | None, names: Names) -> Placement:
    if columns is None or (columns == _USUAL_COLUMNS and len(line.cells) != len(columns)):
        return parse_placement(text, names)
    cells = line.cells if len(line.cells) > 1 else words_of(text)
    fields = dict(zip(columns, cells, strict=False))
    if len(cells) > len(columns) or not all(map(fields.get, _USUAL_COLUMNS)):
        raise InputError(_not_a_placement(text))
    return _placement(names(fields["tile"]), fields["x"], fields["y"], fields["rotation"])


def _not_a_placement(text: str) -> str:
    return f"a placement is a tile, x, y and rotation, such as A1 0 0 90, not {quoted(text)}"
