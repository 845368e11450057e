"""A line of a course: a piece's name and the obstacles put on it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snow_tails.components.pieces import Piece
from tabletop.puzzles.text import as_typed

IDS_HINT = "a picture of the course with labels shows the ids"

_OBSTACLES = {"saplings": "saplings", "sapling": "saplings", "blocked": "blocked"}
_KEY = re.compile(r"(?<![\w.-])([^\W\d]+) ?[=:]")
_BETWEEN_WORDS = re.compile(r"[\s,;]+")


@dataclass(frozen=True)
class Section:
    """A piece as it is laid in a course."""

    name: str
    piece: Piece
    """With any corrected links."""
    printed: Piece
    """Without them. Its shape comes from this, so that a correction moves no space."""
    saplings: tuple[str, ...] = ()
    """Those added to the piece's own."""
    blocked: tuple[str, ...] = ()

    def __str__(self) -> str:
        obstacles = {"saplings": self.saplings, "blocked": self.blocked}
        return " ".join(
            [self.name, *(f"{kind}={','.join(ids)}" for kind, ids in obstacles.items() if ids)]
        )


def plain_name(text: str) -> str:
    """A name as the data spells it: "Hobbit's Breakfast" is `hobbits-breakfast`."""
    words = re.split(r"[\s_,;-]+", as_typed(text).casefold().replace("'", ""))
    return "-".join(word for word in words if word)


def parse_section(
    text: str, pieces: Mapping[str, Piece], corrected: Mapping[str, Piece]
) -> Section:
    """Read `straight saplings=1.2,3.4 blocked=0.1`. The names of `pieces` are plain."""
    head, *lists = _KEY.split(" ".join(as_typed(text).split()))
    name = plain_name(head)
    if not name:
        raise InputError(f"expected a piece's name, not {quoted(text)}")
    if name not in pieces:
        raise InputError(unknown("piece", head.strip(), pieces))
    piece = pieces[name]
    found: dict[str, list[str]] = {"saplings": [], "blocked": []}
    for key, ids in zip(lists[::2], lists[1::2], strict=True):
        if key.casefold() not in _OBSTACLES:
            raise InputError(unknown("obstacle", key, found))
        spaces = [word for word in _BETWEEN_WORDS.split(ids) if word]
        if not spaces:
            raise InputError(f"{key}= needs spaces, such as {key}=1.2,3.4")
        found[_OBSTACLES[key.casefold()]] += spaces
    saplings, blocked = (tuple(dict.fromkeys(ids)) for ids in found.values())
    for space_id in (*saplings, *blocked):
        if space_id not in piece.spaces:
            raise InputError(f"{name} has no space {quoted(space_id)}; {IDS_HINT}")
        if space_id in saplings and space_id in blocked:
            raise InputError(f"space {quoted(space_id)} is both blocked and a sapling")
    return Section(name, corrected.get(name, piece), piece, saplings, blocked)
