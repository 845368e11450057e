"""The answer of `fit`, and what is known while it runs: the best board and the bound."""

from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.snap.components.tiles import Face
from tabletop.puzzles.snap.rules.dragon_king import Fault, check_layout, score_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.runtime.budget import Budget


@dataclass(frozen=True, repr=False)
class Fit:
    """A full board that keeps every rule but that labels match."""

    puzzle: Puzzle
    layout: Layout
    matched: int
    joins: int
    mismatches: tuple[Face, ...]
    """Each join that does not match, as the two cells that it lies between."""

    def to_json(self) -> dict[str, Any]:
        return {"matched": self.matched, "joins": self.joins, **self.layout.to_json()}

    def to_svg(self) -> str:
        return self.puzzle.to_svg(self.layout, title=f"{self.matched} of {self.joins} joins match")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Fit: {self.matched} of {self.joins} joins match>"


class BestFit:
    """Engines `offer` full boards, and raise `least` as they prove more."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.fit: Fit | None = None
        self.least = 0
        """No board has fewer mismatches."""
        self._budget = budget

    @property
    def fewest(self) -> int:
        """The mismatches of the best board; before there is one, more than there are joins."""
        return self.puzzle.join_count - (self.fit.matched if self.fit else -1)

    @property
    def proved(self) -> bool:
        """Whether no board is better; or, if none was found, that there is none."""
        return self.least >= self.fewest

    @property
    def bound(self) -> int:
        return self.puzzle.join_count - self.least

    def offer(self, layout: Layout) -> None:
        """Keep the board unless it is worse. An equal one gives local search a new start."""
        score = score_layout(self.puzzle, layout)
        if self.fit is None or score.matched >= self.fit.matched:
            self.fit = Fit(self.puzzle, layout, score.matched, score.joins, score.mismatches)
        self.report()

    def rule_out_all(self) -> None:
        self.least = self.puzzle.join_count + 1

    def report(self) -> None:
        if fit := self.fit:
            message = f"at best {fit.matched} of {fit.joins} joins match; the bound is {self.bound}"
            self._budget.report(message, best=lambda: fit, bound=self.bound)
        else:
            self._budget.report("looking for a first full board")


def faults_but_mismatches(puzzle: Puzzle, layout: Layout, *, partial: bool) -> list[Fault]:
    faults = check_layout(puzzle, layout, partial=partial)
    return [fault for fault in faults if fault.rule != "king.color"]
