"""What the three games' CP-SAT models share. It loads OR-Tools."""

from tabletop.solver.modeling.export import model_bytes
from tabletop.solver.modeling.model import Model

__all__ = ["Model", "model_bytes"]
