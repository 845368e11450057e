"""The CP-SAT models: `RouteModel` for routes, and `TurnModel` for any trip, turn by turn."""

from tabletop.solver.trip.model.route_model import RouteModel
from tabletop.solver.trip.model.turn_model import TurnModel

__all__ = ["RouteModel", "TurnModel"]
