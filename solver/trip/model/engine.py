"""CP-SAT as an engine of `solve`."""

from tabletop.solver.result import EngineError, ModelTooLargeError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.model.base import TripModel
from tabletop.solver.trip.model.route_model import RouteModel
from tabletop.solver.trip.model.turn_model import TurnModel
from tabletop.solver.trip.trip import Trip, cost


def improve(trip: Trip, progress: BestSoFar, budget: Budget) -> None:
    """Find and prove the best itinerary. The one in `progress` sets the horizon."""
    assert progress.best is not None
    budget.report("building the CP-SAT model")
    model = _model_of(trip, progress.best.turns, budget)
    model.model.add_linear_constraint(model.turns, progress.bound, progress.best.turns)
    result = model._solve_within(budget)
    if result.answer is None:
        if result.status is Status.IMPOSSIBLE or result.bound is not None:
            raise EngineError("CP-SAT finds no itinerary where one is known")
        return
    if result.status is Status.OPTIMAL and cost(result.answer) > cost(progress.best):
        raise EngineError("CP-SAT's optimum is worse than a known itinerary")
    progress.offer(result.answer, "cpsat")
    progress.raise_bound(result.bound or 0)
    if result.status is Status.OPTIMAL:
        progress.prove("cpsat")


def _model_of(trip: Trip, horizon: int, budget: Budget) -> TripModel:
    """Many tickets overwhelm the circuit but not the turns, though the search beats both."""
    if trip.is_route:
        try:
            return RouteModel(trip)
        except ModelTooLargeError:
            if budget.settings.engine != "cpsat":
                raise
    return TurnModel(trip, horizon)
