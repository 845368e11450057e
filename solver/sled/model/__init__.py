"""A time trial as a CP-SAT model, to which users can add constraints. It loads OR-Tools."""

from tabletop.solver.sled.model.race_model import RaceModel, TurnVariables

__all__ = ["RaceModel", "TurnVariables"]
