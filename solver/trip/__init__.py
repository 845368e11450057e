"""Shortest itineraries for SnapShots Across America. The CP-SAT models are in `.models`."""

from tabletop.solver.trip.solving import solve
from tabletop.solver.trip.trip import Itinerary, Trip

__all__ = ["Itinerary", "Trip", "solve"]
