"""Repair by CP-SAT: the rules, but with edges that may fail to match."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.fitting.lenient import LenientModel
from tabletop.solver.dragon.model.branching import LEAN, guide
from tabletop.solver.dragon.model.groups import each_alone, look_alikes
from tabletop.solver.dragon.model.runs import OutOfTimeError, list_layouts
from tabletop.solver.dragon.repairing.candidates import RepairCandidates
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.settings import Settings

_CONFLICTS_FOR_A_FIRST_REPAIR = 3_000
_CONFLICTS_FOR_OTHERS = 30_000


def repair_model(puzzle: Puzzle) -> cp_model.CpModel:
    """The model of the fewest places where labels fail to match. Each takes an edit."""
    budget = Budget(Settings(time_limit=None))
    lenient = LenientModel(puzzle, each_alone(puzzle), budget, border_holds=False)
    lenient.model.minimize(lenient.mismatches)
    return lenient.model


def repair_with_cpsat(candidates: RepairCandidates, budget: Budget, list_all: bool) -> None:
    """Find some repair; then list the layouts with ever more mismatches, until it is settled."""
    puzzle = candidates.puzzle
    with suppress(OutOfTimeError):
        lenient = LenientModel(puzzle, look_alikes(puzzle), budget, border_holds=False)
        if not puzzle.whole_dragons:
            _find_some(lenient, candidates, budget)
        while not candidates.proved:
            if not _offer_until(lambda: candidates.proved, lenient, candidates, budget):
                break
        if candidates.proved and not candidates.settled:
            limit = {} if list_all else {"max_number_of_conflicts": _CONFLICTS_FOR_OTHERS}
            _offer_until(lambda: candidates.settled, lenient, candidates, budget, **limit)


def _find_some(lenient: LenientModel, candidates: RepairCandidates, budget: Budget) -> None:
    model = lenient.model.clone()
    model.minimize(lenient.mismatches)
    limit = _CONFLICTS_FOR_A_FIRST_REPAIR + 100 * len(candidates.puzzle.tiles)
    status, solver = run_model(model, budget, max_number_of_conflicts=limit, num_workers=1, **LEAN)
    if status in (Status.OPTIMAL, Status.FEASIBLE):
        candidates.offer(lenient.board.layout(solver), candidates.fewest)
        candidates.report()


def _offer_until(
    done: Callable[[], bool],
    lenient: LenientModel,
    candidates: RepairCandidates,
    budget: Budget,
    **limit: int,
) -> bool:
    """Offer the layouts whose mismatches are within the bound. Say whether that raised it."""
    allowance, board = candidates.least, lenient.board.copy()
    board.model.add(lenient.mismatches <= allowance)
    guide(board, growing_square(candidates.puzzle, 0), Random(budget.settings.seed))

    def offer(layout: Layout) -> bool:
        candidates.offer(layout, allowance)
        candidates.report()
        return not done()

    if list_layouts(board, budget, offer, **limit):
        candidates.offered_all(allowance)
    return candidates.least > allowance
