"""The CP-SAT engine: one model for each number of turns, from the fewest that could do."""

from collections.abc import Callable

from tabletop.puzzles.words import counted
from tabletop.solver.modeling.model import ENGINE
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model, why_unproved
from tabletop.solver.sled.model.formulation import (
    PARAMETERS,
    Formulation,
    check_size,
    formulate,
    portfolio,
)
from tabletop.solver.sled.model.relaxation import (
    NO_FINISH,
    TURN_WEIGHT,
    Relaxation,
    relax,
)
from tabletop.solver.sled.plan import Plan
from tabletop.solver.sled.trial import TimeTrial

_HORIZONS_BEFORE_DOUBT = 3


def plan_by_cpsat(
    trial: TimeTrial, budget: Budget, disproof: Callable[[], Result[Plan] | None]
) -> Result[Plan]:
    """Iterative deepening on the number of turns.

    A sled can stand still for ever, so no horizon proves that it cannot finish. When several
    have failed, `disproof` is asked once for another engine's proof of that.
    """
    check_size(trial)
    relaxation = relax(trial, budget)
    if relaxation is None:
        return budget.result(Status.UNKNOWN, None, ENGINE, reason=budget.why_unfinished)
    if relaxation.least_cost == NO_FINISH:
        return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=trial.why_impossible)
    fewest = turns = relaxation.least_cost // TURN_WEIGHT
    while True:
        try:
            result = _plan_of_exactly(turns, relaxation, budget)
        except ModelTooLargeError as error:
            if turns == fewest:
                raise
            return budget.result(Status.UNKNOWN, None, ENGINE, bound=turns, reason=str(error))
        if result is not None:
            return result
        turns += 1
        if turns == fewest + _HORIZONS_BEFORE_DOUBT and (proof := disproof()):
            return proof


def _plan_of_exactly(turns: int, relaxation: Relaxation, budget: Budget) -> Result[Plan] | None:
    """None if it is proved that there is none. Shorter plans are already ruled out."""
    budget.report(f"trying {counted(turns, 'turn')}", bound=turns)
    model = cp_model.CpModel()
    race = formulate(model, relaxation, turns, budget)
    status, plan = Status.UNKNOWN, None
    if race is not None:
        model.add_bool_and(turn.racing for turn in race.turns)
        reporter = _Reporter(race, budget) if budget.settings.on_progress else None
        parameters = PARAMETERS | portfolio(budget.workers)
        status, solver = run_model(model, budget, reporter, **parameters)
        if status is Status.IMPOSSIBLE:
            return None
        plan = None if status is Status.UNKNOWN else race.plan(solver)
    reason = "" if status is Status.OPTIMAL else why_unproved(budget)
    return budget.result(status, plan, ENGINE, bound=turns, reason=reason)


class _Reporter(cp_model.CpSolverSolutionCallback):
    """Passes on each better plan as progress."""

    def __init__(self, race: Formulation, budget: Budget) -> None:
        super().__init__()
        self._race, self._budget = race, budget

    def on_solution_callback(self) -> None:
        plan = self._race.plan(self)
        self._budget.report(str(plan), best=lambda: plan, bound=plan.turns)
