"""The fewest edge edits that make a mistyped set solvable."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.snap.components.tiles import color_of
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.repairing.answer import Repair
from tabletop.solver.dragon.repairing.candidates import Changes, RepairCandidates
from tabletop.solver.dragon.repairing.edits import Change, edited, without_labels
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

__all__ = ["Change", "Repair", "repair"]

_SHARE_FOR_REPLAYS = 0.1
_SECONDS_AFTER_A_STOP = 0.3
_LEAST_SECONDS_FOR_REPLAYS, _MOST_SECONDS_FOR_REPLAYS = 0.05, 1.5


def repair(
    puzzle: Puzzle, settings: Settings | None = None, *, list_all: bool = False
) -> Result[Repair]:
    """Change the fewest edge labels so that the puzzle has a layout.

    The status is `OPTIMAL`, with no changes if the set is solvable as it is; `FEASIBLE`, with a
    `bound`, when "fewest" was not proved in time; `IMPOSSIBLE` when the trouble is not in the
    labels; or `UNKNOWN`. With whole dragons the segments are trusted, and edits keep to them.

    Other repairs of the same size get a short search; with `list_all`, all the time that is left.
    """
    return RepairProblem(puzzle, list_all).solve(settings)


@dataclass(frozen=True)
class RepairProblem(Problem[Repair]):
    puzzle: Puzzle
    list_all: bool = False

    def by_search(self, budget: Budget) -> Result[Repair]:
        def run(candidates: RepairCandidates, budget: Budget, list_all: bool) -> None:
            with start_up:
                from tabletop.solver.dragon.repairing.search import repair_by_search
            repair_by_search(candidates, budget, list_all)

        return self._with(run, "search", budget)

    def by_cpsat(self, budget: Budget) -> Result[Repair]:
        with start_up:
            from tabletop.solver.dragon.repairing.model import repair_with_cpsat
        return self._with(repair_with_cpsat, "cpsat", budget)

    def referee(self, answer: Repair, status: Status) -> None:
        if answer.puzzle != edited(self.puzzle, answer.changes):
            raise EngineError("the repaired set is not the typed one with its changes")
        if faults := check_layout(answer.puzzle, answer.layout):
            raise EngineError(f"the layout of a repair is wrong: {faults[0].reason}")

    def value(self, answer: Repair) -> int:
        return len(answer.changes)

    def model(self, result: Result[Any]) -> "CpModel":
        from tabletop.solver.dragon.repairing.model import repair_model

        return repair_model(self.puzzle)

    def _with(
        self, run: Callable[[RepairCandidates, Budget, bool], None], engine: str, budget: Budget
    ) -> Result[Repair]:
        puzzle = self.puzzle
        as_typed = solve_within(puzzle, budget.aside().part(budget.seconds_left / 2))
        for_replays = min(_SHARE_FOR_REPLAYS * budget.seconds_left, _MOST_SECONDS_FOR_REPLAYS)
        search = budget.part(budget.seconds_left - for_replays)
        candidates = RepairCandidates(puzzle, search, int(as_typed.status is Status.IMPOSSIBLE))
        if as_typed.status is Status.SOLVED and as_typed.answer:
            candidates.offer(as_typed.answer, 0)
        else:
            bare = solve_within(
                without_labels(puzzle), search.aside().part(search.seconds_left / 4)
            )
            if bare.status is Status.IMPOSSIBLE:
                reason = f"no change of edges helps: whatever the labels, {bare.reason}"
                return budget.result(Status.IMPOSSIBLE, None, bare.engine, reason=reason)
            if bare.status is Status.SOLVED and bare.answer and not puzzle.whole_dragons:
                candidates.offer(bare.answer, candidates.fewest)
            if not search.exhausted:
                run(candidates, search, self.list_all)

        bound, why = candidates.least, budget.why_unfinished
        if candidates.proved and bound == 1 and not candidates.all_listed:
            engine = as_typed.engine  # The proof is that the set has no layout as typed.
        if not candidates.repairs and candidates.proved:
            reason = "no change of edges keeps to the segments and makes the set solvable"
            return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
        if not candidates.repairs:
            reason = f"{why} before any repair was found"
            return budget.result(Status.UNKNOWN, None, engine, bound=bound, reason=reason)
        status = Status.OPTIMAL if candidates.proved else Status.FEASIBLE
        reason = "" if candidates.proved else f"{why} before fewer edits were ruled out"
        answer = self._likeliest_first(candidates, budget)
        return budget.result(status, answer, engine, bound=bound, reason=reason)

    def _likeliest_first(self, candidates: RepairCandidates, budget: Budget) -> Repair:
        """Every repair is replayed by the referee. Any that there is no time for are left out."""
        candidates.add_look_alikes()
        seconds = _SECONDS_AFTER_A_STOP if budget.stopped else budget.seconds_left
        deadline = budget.seconds + max(seconds, _LEAST_SECONDS_FOR_REPLAYS)
        uses = Counter(label for tile in self.puzzle.tiles for label in tile.edges)
        position = {tile.name: index for index, tile in enumerate(self.puzzle.tiles)}
        oddity: dict[Changes, tuple[object, ...]] = {}
        for changes in candidates.repairs:
            if oddity and budget.seconds > deadline:
                break
            self.referee(one := candidates.repair(changes), Status.FEASIBLE)
            # Likely: the segments agree, a stray label goes, or only a knob and a socket swap.
            oddity[changes] = (
                len(one.segments_dropped),
                sum(uses[change.was] > 1 for change in changes),
                sum(color_of(change.was) != color_of(change.now) for change in changes),
                [position[change.tile] for change in changes],
                changes,
            )
        best, *others = sorted(oddity, key=oddity.__getitem__)
        all_listed = candidates.all_listed and len(oddity) == len(candidates.repairs)
        return replace(candidates.repair(best), others=tuple(others), all_listed=all_listed)
