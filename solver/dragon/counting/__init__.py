"""Counting the layouts of a Dragon King puzzle, exactly or by sampling."""

from tabletop.solver.dragon.counting.estimate import Estimate, estimate_layouts
from tabletop.solver.dragon.counting.exact import count_layouts
from tabletop.solver.dragon.counting.tasks import Count

__all__ = ["Count", "Estimate", "count_layouts", "estimate_layouts"]
