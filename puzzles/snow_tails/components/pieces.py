"""Track pieces: small graphs of spaces, from the data that ships or from a user's JSON."""

import re
from collections.abc import Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.game import Value
from tabletop.puzzles.limits import MAX_COORDINATE, check_limit
from tabletop.puzzles.typed_json import convert

Side = Literal["left", "right"]

LANES = 5
LINK_NAMES = ("forward", "left", "right")
RUN_OUT_ROWS = 14
"""The longest move there is: speed 9 and the bonus for fifth place."""
MAX_PIECE_SPACES = 200

_EXITS = {f"next:{lane}": lane for lane in range(LANES)}
_SPACE_ID = re.compile(r"[\w.-]{1,20}")
_Number = Annotated[int, msgspec.Meta(ge=0, le=MAX_COORDINATE)]
_Length = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class PieceSpace(Value, frozen=True):
    """A link is a space of the same piece, `next:N` for a lane of the next, or None for a crash."""

    lane: _Number
    level: _Number
    x: _Length | None = None
    y: _Length | None = None
    forward: str | None = None
    left: str | None = None
    right: str | None = None
    sapling: bool = False

    @property
    def links(self) -> tuple[str | None, str | None, str | None]:
        return self.forward, self.left, self.right


class Exit(Value, frozen=True):
    """The middle of the line where the next piece begins, and the turn, in degrees clockwise."""

    x: _Length | None = None
    y: _Length | None = None
    turn: _Length = 0


class Piece(Value, frozen=True):
    entry: tuple[str | None, str | None, str | None, str | None, str | None]
    spaces: dict[str, PieceSpace]
    bend: Side | None = None
    limit: _Number | None = None
    exit: Exit | None = None


class _Track(Value, frozen=True):
    courses: dict[str, tuple[str, ...]]
    pieces: dict[str, Piece]


@cache
def built_in() -> _Track:
    """The pieces and courses that ship."""
    data = (Path(__file__).parents[1] / "data" / "track.json").read_bytes()
    return msgspec.json.decode(data, type=_Track)


def piece_names() -> tuple[str, ...]:
    """The names of the built-in pieces, from which a course is built."""
    return tuple(sorted(built_in().pieces))


def exit_lane(link: str) -> int | None:
    """The lane of the next piece that a link leads to; None for a link within its piece."""
    return _EXITS.get(link)


@cache
def run_out() -> Piece:
    """The finish, with as many rows as any move can reach."""

    def space_at(lane: int, row: int) -> str | None:
        return f"{lane}.{row}" if 0 <= lane < LANES and row < RUN_OUT_ROWS else None

    spaces = {
        f"{lane}.{row}": PieceSpace(
            lane,
            row,
            forward=space_at(lane, row + 1),
            left=space_at(lane - 1, row + 1),
            right=space_at(lane + 1, row + 1),
        )
        for row in range(RUN_OUT_ROWS)
        for lane in range(LANES)
    }
    return Piece(built_in().pieces["finish"].entry, spaces)


def parse_piece(name: str, value: Any) -> Piece:
    """A user's piece, checked: its links lead somewhere, never back, and out at the far end."""
    place = f"piece {quoted(name)}"
    try:
        if isinstance(value, dict) and isinstance(value.get("spaces"), dict):
            check_limit(len(value["spaces"]), MAX_PIECE_SPACES, "spaces")
            for space_id, space in value["spaces"].items():  # Whole, an error would not name it.
                convert(space, PieceSpace, place=f"{place}, space {quoted(space_id)}")
        piece = convert(value, Piece, place=place)
        check_piece(piece)
    except InputError as error:
        raise error.within("", place) from None
    return piece


def check_piece(piece: Piece) -> None:
    _check_links(piece)
    _check_progress(piece.spaces)
    _check_way_through(piece)


def _check_links(piece: Piece) -> None:
    for lane, entry in enumerate(piece.entry):
        if entry is not None and entry not in piece.spaces:
            raise InputError(f"lane {lane} enters at {quoted(entry)}, which is not a space")
        if entry is not None and entry in piece.entry[:lane]:
            raise InputError(f"two lanes enter at space {quoted(entry)}")
    for space_id, space in piece.spaces.items():
        if not _SPACE_ID.fullmatch(space_id):
            raise InputError(f"space {quoted(space_id)} needs a short id such as '2.0'")
        for link in space.links:
            if link is not None and link not in piece.spaces and link not in _EXITS:
                cause = "which is neither a space of this piece nor next:0 to next:4"
                raise InputError(f"space {quoted(space_id)} links to {quoted(link)}, {cause}")


def _check_progress(spaces: Mapping[str, PieceSpace]) -> None:
    ahead = {
        space_id: [link for link in space.links if link is not None and link in spaces]
        for space_id, space in spaces.items()
    }
    try:
        TopologicalSorter(ahead).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        cause = f"space {quoted(loop[0])} is on a loop: {' -> '.join(loop[:12])}"
        raise InputError(cause) from None
    for space_id, links in ahead.items():
        for link in links:
            if spaces[link].level <= spaces[space_id].level:
                cause = f"space {quoted(space_id)} links to {quoted(link)}"
                raise InputError(f"{cause}, whose level is no higher")


def _check_way_through(piece: Piece) -> None:
    reached = {entry for entry in piece.entry if entry is not None}
    if not reached:
        raise InputError("there is no way through: no lane enters it")
    furthest = ""
    for space_id, space in sorted(piece.spaces.items(), key=lambda item: item[1].level):
        if space_id in reached:
            reached.update(link for link in space.links if link is not None)
            furthest = space_id
    if reached.isdisjoint(_EXITS):
        raise InputError(f"there is no way through: no sled gets past space {quoted(furthest)}")
