"""The sizes, placements, edges and joins that users type, and finding a tile by its name."""

import re
from collections.abc import Iterable

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_NAME_LENGTH, check_limit
from tabletop.puzzles.snap.components.tile_lines import without_quotes, written_name
from tabletop.puzzles.snap.components.tiles import Placement, Tile, check_placement
from tabletop.puzzles.snap.rules.puzzle import Connection, Join, check_board
from tabletop.puzzles.text import as_typed, parse_integer

_SIZE = re.compile(r"(\d{1,9})\s*(?:[x×✕*, ]|by)\s*(\d{1,9})", re.IGNORECASE)
_JOIN = re.compile(r"(.+?) ?: ?(\d{1,3})[ ,;]+(.+?) ?: ?(\d{1,3})")
_GAP = re.compile(r"[\s,;]+")
_EDGE = re.compile(r'("(?:[^"]|"")*"|.+?) ?: ?(\d{1,3})(?:[ ,;]+|$)')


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


def placement_text(at: Placement) -> str:
    return f"{written_name(at.tile)} {at.x} {at.y} {at.rotation}"


def edge_text(edge: Connection) -> str:
    return f"{written_name(edge[0])}:{edge[1] + 1}"


def join_text(join: Join) -> str:
    return f"{edge_text(join.first)} {edge_text(join.second)}"


def parse_size(text: str) -> tuple[int, int]:
    """The width and height of `9x8`."""
    found = _SIZE.fullmatch(" ".join(as_typed(text).split()))
    if not found:
        raise InputError(f"a size is width x height, such as 9x8, not {quoted(text)}")
    check_board(int(found[1]), int(found[2]))
    return int(found[1]), int(found[2])


def parse_join(text: str, names: Names) -> Join:
    """Two connections such as `A1:3,B2:6`."""
    check_limit(len(text), 3 * MAX_NAME_LENGTH, "characters in a join")
    found = _JOIN.fullmatch(" ".join(as_typed(text).split()))
    if not found:
        raise InputError(f"a join is two connections, such as A1:3,B2:6, not {quoted(text)}")
    return Join((names(found[1]), int(found[2]) - 1), (names(found[3]), int(found[4]) - 1))


def parse_edges(text: str, names: Names) -> list[Connection]:
    """One connection or several, such as `A1:2` or `A1:2 B2:6`."""
    check_limit(len(text), 10 * MAX_NAME_LENGTH, "characters in a list of edges")
    rest, edges = " ".join(as_typed(text).split()), []
    while found := _EDGE.match(rest):
        edges.append((names(found[1]), int(found[2]) - 1))
        rest = rest[found.end() :]
    if rest or not edges:
        raise InputError(f"an edge is a tile and a connection, such as A1:2, not {quoted(text)}")
    return edges


def parse_placement(text: str, names: Names) -> Placement:
    """A tile's name, its x and y, and its rotation."""
    # From the right, since a name may hold spaces and commas.
    *numbers, name = (word[::-1] for word in _GAP.split(text[::-1], maxsplit=3))
    if len(numbers) < 3 or not name:
        raise InputError(not_a_placement(text))
    return placement_of(names(name.removesuffix(":")), *reversed(numbers))


def placement_of(name: str, x: str, y: str, rotation: str) -> Placement:
    placement = Placement(
        name,
        parse_integer(x, "x"),
        parse_integer(y, "y"),
        parse_integer(rotation.removesuffix("°"), "the rotation"),
    )
    check_placement(placement)
    return placement


def not_a_placement(text: str) -> str:
    return f"a placement is a tile, x, y and rotation, such as A1 0 0 90, not {quoted(text)}"
