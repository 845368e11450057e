"""Shortest itineraries for SnapShots Across America. The CP-SAT models are in `.model`."""

from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.solving import solve
from tabletop.solver.trip.trip import Trip

__all__ = ["Itinerary", "Trip", "solve"]
