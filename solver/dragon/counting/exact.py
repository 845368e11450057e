"""Counting every layout."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.puzzles.text import FilePath
from tabletop.solver.dragon.analysis.appearances import checked
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.counting.enumeration import enumerate_by_cpsat, enumerate_small
from tabletop.solver.dragon.counting.tasks import ClassCounts, Count, Found
from tabletop.solver.dragon.solving import LayingProblem, model_of
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


def count_layouts(
    puzzle: Puzzle,
    settings: Settings | None = None,
    *,
    found: Found | None = None,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
) -> Result[Count]:
    """Count the layouts: `COMPLETE`, or `UNKNOWN` with how many there are at least.

    Without `settings` there is no time limit; a `Settings` has one of 60 s unless it is given
    `time_limit=None`. `found` is called with each layout, one call at a time.
    `checkpoint` is a file that is saved every second and resumed if it exists. `cluster` is the
    address of a dask scheduler, or "local" to start one on this machine's loopback interface.
    """
    settings = settings or Settings(time_limit=None)
    if settings.engine != "cpsat":
        job = CountingProblem(puzzle, found_by_search=found, checkpoint=checkpoint, cluster=cluster)
    elif checkpoint is None and cluster is None:
        job = CountingProblem(puzzle, found_by_cpsat=found)
    else:
        raise InputError("the cpsat engine counts in one piece, with no checkpoint or cluster")
    # A result must pickle, which a callback may not.
    return replace(job.solve(settings), _subject=CountingProblem(puzzle))


def with_source_of_limit(reason: str, budget: Budget) -> str:
    """A reason for ending early, and how to lift the time limit if that was the cause."""
    if budget.stopped or budget.seconds_left > 0:
        return reason
    source = "The limit came from Settings.time_limit (60 s by default); time_limit=None lifts it"
    return f"{reason}. {source}"


@dataclass(frozen=True)
class CountingProblem(Problem[Count]):
    """How many layouts a puzzle has. Only the engine that was asked for lists them."""

    puzzle: Puzzle
    found_by_search: Found | None = None
    found_by_cpsat: Found | None = None
    checkpoint: FilePath | None = None
    cluster: str | None = None

    def by_search(self, budget: Budget) -> Result[Count]:
        if self.checkpoint is None and self.cluster is None:
            if obstacle(self.puzzle):
                return self._result(ClassCounts(), "", "search", budget)
            if tally := enumerate_small(self.puzzle, budget, self.found_by_search):
                return self._result(tally, "", "search", budget)
        with start_up:
            from tabletop.solver.dragon.counting.by_tasks import count_by_tasks
        ending = count_by_tasks(
            self.puzzle, budget, self.found_by_search, self.checkpoint, self.cluster
        )
        return self._result(*ending, "search", budget)

    def by_cpsat(self, budget: Budget) -> Result[Count]:
        if obstacle(self.puzzle):
            # Listing layouts cannot follow a counting argument, but the model's relaxation can.
            verdict = LayingProblem(self.puzzle).by_cpsat(budget.aside())
            if verdict.status is Status.IMPOSSIBLE:
                return self._result(ClassCounts(), "", verdict.engine, budget)
        ending = enumerate_by_cpsat(self.puzzle, budget, self.found_by_cpsat)
        return self._result(*ending, "cpsat", budget)

    def referee(self, answer: Count, status: Status) -> None:
        if answer.example:
            checked(self.puzzle, answer.example)

    def value(self, answer: Count) -> str:
        return f"{answer.layouts} layouts, {answer.distinct} distinct"

    def drawing(self, result: Result[Any]) -> str | None:
        example = result.answer.example if result.answer else None
        return example and self.puzzle.to_svg(example, title=self.puzzle.in_words())

    def model(self, result: Result[Any]) -> "CpModel":
        return model_of(self.puzzle)

    def _result(
        self, tally: ClassCounts, unfinished: str, engine: str, budget: Budget
    ) -> Result[Count]:
        count = tally.count()
        if unfinished:
            reason = f"{unfinished}; the count is of the layouts found so far"
            reason = with_source_of_limit(reason, budget)
            return budget.result(Status.UNKNOWN, count, engine, reason=reason)
        if not tally.has_whole_classes:
            raise EngineError(f"the {engine} engine counted a layout but not all of its turns")
        ruled_out = "every way of laying these tiles was ruled out"
        reason = "" if count.layouts else obstacle(self.puzzle) or ruled_out
        return budget.result(Status.COMPLETE, count, engine, reason=reason)
