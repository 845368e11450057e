"""Dragon King as a CP-SAT model, to which users can add constraints. It loads OR-Tools."""

from tabletop.solver.dragon.model.dragon_model import DragonModel

__all__ = ["DragonModel"]
