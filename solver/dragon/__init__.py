"""Dragon King and square edge-matching. The CP-SAT model is in `.model`."""

from tabletop.solver.dragon.solve import solve

__all__ = ["solve"]
