"""Dragon King as a CP-SAT model that you can add your own constraints to."""

from random import Random
from typing import Any

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.kinds import Kind
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.model.constraints import Constraints, check_model_size
from tabletop.solver.dragon.model.dragons import lead_to_heads_and_tails
from tabletop.solver.dragon.model.strategy import GUIDED, LEAN, guide, solve_rules
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.settings import Settings

__all__ = ["DragonModel"]

_ENGINE = "cpsat"


class DragonModel:
    """The rules of a puzzle, with a Boolean for each way to lay each tile.

    Add constraints or an objective to `model`, then call `solve`. No symmetry is broken, so a
    constraint may name any tile. A puzzle that is too large for CP-SAT raises `InputError`.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        given = {at.tile for at in puzzle.given}
        rotations = ROTATIONS if puzzle.rotate else (0,)
        kinds = [Kind((tile,), (0,), rotations) for tile in puzzle.tiles if tile.name not in given]
        check_model_size(puzzle, kinds)
        self._rules = Constraints(puzzle, kinds, Budget(Settings(time_limit=None)))
        if puzzle.whole_dragons:
            lead_to_heads_and_tails(self._rules)
        guide(self._rules, growing_square(puzzle, 0), Random(0))
        self.model: cp_model.CpModel = self._rules.model
        self._ways: dict[str, dict[Placement, cp_model.IntVar]] = {t.name: {} for t in puzzle.tiles}
        for at in puzzle.given:
            self._ways[at.tile][at] = self.model.new_constant(1)
        for option in self._rules.options:
            at = Placement(option.tile.name, option.x, option.y, option.rotation)
            self._ways[at.tile][at] = option.chosen

    def placements(self, tile: str) -> dict[Placement, cp_model.IntVar]:
        """Each way to lay that tile that the board allows, with the Boolean that chooses it."""
        if tile not in self._ways:
            raise InputError(unknown("tile", tile, self._ways))
        return dict(self._ways[tile])

    def solve(self, settings: Settings | None = None) -> Result[Layout]:
        """`SOLVED`, `IMPOSSIBLE` or `UNKNOWN`; with an objective, `OPTIMAL` or `FEASIBLE`."""
        budget, puzzle = Budget(settings or Settings()), self._rules.puzzle
        if reason := obstacle(puzzle):
            return budget.result(Status.IMPOSSIBLE, None, _ENGINE, reason=reason)
        status, layout = solve_rules(self._rules, budget, **_parameters(budget.workers))
        if layout and (faults := check_layout(puzzle, layout)):
            raise EngineError(f"the model's layout is wrong: {faults[0].reason}")
        if layout and not self.model.has_objective():
            status = Status.SOLVED
        reasons = {
            Status.IMPOSSIBLE: "no layout meets all the constraints",
            Status.UNKNOWN: budget.why_unfinished,
            Status.FEASIBLE: f"{budget.why_unfinished} before this was proved best",
        }
        return budget.result(status, layout, _ENGINE, reason=reasons.get(status, ""))


def _parameters(workers: int) -> dict[str, Any]:
    """One worker follows the strategy. Any others search in ways of their own."""
    if workers == 1:
        return GUIDED
    subsolvers = ["fixed", "no_lp", "quick_restart_no_lp"][:workers]
    return LEAN | {"subsolvers": subsolvers, "num_full_subsolvers": len(subsolvers)}
