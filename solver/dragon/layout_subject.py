"""What a result with a layout is about: how it is refereed, printed and drawn."""

from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.result import EngineError, Result, Status, Subject


@dataclass(frozen=True)
class LayoutSubject(Subject):
    puzzle: Puzzle

    def check(self, answer: Layout, status: Status) -> None:
        """Have the referee replay a layout. With `UNKNOWN`, tiles may be missing."""
        if faults := check_layout(self.puzzle, answer, partial=status is Status.UNKNOWN):
            raise EngineError(f"an engine's layout is wrong: {faults[0].reason}")

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        return {} if result.answer is None else dict(result.answer.to_json())

    def drawing(self, result: Result[Any]) -> str | None:
        if result.answer is None:
            return None
        title = self.puzzle.in_words()
        if result.status is Status.UNKNOWN:
            of = f"{self.puzzle.tiles_needed} tiles on {self.puzzle.width}x{self.puzzle.height}"
            title = f"Unfinished: {len(result.answer.placements)} of {of}"
        return self.puzzle.to_svg(result.answer, title=title)
