"""The best card sequences for Snow Tails. `tabletop.solver.sled.model` has the CP-SAT model."""

from tabletop.solver.sled.plan import Plan, RacePlan
from tabletop.solver.sled.solving import plan_from, plan_race

__all__ = ["Plan", "RacePlan", "plan_from", "plan_race"]
