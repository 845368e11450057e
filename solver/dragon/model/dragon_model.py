"""Dragon King as a CP-SAT model that you can add your own constraints to."""

from random import Random
from typing import Any

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.layout_subject import LayoutSubject
from tabletop.solver.dragon.model.branching import COUNTING, GUIDED, LEAN, guide
from tabletop.solver.dragon.model.groups import each_alone
from tabletop.solver.dragon.model.implied import IMPLIED
from tabletop.solver.dragon.model.rules import RULES, build
from tabletop.solver.dragon.model.variables import check_model_size
from tabletop.solver.modeling.model import ENGINE, Model
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model

__all__ = ["DragonModel"]


class DragonModel(Model[Layout]):
    """The rules of a puzzle, with a Boolean for each way to lay each tile.

    Add constraints or an objective to `model`, then call `solve`. No symmetry is broken, so a
    constraint may name any tile. A puzzle that is too large for CP-SAT raises `InputError`.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        groups = each_alone(puzzle)
        check_model_size(puzzle, groups)
        self._board = build(puzzle, groups, rules=(*RULES, *IMPLIED))
        guide(self._board, growing_square(puzzle, 0), Random(0))
        self._obstacle = obstacle(puzzle)
        self.model = self._board.model
        self.parameters = dict(COUNTING if self._obstacle else LEAN)
        self._built(LayoutSubject(puzzle))

    def placements(self, tile: str) -> dict[Placement, cp_model.IntVar]:
        """Each way to lay that tile that the board allows, with the Boolean that chooses it."""
        if tile not in self._board.of_tile:
            raise InputError(unknown("tile", tile, self._board.of_tile))
        return {option.at: option.chosen for option in self._board.of_tile[tile]}

    def _answer(self, solver: cp_model.CpSolver) -> Layout:
        return self._board.layout(solver)

    def _decisions(self, solver: cp_model.CpSolver) -> list[cp_model.IntVar]:
        return [option.chosen for option in self._board.chosen(solver)]

    def _without_solution(self, budget: Budget) -> Result[Layout]:
        reason = self._obstacle or "no layout meets all the constraints"
        return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=reason)

    def _run(self, model: cp_model.CpModel, budget: Budget) -> tuple[Status, cp_model.CpSolver]:
        chosen = {} if self._obstacle else _division_of_work(budget.workers)
        return run_model(model, budget, **chosen | self.parameters)


def _division_of_work(workers: int) -> dict[str, Any]:
    """One worker follows the strategy. Any others search in ways of their own."""
    if workers == 1:
        return {name: value for name, value in GUIDED.items() if name not in LEAN}
    subsolvers = ["fixed", "no_lp", "quick_restart_no_lp"][:workers]
    return {"subsolvers": subsolvers, "num_full_subsolvers": len(subsolvers)}
