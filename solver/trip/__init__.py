"""Shortest itineraries for SnapShots Across America. The CP-SAT models are in `.model`."""

from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.solving import solve
from tabletop.solver.trip.trip import Trip
from tabletop.solver.trip.visits import read_visit

__all__ = ["Itinerary", "Trip", "read_visit", "solve"]
