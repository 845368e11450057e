"""The complete search for Dragon King and square edge-matching: its "impossible" is a proof."""

from tabletop.puzzles.snap.puzzle import Layout, Puzzle
from tabletop.solver.dragon.backtrack.pieces import Pieces
from tabletop.solver.dragon.backtrack.walk import Walk
from tabletop.solver.result import Status


class Backtracker:
    """Looks for one layout, a slice at a time. The seed sets the order in which tiles are tried."""

    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        self._walk = Walk(Pieces(puzzle, seed))

    @property
    def work(self) -> int:
        """Placements tried so far. On a large set, each counts for several."""
        return self._walk.work

    def advance(self, work: int) -> Status:
        """Try about that many more placements. `UNKNOWN` means that there is more to try."""
        self._walk.advance(work, keep=True)
        if self._walk.found:
            return Status.SOLVED
        return Status.IMPOSSIBLE if self._walk.finished else Status.UNKNOWN

    def fullest(self) -> Layout:
        """The solution, or else the legal partial layout with the most tiles so far."""
        return self._walk.pieces.layout(self._walk.deepest.tolist())
