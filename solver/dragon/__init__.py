"""Dragon King and square edge-matching. The CP-SAT model is in `.model`."""

from tabletop.solver.dragon.counting import Count, Estimate, count_layouts, estimate_layouts
from tabletop.solver.dragon.diagnosis import Cause, diagnose
from tabletop.solver.dragon.fitting.fit import Fit, fit
from tabletop.solver.dragon.generating.generate import Design, Generated, generate
from tabletop.solver.dragon.hinting.hint import Hint, hint
from tabletop.solver.dragon.repairing.edits import Change
from tabletop.solver.dragon.repairing.repair import Repair, repair
from tabletop.solver.dragon.solving import solve

__all__ = [
    "Cause",
    "Change",
    "Count",
    "Design",
    "Estimate",
    "Fit",
    "Generated",
    "Hint",
    "Repair",
    "count_layouts",
    "diagnose",
    "estimate_layouts",
    "fit",
    "generate",
    "hint",
    "repair",
    "solve",
]
