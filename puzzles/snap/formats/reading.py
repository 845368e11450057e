"""What goes into reading a tile set beside its text, and what comes out beside the puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Join, Layout, Match, Puzzle
from tabletop.puzzles.text import FilePath


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """The puzzle options of the commands. Each that is set takes the place of the file's."""

    size: tuple[int, int] | None = None
    given: Layout | Sequence[Placement] | bytes | FilePath | None = None
    """A layout, its placements, or a layout file's bytes or path. It adds to the file's givens,
    and wins where both place a tile."""
    forbid: tuple[Join | str, ...] = ()
    """Joins, as values or such as "A1:3,B2:6". They add to the file's, as do `join` and `rim`."""
    whole_dragons: bool | None = None
    border: str | None = None
    """A label, or "none"."""
    rotate: bool | None = None
    match: Match | None = None
    edge_order: str | None = None
    """Which value of a square is which side, such as "TBLR"."""
    join: tuple[Join | str, ...] = ()
    rim: tuple[tuple[str, int] | str, ...] = ()
    """Edges, each a name and a connection counted from 0, or such as "A1:2"."""
    spare: bool | None = None


@dataclass(frozen=True)
class Remark:
    """A note of what was assumed, or a warning of a likely mistake."""

    text: str
    is_warning: bool = False
    tile: str | None = None
    connection: int | None = None
    """Counted clockwise from 0."""
    settings: tuple[tuple[str, str], ...] = ()
    """Those that would settle the matter. The text quotes each, as in 'border: none'."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Reading:
    """A puzzle, and what its reader would tell the user."""

    puzzle: Puzzle
    notes: tuple[str, ...] = ()
    """What was assumed."""
    warnings: tuple[str, ...] = ()
    """Likely typos."""
    edge_order: str | None = None
    """For a piece list that does not name its sides, the order that it was read in."""
    pinned: tuple[Placement, ...] = ()
    """Those of the puzzle's givens that the file itself has."""
    remarks: tuple[Remark, ...] = ()
    """The notes and warnings again, each with its tile, its edge and what would settle it."""
    assumed: frozenset[str] = frozenset()
    """Those of `size`, `edge-order`, `border`, `match` and `rotate` that nothing stated."""

    def __repr__(self) -> str:
        return f"<Reading of {self.puzzle!r}, notes={self.notes}, warnings={self.warnings}>"
