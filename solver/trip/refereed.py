"""How a trip's result is checked, printed and drawn, whether it is an engine's or a model's."""

from dataclasses import dataclass
from typing import Any

from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.trip.itinerary import Itinerary, referee
from tabletop.solver.trip.trip import Trip


@dataclass(frozen=True)
class RefereedTrip(Problem[Itinerary]):
    """A trip with no engines. A model needs no more, and so it imports nothing of the search."""

    trip: Trip

    def by_search(self, budget: Budget) -> Result[Itinerary]:
        raise EngineError("a model's own constraints can be solved only by that model")

    by_cpsat = by_search

    def referee(self, answer: Itinerary, status: Status) -> None:
        referee(answer)

    def drawing(self, result: Result[Any]) -> str | None:
        if result.answer is None:
            return None
        doubt = "" if result.status is Status.OPTIMAL else " (not proved best)"
        return str(result.answer.to_svg(title=result.answer.summary + doubt))
