"""What the two methods are asked and what they give back, by the pieces' indices."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Layout, Match, Puzzle
from tabletop.solver.dragon.photo.answer import DoubtKind

Size = tuple[int, int]


class OutOfTimeError(Exception):
    """Raised at a checkpoint once the job is stopped or its time has run out."""


@dataclass(frozen=True)
class Suspicion:
    """A doubt before the tiles have names. `{0}`, `{1}` in its text stand for its edges."""

    kind: DoubtKind
    text: str
    edges: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reconstruction:
    """A piece's name is its index. Connection `c` of piece `p` is edge `p * sides + c`."""

    puzzle: Puzzle
    layout: Layout | None
    confident: bool = False
    reason: str = ""
    """Why it is not confident, or has no layout."""
    suspicions: Sequence[Suspicion] = field(default_factory=tuple)
    pairs: tuple[tuple[str, str], ...] = ()
    """The pairs that a person has fixed, by their labels now."""


def puzzle_of(labels: Sequence[str], sides: int, size: Size, match: Match = "same") -> Puzzle:
    rows = (tuple(labels[start : start + sides]) for start in range(0, len(labels), sides))
    return Puzzle(tuple(Tile(str(i), row) for i, row in enumerate(rows)), *size, match=match)


def joins_of(placements: Iterable[Placement], puzzle: Puzzle) -> list[tuple[int, int]]:
    """The pairs of edges that meet."""
    at = {
        face: int(placement.tile) * puzzle.sides + connection
        for placement in placements
        for connection, face in enumerate(puzzle.lay(placement).faces)
    }
    return [(edge, at[b, a]) for (a, b), edge in at.items() if a < b and (b, a) in at]
