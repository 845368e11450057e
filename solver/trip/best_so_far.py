"""What the engines know of a trip so far."""

from dataclasses import dataclass

from tabletop.solver.trip.trip import Itinerary, cost


@dataclass
class BestSoFar:
    """The best itinerary found, and what is proved about it."""

    bound: int
    """No itinerary has fewer turns."""
    engine: str
    best: Itinerary | None = None
    proved: bool = False
    """Nothing beats `best`; without one, the trip is impossible."""
    obstacle: str = ""

    def offer(self, itinerary: Itinerary | None, engine: str) -> None:
        """Keep an itinerary that is at least as good as the best."""
        if itinerary is not None and (self.best is None or cost(itinerary) <= cost(self.best)):
            self.best, self.engine = itinerary, engine
            if cost(itinerary) == (self.bound, 0):
                self.prove(engine)

    def raise_bound(self, turns: int) -> None:
        """No itinerary that beats the best has fewer than `turns`."""
        self.bound = max(self.bound, min(turns, self.best.turns) if self.best else turns)
        self.offer(self.best, self.engine)

    def start_over(self, bound: int, engine: str) -> None:
        """Leave it to `engine` to prove the best itinerary, if there is one."""
        if self.best is not None:
            self.bound, self.proved = bound, False
            if cost(self.best) == (bound, 0):
                self.prove(engine)

    def prove(self, engine: str) -> None:
        self.proved, self.engine = True, engine
        self.bound = self.best.turns if self.best else self.bound

    def summary(self) -> str:
        found = f"{self.best.turns} turns" if self.best else "nothing"
        return f"found {found} so far; it takes at least {self.bound}"
