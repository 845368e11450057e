"""Estimating a count that would take too long."""

from dataclasses import dataclass, field

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings


@dataclass(frozen=True)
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


def estimate_layouts(puzzle: Puzzle, settings: Settings | None = None) -> Result[Estimate]:
    """Sample the search tree: `ESTIMATE`, or `UNKNOWN` if no sample came near a layout.

    It stops once the standard error is a tenth. With no time limit, which is the default, it also
    stops after a fixed amount of work, about 15 seconds of one core.
    """
    budget = Budget(settings or Settings(time_limit=None))
    if budget.settings.engine == "cpsat":
        raise InputError("only the search engine can estimate a count")
    with start_up:
        from tabletop.solver.dragon.counting.survey import Survey
    survey = Survey(puzzle, budget)
    seconds = survey.seconds_to_count()
    if interval := survey.quick_count() or survey.sample():
        method, low, layouts, high = interval
        estimate = Estimate(layouts, low, high, method, seconds, survey.example)
        return budget.result(Status.ESTIMATE, estimate, "search")
    cause = budget.why_unfinished if budget.exhausted else "sampling ended"
    reason = f"{cause} before any sample reached a layout; there may be few, or none"
    nothing = Estimate(0, 0, None, "none", seconds)
    return budget.result(Status.UNKNOWN, nothing, "search", reason=reason)
