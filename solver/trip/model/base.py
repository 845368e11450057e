"""What the two models share: the objective, solving, and refusing a trip that is too large."""

import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.settings import Settings
from tabletop.solver.trip.trip import Itinerary, Trip, refereed


class TripModel(ABC):
    """Add constraints to `model`, then call `solve`."""

    _parameters: ClassVar[dict[str, Any]] = {}

    def __init__(self, trip: Trip) -> None:
        self.trip = trip
        self.model = cp_model.CpModel()
        self.played = {card.name: self._flag() for card in trip.attractions}
        """Whether each attraction is played, by name."""
        self.used = {card.name: self._flag() for card in trip.tickets}
        """Whether each ticket is used, by name."""
        self.turns = self.model.new_int_var(trip.options.need, 1_000_000, "turns")
        self._turn_weight = len(self.used) + 1
        self.model.add(sum(self.played.values()) == trip.options.need)
        self.model.minimize(self._turn_weight * self.turns + sum(self.used.values()))

    def solve(self, settings: Settings | None = None) -> Result[Itinerary]:
        """The best itinerary that the model allows, replayed by the referee."""
        return self._solve_within(Budget(settings or Settings()))

    def _solve_within(self, budget: Budget) -> Result[Itinerary]:
        status, solver = run_model(self.model, budget, **self._parameters)
        if status is Status.IMPOSSIBLE:
            return self._without_solution(budget)
        if status is Status.UNKNOWN:
            return budget.result(status, None, "cpsat", reason=budget.why_unfinished)
        itinerary = refereed(Itinerary(self.trip, tuple(self._moves(solver))))
        if status is Status.OPTIMAL:
            return budget.result(status, itinerary, "cpsat", bound=itinerary.turns)
        bound = math.floor(solver.best_objective_bound) // self._turn_weight
        return budget.result(status, itinerary, "cpsat", bound=bound, reason=budget.why_unfinished)

    def _flag(self) -> cp_model.IntVar:
        return self.model.new_bool_var("")

    @abstractmethod
    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        """The solution's moves."""

    @abstractmethod
    def _without_solution(self, budget: Budget) -> Result[Itinerary]:
        """What it means that the model has no solution."""
