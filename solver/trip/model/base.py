"""What the trip models share: their cards, the objective, and the conditions on a whole trip."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.modeling.model import ENGINE, Model
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.model.geography import Geography
from tabletop.solver.trip.trip import Trip

LONGEST_TRIP = 100_000

Flag = cp_model.IntVar


class TripModel(Model[Itinerary]):
    """Add constraints or an objective to `model`, then call `solve`."""

    def __init__(self, trip: Trip, geography: Geography | None = None) -> None:
        self.trip = trip
        self.model = cp_model.CpModel()
        # CP-SAT's presolve has been seen to give false proofs.
        self.parameters = {"cp_model_presolve": False}
        self.played = {card.name: self._flag("played", card.name) for card in trip.attractions}
        """Whether each attraction is played, by name."""
        self.used = {card.name: self._flag("used", card.name) for card in trip.tickets}
        """Whether each ticket is used, by name."""
        self.turns = self.model.new_int_var(1, LONGEST_TRIP, "turns")
        """The length of the trip."""
        self._map = geography or Geography(trip)
        self._goes_on = bool(trip.conditions.end or trip.conditions.returns)
        self._turn_weight = len(self.used) + 1
        self._trip_need()
        self._trip_within()

    def _trip_need(self) -> None:
        """The game ends with `need` attractions. A limit on the turns asks only for one or more."""
        count, need = sum(self.played.values()), self.trip.options.need
        fewest = need if self.trip.conditions.within is None else 1
        self.model.add_linear_constraint(count, fewest, need)
        self.model.add(self.turns >= count)

    def _trip_within(self) -> None:
        """The objective: the most attractions if turns are limited, then turns, then tickets."""
        objective = self._turn_weight * self.turns + sum(self.used.values())
        if self.trip.conditions.within is not None:
            limit = min(self.trip.conditions.within, LONGEST_TRIP)
            self.model.add(self.turns <= limit)
            objective -= self._turn_weight * (limit + 1) * sum(self.played.values())
        self.model.minimize(objective)

    def _trip_in_order(self) -> None:
        """Of two attractions that are played, the one that was given first comes first."""
        if self.trip.conditions.in_order:
            every = self.trip.conditions.within is None and self.trip.options.need == len(
                self.played
            )
            for first, second in pairwise(self.played) if every else combinations(self.played, 2):
                both = [self.played[first], self.played[second]]
                self.model.add(self._moment(first) < self._moment(second)).only_enforce_if(both)

    def _forbid_sequence(self, visits: Sequence[str]) -> None:
        """Leave only the trips that play other attractions, or the same in another order."""
        differences = [~flag if name in visits else flag for name, flag in self.played.items()]
        for first, second in pairwise(visits):
            differences.append(self._flag("swapped", first, second))
            self.model.add(self._moment(first) > self._moment(second)).only_enforce_if(
                differences[-1]
            )
        self.model.add_bool_or(differences)

    def _flag(self, kind: str, *keys: object) -> Flag:
        return self.model.new_bool_var(_name(kind, keys))

    def _count(self, most: int, kind: str, *keys: object) -> cp_model.IntVar:
        return self.model.new_int_var(0, most, _name(kind, keys))

    def _answer(self, solver: cp_model.CpSolver) -> Itinerary:
        return Itinerary(self.trip, tuple(self._moves(solver)))

    def _bound(self, objective_bound: float) -> int | None:
        if self.trip.conditions.within is not None:
            return None
        return max(self.trip.options.need, math.floor(objective_bound) // self._turn_weight)

    def _with_answer(
        self, status: Status, solver: cp_model.CpSolver, budget: Budget
    ) -> Result[Itinerary]:
        result = super()._with_answer(status, solver, budget)
        if result.status is Status.OPTIMAL and result.answer and result.objective is None:
            return replace(result, bound=result.answer.turns)
        return result

    def _run(self, model: cp_model.CpModel, budget: Budget) -> tuple[Status, cp_model.CpSolver]:
        watched = budget.settings.on_progress and model.has_objective()
        watcher = _Watcher(self, budget) if watched else None
        status, solver = run_model(model, budget, watcher, **self.parameters)
        self._was_settled = status in (Status.OPTIMAL, Status.IMPOSSIBLE)
        return status, solver

    def _without_solution(self, budget: Budget) -> Result[Itinerary]:
        reason = "no route meets the model's constraints"
        return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=reason)

    @abstractmethod
    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        """The solution's moves."""

    @abstractmethod
    def _moment(self, name: str) -> Any:
        """An expression that is larger for an attraction that is played later."""


class _Watcher(cp_model.CpSolverSolutionCallback):
    """Reports each itinerary that CP-SAT finds as the best so far."""

    def __init__(self, owner: TripModel, budget: Budget) -> None:
        super().__init__()
        self._owner, self._budget = owner, budget

    def on_solution_callback(self) -> None:
        owner, solution = self._owner, self
        bound = None if owner._has_other_objective else owner._bound(self.best_objective_bound)
        self._budget.report(
            f"CP-SAT has found {self.value(owner.turns)} turns so far",
            best=lambda: owner.answer_from(solution),  # type: ignore[arg-type]
            bound=bound,
        )


def chosen(solver: cp_model.CpSolver, flags: dict[str, Flag]) -> list[str]:
    """The keys of the flags that are true."""
    return [key for key, flag in flags.items() if solver.value(flag)]


def _name(kind: str, keys: Sequence[object]) -> str:
    return f"{kind}[{','.join(map(str, keys))}]" if keys else kind
