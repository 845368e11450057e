"""Whether a trip exists at all, in however many turns."""

from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.model.base import Flag
from tabletop.solver.trip.model.geography import Geography, Regions
from tabletop.solver.trip.model.turn_model import MOST_TURNS, TurnModel
from tabletop.solver.trip.trip import Trip


class RegionModel(TurnModel):
    """The turn model without the driving: a place is all that roads join, and a turn plays a card.

    So the number of cards is a horizon that holds every trip.
    """

    _most_plays = MOST_TURNS**2

    def __init__(self, trip: Trip) -> None:
        # No card is drawn after a whole hand of cards that cannot be played.
        playable, blocks = 0, 0
        for card in trip.cards:
            if blocks < trip.options.hand_size:
                playable += isinstance(card, Attraction | Ticket)
                blocks += not isinstance(card, Attraction | Ticket)
        super().__init__(trip, max(1, min(playable, trip.options.need + len(trip.tickets))))
        self.model.clear_objective()
        self.parameters["linearization_level"] = 1

    def has_trip(self, budget: Budget) -> bool | None:
        """None when the budget ends first."""
        status, _ = self._run(self.model, budget)
        return None if status is Status.UNKNOWN else status is not Status.IMPOSSIBLE

    def _geography(self, trip: Trip) -> Geography:
        return Regions(trip)

    def _trip_stay(self, turn: int, rides: Flag, visits: Flag) -> None:
        self.model.add_bool_or([rides, visits, ~self.going[turn]])
