"""Help for a player who is stuck: one next tile, or the fewest tiles to lift."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.hinting.lifts import Lifts
from tabletop.solver.dragon.hinting.probes import given_faults
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

__all__ = ["Hint", "hint"]

_SHARE_FOR_GOING_ON = 0.4


@dataclass(frozen=True)
class Hint:
    """A tile to lay or tiles to lift; neither when the puzzle is finished already."""

    placement: Placement | None
    remove: tuple[str, ...]
    layout: Layout
    """The board after following the hint. It shows no more of the solution than that."""


def hint(
    puzzle: Puzzle, settings: Settings | None = None, *, pinned: Collection[str] = ()
) -> Result[Hint]:
    """What to do next, when `puzzle.given` are the tiles on the table. `pinned` ones must stay.

    `SOLVED` gives a `placement` that leads to a solution. `IMPOSSIBLE` proves that the tiles
    cannot all stay; `remove` is then enough to lift, and the fewest if it has `bound` tiles.
    It has no answer if no lifting helps, or none was found in time. `FEASIBLE` gives tiles to lift
    without a proof that any must go.
    """
    budget = Budget(settings or Settings())
    liftable = [at for at in puzzle.given if at.tile not in pinned]
    seconds = budget.seconds_left * (_SHARE_FOR_GOING_ON if liftable else 1)
    onward = solve_within(puzzle, budget.part(seconds))
    engine = onward.engine
    if onward.status is Status.SOLVED and onward.answer:
        return budget.result(Status.SOLVED, _next_tile(puzzle, onward.answer), engine)
    stuck = onward.status is Status.IMPOSSIBLE
    lifts = Lifts(puzzle, liftable, budget, stuck=stuck)
    lifts.run()
    if lifts.hopeless:
        reason = "the set has no solution, whichever tiles are lifted"
        reason = onward.reason if stuck and not liftable else reason
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
    if lifts.layout and not lifts.best:
        return budget.result(Status.SOLVED, _next_tile(puzzle, lifts.layout), engine)

    answer = _lifting(puzzle, lifts.best, lifts.layout) if lifts.layout else None
    if lifts.bound:
        status = Status.IMPOSSIBLE
        reason = _why_stuck(puzzle)
        if answer is None:
            reason += f"; {budget.why_unfinished} before a way on was found"
    else:
        status = Status.FEASIBLE if answer else Status.UNKNOWN
        reason = f"{budget.why_unfinished} before it was settled whether the tiles can all stay"
    return budget.result(status, answer, engine, bound=lifts.bound, reason=reason)


def _why_stuck(puzzle: Puzzle) -> str:
    faults = given_faults(puzzle)
    return faults[0].reason if faults else "no solution keeps all these tiles where they lie"


def _next_tile(puzzle: Puzzle, solution: Layout) -> Hint:
    """The tile that touches the most, so that it is easy to lay and plain to see why."""
    _replay(puzzle, solution)
    laid = {at.tile for at in puzzle.given}
    covered = {cell for at in puzzle.given for cell in puzzle.lay(at).cells}

    def looseness(at: Placement) -> tuple[int, int, int]:
        faces = puzzle.lay(at).faces
        return -sum(facing in covered for _, facing in faces), at.y, at.x

    unlaid = (at for at in solution.placements if at.tile not in laid)
    placement = min(unlaid, key=looseness, default=None)
    board = (*puzzle.given, placement) if placement else puzzle.given
    return Hint(placement, (), replace(solution, placements=board))


def _lifting(puzzle: Puzzle, lifted: Collection[Placement], solution: Layout) -> Hint:
    kept = tuple(at for at in puzzle.given if at not in lifted)
    _replay(replace(puzzle, given=kept), solution)
    remove = tuple(at.tile for at in puzzle.given if at in lifted)
    return Hint(None, remove, replace(solution, placements=kept))


def _replay(puzzle: Puzzle, solution: Layout) -> None:
    if faults := check_layout(puzzle, solution):
        raise EngineError(f"the layout behind a hint is wrong: {faults[0].reason}")
