"""The fewest edge edits that make a mistyped set solvable."""

from collections import Counter
from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import color_of
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.repairing.candidates import Changes, RepairCandidates
from tabletop.solver.dragon.repairing.edits import Change, edited, without_labels
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings

__all__ = ["Change", "Repair", "repair"]


@dataclass(frozen=True)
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


def repair(
    puzzle: Puzzle, settings: Settings | None = None, *, list_all: bool = False
) -> Result[Repair]:
    """Change the fewest edge labels so that the puzzle has a layout.

    The status is `OPTIMAL`, with no changes if the set is solvable as it is; `FEASIBLE`, with a
    `bound`, when "fewest" was not proved in time; `IMPOSSIBLE` when the trouble is not in the
    labels; or `UNKNOWN`. With whole dragons the segments are trusted, and edits keep to them.

    Other repairs of the same size get a short search; with `list_all`, all the time that is left.
    """
    budget = Budget(settings or Settings())
    as_typed = solve_within(puzzle, budget.part(budget.seconds_left / 2))
    engine = as_typed.engine
    ledger = RepairCandidates(puzzle, budget, bound=int(as_typed.status is Status.IMPOSSIBLE))
    if as_typed.status is Status.SOLVED and as_typed.answer:
        ledger.offer(as_typed.answer, 0)
    elif reason := _beyond_repair(ledger, budget):
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
    elif not budget.exhausted:
        with start_up:
            if engine == "cpsat":
                from tabletop.solver.dragon.repairing.model import repair_with_cpsat as run
            else:
                from tabletop.solver.dragon.repairing.search import repair_by_search as run
        run(ledger, budget, list_all)

    if not ledger.repairs and ledger.proved:
        reason = "no change of edges keeps to the segments and makes the set solvable"
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
    if not ledger.repairs:
        reason = f"{budget.why_unfinished} before any repair was found"
        return budget.result(Status.UNKNOWN, None, engine, bound=ledger.bound, reason=reason)
    status = Status.OPTIMAL if ledger.proved else Status.FEASIBLE
    reason = "" if ledger.proved else f"{budget.why_unfinished} before fewer edits were ruled out"
    return budget.result(status, _replayed(ledger), engine, bound=ledger.bound, reason=reason)


def _beyond_repair(ledger: RepairCandidates, budget: Budget) -> str | None:
    """Solve with all labels matching. A layout is a first repair; with none, say why."""
    puzzle = ledger.puzzle
    bare = solve_within(without_labels(puzzle), budget.part(budget.seconds_left / 4))
    if bare.status is Status.SOLVED and bare.answer and not puzzle.whole_dragons:
        ledger.offer(bare.answer, ledger.fewest)
    if bare.status is Status.IMPOSSIBLE:
        return f"no change of edges helps: whatever the labels, {bare.reason}"
    return None


def _replayed(ledger: RepairCandidates) -> Repair:
    """The likeliest repair and the others, each checked by the referee."""
    ledger.add_look_alikes()
    puzzle = ledger.puzzle
    uses = Counter(label for tile in puzzle.tiles for label in tile.edges)
    oddity: dict[Changes, tuple[int, ...]] = {}
    for changes, layout in ledger.repairs.items():
        fixed = edited(puzzle, changes)
        if faults := check_layout(fixed, layout):
            raise EngineError(f"the layout of a repair is wrong: {faults[0].reason}")
        # Likely: the segments agree, a stray label goes, or only a knob and a socket are swapped.
        oddity[changes] = (
            sum(not tile.segments for tile in fixed.tiles),
            sum(uses[change.was] > 1 for change in changes),
            sum(color_of(change.was) != color_of(change.now) for change in changes),
        )
    position = {tile.name: index for index, tile in enumerate(puzzle.tiles)}
    best, *others = sorted(
        oddity, key=lambda changes: (oddity[changes], [position[c.tile] for c in changes], changes)
    )
    layout = ledger.repairs[best]
    return Repair(best, edited(puzzle, best), layout, tuple(others), ledger.all_listed)
