"""Repair by search: three lanes of runs take turns, by work done, so that a seed repeats."""

from collections.abc import Iterator

from tabletop.solver.dragon.repairing.candidates import RepairCandidates
from tabletop.solver.dragon.search.mismatch.edges import Edges
from tabletop.solver.dragon.search.mismatch.lanes import Lanes, in_turns
from tabletop.solver.dragon.search.mismatch.run import MismatchTables, RunOrder
from tabletop.solver.runtime.budget import Budget

_LEAST_WORK_FOR_OTHERS = 5_000_000
_WORK_FOR_OTHERS_PER_PAIR_OF_TILES = 14_000


def repair_by_search(candidates: RepairCandidates, budget: Budget, list_all: bool) -> None:
    """Find repairs. Unless `list_all`, the equally small ones get only so much work."""
    puzzle = candidates.puzzle
    tables = MismatchTables(puzzle, Edges(puzzle, wrong_border=1))
    among_givens = len(candidates.editor.mismatches(puzzle.given))
    lanes = Lanes(tables, candidates, candidates.offer, among_givens, budget.settings.seed)
    # With whole dragons, pricing a layout that is far from legal takes exponential time.
    hasty = () if puzzle.whole_dragons else (lanes.few_mismatches(), lanes.many_mismatches())
    slices = in_turns(_thorough(lanes, candidates), *hasty)
    pairs = len(puzzle.tiles) ** 2
    for_others = max(_LEAST_WORK_FOR_OTHERS, _WORK_FOR_OTHERS_PER_PAIR_OF_TILES * pairs)
    while not (candidates.settled or budget.exhausted) and (list_all or for_others > 0):
        work = next(slices)
        for_others -= work * candidates.proved
        budget.spend(work)
        candidates.report()


def _thorough(lanes: Lanes, candidates: RepairCandidates) -> Iterator[int]:
    """Iterative deepening over every layout within the bound. Only this lane proves anything."""
    while True:
        allowance = candidates.least
        yield from lanes.one_run(allowance, RunOrder())
        candidates.offered_all(allowance)
