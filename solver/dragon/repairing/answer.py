"""The answer of `repair`."""

from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.words import counted
from tabletop.solver.dragon.repairing.edits import Change

_SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True, repr=False)
class Repair:
    """Edits that make a set solvable, and the equally small ones that could be the real typo."""

    changes: tuple[Change, ...]
    puzzle: Puzzle
    """The set after `changes`, less any segments that disagree with their tile's edges."""
    layout: Layout
    """A solution of `puzzle`."""
    others: tuple[tuple[Change, ...], ...]
    """Other repairs of the same size, the likeliest first."""
    all_listed: bool
    """Whether it is proved that there are no more of that size."""
    segments_dropped: tuple[str, ...] = ()
    """The tiles whose segments `puzzle` leaves out."""

    @property
    def marks(self) -> dict[Placement, str]:
        """A star for each changed tile, for a picture of the layout."""
        changed = {change.tile for change in self.changes}
        return {at: "*" for at in self.layout.placements if at.tile in changed}

    def in_words(self, change: Change) -> str:
        """One edit of this repair or of another, as a player would say it."""
        side = f" ({_SIDES[change.connection]})" if self.puzzle.sides == len(_SIDES) else ""
        return (
            f"{change.tile}, edge {change.connection + 1}{side}: "
            f"you typed {label_words(change.was)}; {label_words(change.now)} would fit"
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "changes": [change.to_json() for change in self.changes],
            **self.layout.to_json(),
            "others": [[change.to_json() for change in changes] for changes in self.others],
            "all_listed": self.all_listed,
            "segments_dropped": list(self.segments_dropped),
        }

    def to_svg(self) -> str:
        title = f"A layout after {counted(len(self.changes), 'edit')}"
        return self.puzzle.to_svg(self.layout, title=title, marks=self.marks)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        edits, others = counted(len(self.changes), "edit"), counted(len(self.others), "other")
        return f"<Repair: {edits}, and {others} as small>"
