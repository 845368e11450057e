"""Help for a player who is stuck: one next tile, or the fewest tiles to lift."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import inf
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.words import counted
from tabletop.solver.dragon.hinting.lifts import Lifts
from tabletop.solver.dragon.hinting.probes import given_faults
from tabletop.solver.dragon.solving import model_of, solve_within
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Engine, Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

__all__ = ["Hint", "hint"]

_SHARE_FOR_GOING_ON = 0.4
_LONGEST_REPR = 80
_TURNS = {
    0: "as typed",
    90: "a quarter turn clockwise",
    180: "upside down",
    270: "a quarter turn counterclockwise",
}


@dataclass(frozen=True)
class Hint:
    """A tile to lay or tiles to lift; neither when the puzzle is finished already."""

    placement: Placement | None
    remove: tuple[str, ...]
    layout: Layout
    """The board after following the hint. It shows no more of the solution than that."""

    def in_words(self) -> str:
        """What to do, as one sentence."""
        if self.remove:
            return f"Lift {counted(len(self.remove), 'tile')}: {', '.join(self.remove)}."
        if (at := self.placement) is None:
            return "Every tile is laid: the puzzle is finished."
        return f"Lay {at.tile} at {at.x},{at.y} with rotation {at.rotation}: {_TURNS[at.rotation]}."

    def scene(self, puzzle: Puzzle) -> tuple[Layout, dict[Placement, str]]:
        """The layout and marks for a picture: `+` on the tile to lay, or `x` on those to lift."""
        if self.placement:
            return self.layout, {self.placement: "+"}
        return puzzle.given_layout, {at: "x" for at in puzzle.given if at.tile in self.remove}

    def to_json(self) -> dict[str, Any]:
        if self.remove:
            return {"remove": list(self.remove)}
        return {"placement": self.placement.to_json() if self.placement else None}

    def __repr__(self) -> str:
        return f"<Hint: {shorten(self.in_words(), _LONGEST_REPR)}>"


def hint(
    puzzle: Puzzle, settings: Settings | None = None, *, pinned: Collection[str] = ()
) -> Result[Hint]:
    """What to do next, when `puzzle.given` are the tiles on the table. `pinned` ones must stay.

    `SOLVED` gives a `placement` that leads to a solution. `IMPOSSIBLE` proves that the tiles
    cannot all stay; `remove` is then enough to lift, and the fewest if it has `bound` tiles.
    It has no answer if no lifting helps, or none was found in time. `FEASIBLE` gives tiles to lift
    without a proof that any must go.
    """
    return HintProblem(puzzle, frozenset(pinned)).solve(settings)


@dataclass(frozen=True)
class HintProblem(Problem[Hint]):
    """How few of the given tiles must be lifted. Both engines answer the same probes."""

    puzzle: Puzzle
    pinned: frozenset[str]

    def by_search(self, budget: Budget) -> Result[Hint]:
        return _find_hint(self.puzzle, self.pinned, budget)

    def by_cpsat(self, budget: Budget) -> Result[Hint]:
        return _find_hint(self.puzzle, self.pinned, budget)

    def referee(self, answer: Hint, status: Status) -> None:
        """The board after the hint. The solution behind it is replayed as the hint is made."""
        kept = tuple(at for at in self.puzzle.given if at.tile not in answer.remove)
        if faults := check_layout(replace(self.puzzle, given=kept), answer.layout, partial=True):
            raise EngineError(f"the board after a hint is wrong: {faults[0].reason}")
        if not self.pinned.isdisjoint(answer.remove):
            raise EngineError("a hint lifts a tile that must stay")

    def drawing(self, result: Result[Any]) -> str | None:
        if result.answer is None:
            return None
        layout, marks = result.answer.scene(self.puzzle)
        title = result.answer.in_words().partition(":")[0]
        return self.puzzle.to_svg(layout, title=title, marks=marks)

    def model(self, result: Result[Any]) -> "CpModel":
        """It has a solution exactly when all the given tiles can stay."""
        return model_of(self.puzzle)

    def _verified(self, result: Result[Hint], budget: Budget) -> bool:
        """An `IMPOSSIBLE` hint has a value too, so the engines' ranges of lifts are compared."""
        if result.status is Status.UNKNOWN:
            return False
        other: Engine = "search" if result.engine == "cpsat" else "cpsat"
        try:
            second = self.solve_within(budget.aside(other))
        except ModelTooLargeError:
            return False
        (least, most), (other_least, other_most) = _lifts_needed(result), _lifts_needed(second)
        if least > other_most or other_least > most:
            raise EngineError(
                f"the engines disagree on the tiles to lift: {result.engine} says {least} to "
                f"{most}, but {second.engine} says {other_least} to {other_most}"
            )
        same = second.status is result.status and other_least >= least
        return same and second.engine == other and result.status is not Status.FEASIBLE


def _lifts_needed(result: Result[Hint]) -> tuple[float, float]:
    """The least and the most that a result proves. Both are infinite when no lifting helps."""
    if result.answer is not None:
        return result.bound or 0, len(result.answer.remove)
    return inf if result.bound is None else result.bound, inf


def _find_hint(puzzle: Puzzle, pinned: Collection[str], budget: Budget) -> Result[Hint]:
    liftable = [at for at in puzzle.given if at.tile not in pinned]
    seconds = budget.seconds_left * (_SHARE_FOR_GOING_ON if liftable else 1)
    onward = solve_within(puzzle, budget.aside().part(seconds))
    if onward.status is Status.SOLVED and onward.answer:
        return budget.result(Status.SOLVED, _next_tile(puzzle, onward.answer), onward.engine)

    def as_answer(lifts: Lifts) -> Hint | None:
        if lifts.layout is None:
            return None
        if lifts.best:
            return _lifting(puzzle, lifts.best, lifts.layout)
        return _next_tile(puzzle, lifts.layout)

    stuck = onward.status is Status.IMPOSSIBLE
    lifts = Lifts(puzzle, liftable, budget, stuck=stuck, as_answer=as_answer)
    lifts.run()
    engine = "search" if "search" in lifts.prober.provers else onward.engine
    if lifts.hopeless:
        reason = "the set has no solution, whichever tiles are lifted"
        reason = onward.reason if stuck and not liftable else reason
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=reason)
    answer = as_answer(lifts)
    if answer and not answer.remove:
        return budget.result(Status.SOLVED, answer, engine)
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
