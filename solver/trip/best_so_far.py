"""What the search knows of a trip so far."""

from dataclasses import dataclass

from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.itinerary import Itinerary, cost

NO_LIMIT = 1_000_000


@dataclass
class BestSoFar:
    """The best itinerary found, and what is proved about it."""

    bound: int
    """No itinerary has fewer turns."""
    limit: tuple[int, int] = (NO_LIMIT, NO_LIMIT)
    """Only itineraries that cost less than these turns and tickets count."""
    engine: str = "search"
    best: Itinerary | None = None
    proved: bool = False
    """Nothing beats `best`; without one, the trip is impossible."""
    obstacle: str = ""

    @property
    def to_beat(self) -> tuple[int, int]:
        return cost(self.best) if self.best else self.limit

    def offer(self, itinerary: Itinerary | None, engine: str = "search") -> None:
        """Keep an itinerary that is within the limit, and at least as good as the best."""
        if itinerary is not None and self.limit > cost(itinerary) <= self.to_beat:
            self.best, self.engine = itinerary, engine
            if cost(itinerary) == (self.bound, 0):
                self.prove(engine)

    def raise_bound(self, turns: int) -> None:
        """No itinerary that beats the best has fewer than `turns`."""
        self.bound = max(self.bound, min(turns, self.to_beat[0]))
        self.offer(self.best, self.engine)

    def prove(self, engine: str = "search") -> None:
        self.proved, self.engine = True, engine
        self.bound = self.best.turns if self.best else self.bound

    def report(self, budget: Budget) -> None:
        found = f"{self.best.turns} turns" if self.best else "nothing"
        message = f"found {found} so far; it takes at least {self.bound}"
        budget.report(message, best=lambda: self.best, bound=self.bound)

    def result(self, budget: Budget) -> Result[Itinerary]:
        """With `IMPOSSIBLE`, the reason is left to the caller."""
        best, why = self.best, self.obstacle or budget.why_unfinished
        if best is None and self.proved:
            return budget.result(Status.IMPOSSIBLE, None, self.engine)
        if best is None:
            status, reason = Status.UNKNOWN, f"{why} before an itinerary was found"
        elif self.proved:
            status, reason = Status.OPTIMAL, ""
        else:
            doubt = "fewer turns" if self.bound < best.turns else "as few turns with fewer tickets"
            status, reason = Status.FEASIBLE, f"{why}; a trip of {doubt} may exist"
        return budget.result(status, best, self.engine, bound=self.bound, reason=reason)
