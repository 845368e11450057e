"""How CP-SAT should search a model of the rules. Left to itself, it solves few 36-tile sets."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.model.constraints import Constraints
from tabletop.solver.dragon.model.dragon_cuts import cut_broken_dragons
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model

# Measured: presolve, probing and the linear relaxation each cost more than they save here.
LEAN: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
GUIDED: dict[str, Any] = LEAN | {"search_branching": cp_model.FIXED_SEARCH, "num_workers": 1}

_NOISE = 0.25


def guide(rules: Constraints, order: Sequence[Cell], rng: Random) -> None:
    """Fill the cells in order, trying tiles with rare labels first: the easy ones end the job."""
    shown = Counter(label for kind in rules.kinds for tile in kind.tiles for label in tile.edges)
    ease = [
        rng.gauss(0, _NOISE)
        + sum(math.log(shown[rules.mate(label)] + 0.5) for label in kind.tiles[0].edges)
        for kind in rules.kinds
    ]
    rank = {cell: index for index, cell in enumerate(order)}
    options = sorted(rules.options, key=lambda o: (min(rank[c] for c in o.cells), ease[o.kind]))
    rules.model.add_decision_strategy(
        [option.chosen for option in options], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
    )


def break_board_turns(rules: Constraints, order: Sequence[Cell]) -> None:
    """With a border, keep the tile that fits the fewest spots near the start of the order.

    A turned layout is a layout too. Without a border this would only hide solutions, since no
    tile's place is known early.
    """
    puzzle = rules.puzzle
    spots = Counter(o.kind for o in rules.options if len(rules.kinds[o.kind].tiles) == 1)
    if puzzle.border is None or puzzle.given or not puzzle.rotate or not spots:
        return
    right, bottom = puzzle.width - 1, puzzle.height - 1
    turns: list[Callable[[int, int], Cell]] = [lambda x, y: (right - x, bottom - y)]
    if right == bottom:
        turns += [lambda x, y: (bottom - y, x), lambda x, y: (y, right - x)]
    rank = {cell: index for index, cell in enumerate(order)}
    anchor = min(spots, key=spots.__getitem__)
    for option in (option for option in rules.options if option.kind == anchor):
        earliest = min(rank[turn(*cell)] for turn in turns for cell in option.cells)
        if earliest < min(rank[cell] for cell in option.cells):
            rules.model.add_bool_or([~option.chosen])


def solve_rules(
    rules: Constraints, budget: Budget, **parameters: Any
) -> tuple[Status, Layout | None]:
    """Solve, and again after each cut, until no dragon is broken. The status is `run_model`'s."""
    while True:
        status, solver = run_model(rules.model, budget, **parameters)
        if status in (Status.IMPOSSIBLE, Status.UNKNOWN):
            return status, None
        if not (rules.puzzle.whole_dragons and cut_broken_dragons(rules, solver)):
            return status, rules.layout(solver)


def enumerate_rules(
    rules: Constraints, budget: Budget, found: Callable[[Layout], bool], **parameters: Any
) -> bool:
    """Pass on each solution while `found` returns True. Whether they were all of them."""
    passing = _PassOn(rules, found)
    status, _ = run_model(
        rules.model, budget, passing, enumerate_all_solutions=True, **GUIDED, **parameters
    )
    return status in (Status.OPTIMAL, Status.IMPOSSIBLE) and not passing.stopped


class _PassOn(cp_model.CpSolverSolutionCallback):
    def __init__(self, rules: Constraints, found: Callable[[Layout], bool]) -> None:
        super().__init__()
        self._rules, self._found = rules, found
        self.stopped = False

    def on_solution_callback(self) -> None:
        if not self._found(self._rules.layout(self)):
            self.stopped = True
            self.stop_search()
