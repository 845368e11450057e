"""Estimating a count that would take too long."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.appearances import checked
from tabletop.solver.dragon.counting.enumeration import enumerate_small
from tabletop.solver.dragon.counting.exact import CountingProblem, with_source_of_limit
from tabletop.solver.dragon.counting.tasks import CONVENTION
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

_FIGURES = ("layouts", "low", "high", "method", "count_seconds")
_LONGEST_NUMBER = 10**30


@dataclass(frozen=True, repr=False)
class Estimate:
    """About how many layouts there are, as `Count.layouts` counts them."""

    layouts: int
    low: int
    high: int | None
    """The count lies from `low` to `high` at least 95 times in 100. None if nothing bounds it."""
    method: str
    """`counted` (it was quick), `sampled`, `extrapolated` from partial layouts, or `none`."""
    count_seconds: int | None
    """Roughly how long one core of this machine would take to count them, if that is known."""
    example: Layout | None = field(default=None, compare=False, repr=False)
    """A layout that was met on the way."""

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIGURES} | {"convention": CONVENTION}

    def __repr__(self) -> str:
        """An estimate for thousands of tiles has more digits than Python will print."""
        values = (getattr(self, name) for name in _FIGURES)
        shown = (
            f"{Decimal(value):.1e}"
            if isinstance(value, int) and value > _LONGEST_NUMBER
            else repr(value)
            for value in values
        )
        return f"Estimate({', '.join(map('{}={}'.format, _FIGURES, shown))})"


def estimate_layouts(puzzle: Puzzle, settings: Settings | None = None) -> Result[Estimate]:
    """Sample the search tree: `ESTIMATE`, or `UNKNOWN` if no sample came near a layout.

    It stops once the standard error is a tenth. With no time limit, as when there are no
    `settings`, it also stops after a fixed amount of work, about 15 seconds of one core.
    """
    return EstimatingProblem(puzzle).solve(settings or Settings(time_limit=None))


@dataclass(frozen=True)
class EstimatingProblem(Problem[Estimate]):
    """About how many layouts a puzzle has."""

    puzzle: Puzzle

    def by_search(self, budget: Budget) -> Result[Estimate]:
        if tally := enumerate_small(self.puzzle, budget, None):
            layouts = tally.count().layouts
            counted = Estimate(layouts, layouts, layouts, "counted", 0, tally.example)
            return budget.result(Status.ESTIMATE, counted, "search")
        with start_up:
            from tabletop.solver.dragon.counting.survey import Survey
        survey = Survey(self.puzzle, budget)
        seconds = survey.seconds_to_count()
        if interval := survey.quick_count() or survey.sample():
            method, low, layouts, high = interval
            estimate = Estimate(layouts, low, high, method, seconds, survey.example)
            cut_short = method != "counted" and budget.exhausted
            reason = f"{budget.why_unfinished} before the standard error fell to a tenth"
            reason = with_source_of_limit(reason, budget) if cut_short else ""
            return budget.result(Status.ESTIMATE, estimate, "search", reason=reason)
        cause = budget.why_unfinished if budget.exhausted else "sampling ended"
        reason = f"{cause} before any sample reached a layout; there may be few, or none"
        nothing, reason = (
            Estimate(0, 0, None, "none", seconds),
            with_source_of_limit(reason, budget),
        )
        return budget.result(Status.UNKNOWN, nothing, "search", reason=reason)

    def by_cpsat(self, budget: Budget) -> Result[Estimate]:
        raise InputError("only the search engine can estimate a count")

    def referee(self, answer: Estimate, status: Status) -> None:
        if answer.example:
            checked(self.puzzle, answer.example)

    def drawing(self, result: Result[Any]) -> str | None:
        return CountingProblem(self.puzzle).drawing(result)

    def model(self, result: Result[Any]) -> "CpModel":
        return CountingProblem(self.puzzle).model(result)

    def _verified(self, result: Result[Estimate], budget: Budget) -> bool:
        """Only an estimate that turned out to be a count has anything for CP-SAT to prove."""
        if result.answer is None or result.answer.method != "counted":
            return False
        try:
            second = CountingProblem(self.puzzle).solve_within(budget.aside("cpsat"))
        except ModelTooLargeError:
            return False
        if second.answer is None or second.status is not Status.COMPLETE:
            return False
        if second.answer.layouts != result.answer.layouts:
            counts = f"search counts {result.answer.layouts}, but cpsat {second.answer.layouts}"
            raise EngineError(f"the engines disagree: {counts}")
        return second.engine == "cpsat"
