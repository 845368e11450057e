"""What is best. Here is what all solvers share; each problem has its own package."""

from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.settings import Settings

__all__ = ["EngineError", "Result", "Settings", "Status"]
