"""Building and running a model of the rules within a budget."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.model.branching import GUIDED
from tabletop.solver.dragon.model.dragons import (
    cut_broken_dragons,
    king_dragon,
    king_dragon_but_loops,
)
from tabletop.solver.dragon.model.groups import Group
from tabletop.solver.dragon.model.rules import (
    FILTERS,
    RULES,
    Filter,
    Rule,
    add_rules,
    allowed_ways,
)
from tabletop.solver.dragon.model.variables import Variables, Way, every_way
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model

T = TypeVar("T")

RULES_BUT_DRAGONS = tuple(rule for rule in RULES if rule != king_dragon)
LAZY_RULES = (*RULES_BUT_DRAGONS, king_dragon_but_loops)
"""For a model that `find_layout` runs."""

_WAYS_BETWEEN_LOOKS = 2_000


class OutOfTimeError(Exception):
    """The budget ended while a model was being built."""


def build_within(
    budget: Budget,
    puzzle: Puzzle,
    groups: Sequence[Group],
    *,
    filters: Iterable[Filter] = FILTERS,
    rules: Iterable[Rule] = LAZY_RULES,
    ways: Iterable[Way] | None = None,
    open_cells: Collection[Cell] = (),
) -> Variables:
    """Build a model, or raise `OutOfTimeError`. `ways` are every way unless they are given."""
    offered = every_way(puzzle, groups) if ways is None else ways
    allowed = allowed_ways(puzzle, _in_time(offered, budget, _WAYS_BETWEEN_LOOKS), filters)
    return add_rules(Variables(puzzle, groups, allowed, open_cells), _in_time(rules, budget, 1))


def find_layout(
    board: Variables, budget: Budget, **parameters: Any
) -> tuple[Status, Layout | None]:
    """`SOLVED` with a layout, `IMPOSSIBLE` or `UNKNOWN`. It solves again after each lazy cut."""
    while True:
        status, solver = run_model(board.model, budget, **parameters)
        if status in (Status.IMPOSSIBLE, Status.UNKNOWN):
            return status, None
        if not (board.puzzle.whole_dragons and cut_broken_dragons(board, solver)):
            return Status.SOLVED, board.layout(solver)


def list_layouts(
    board: Variables, budget: Budget, found: Callable[[Layout], bool], **parameters: Any
) -> bool:
    """Pass on each solution while `found` returns True. Say whether those were all of them."""
    passing = _PassOn(board, found)
    status, _ = run_model(
        board.model, budget, passing, enumerate_all_solutions=True, **GUIDED, **parameters
    )
    return status in (Status.OPTIMAL, Status.IMPOSSIBLE) and not passing.stopped


def _in_time(items: Iterable[T], budget: Budget, every: int) -> Iterator[T]:
    for index, item in enumerate(items):
        if index % every == 0 and budget.exhausted:
            raise OutOfTimeError
        yield item


class _PassOn(cp_model.CpSolverSolutionCallback):
    def __init__(self, board: Variables, found: Callable[[Layout], bool]) -> None:
        super().__init__()
        self._board, self._found = board, found
        self.stopped = False

    def on_solution_callback(self) -> None:
        if not self._found(self._board.layout(self)):
            self.stopped = True
            self.stop_search()
